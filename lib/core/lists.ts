export const unique = <T>(items: readonly T[]): T[] => [...new Set(items)]

/** Keeps the first item for each key. */
export function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>()
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size)
}

export const chunks = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  )

export const isDefined = <T>(value: T | undefined): value is T => value !== undefined

export const largest = (first: bigint, ...rest: bigint[]): bigint =>
  // biome-ignore lint/complexity/useMathMinMax: Math.max takes no bigint
  rest.reduce((a, b) => (b > a ? b : a), first)

export const smallest = (a: bigint, b: bigint): bigint => a + b - largest(a, b)

export const moved = <T>(items: readonly T[], from: number, to: number): T[] =>
  items.toSpliced(from, 1).toSpliced(to, 0, items[from] as T)
