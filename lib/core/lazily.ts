/**
 * An object that is made when it is first read. From then on it simply inherits from what `make` gave, so only the first
 * read pays for a proxy. It suits an object that is used through its properties alone, as a schema is.
 */
export function lazily<T extends object>(make: () => T): T {
  const standIn: T = Object.create(
    new Proxy({}, { get: (_, key) => Object.setPrototypeOf(standIn, make())[key] }),
  )
  return standIn
}
