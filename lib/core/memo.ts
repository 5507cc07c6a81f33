/** Gives the value that it holds for `key`, and creates it the first time. */
export type Memo<T> = (key: string, create: () => T) => T

export function createMemo<T>(): Memo<T> {
  const values = new Map<string, T>()
  return (key, create) => {
    if (!values.has(key)) values.set(key, create())
    return values.get(key) as T
  }
}
