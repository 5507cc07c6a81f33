import type { Address } from 'viem'

/** Poisoners match the digits at the two ends, which is all that most screens show. */
const leastMatching = 7

function matching(a: string, b: string): { atStart: number; atEnd: number } {
  let [atStart, atEnd] = [0, 0]
  while (atStart < 40 && a[atStart] === b[atStart]) atStart++
  while (atEnd < 40 && a[39 - atEnd] === b[39 - atEnd]) atEnd++
  return { atStart, atEnd }
}

/**
 * For each of `candidates` that only resembles one of `known`, that one. Protocols choose addresses that begin with a run of
 * one digit, so such a run counts for nothing if either address is among `contracts`.
 */
export function findLookAlikes(
  candidates: readonly Address[],
  known: ReadonlySet<Address>,
  contracts: ReadonlySet<Address>,
): Map<Address, Address> {
  // Seven digits in any split have four at one end.
  const endsOf = (digits: string): string[] => [`${digits.slice(0, 4)}<`, `>${digits.slice(-4)}`]
  const digitsOf = (address: Address): string => address.slice(2).toLowerCase()
  const byEnd = new Map<string, Address[]>()
  for (const candidate of candidates.filter((each) => !known.has(each)))
    for (const end of endsOf(digitsOf(candidate))) byEnd.set(end, [...(byEnd.get(end) ?? []), candidate])
  const twins = new Map<Address, Address>()
  if (byEnd.size === 0) return twins
  for (const address of known)
    for (const candidate of endsOf(digitsOf(address)).flatMap((end) => byEnd.get(end) ?? [])) {
      const { atStart, atEnd } = matching(digitsOf(candidate), digitsOf(address))
      const run =
        contracts.has(candidate) || contracts.has(address)
          ? (/^(.)\1{3,}/.exec(digitsOf(candidate))?.[0].length ?? 0)
          : 0
      if (Math.max(atStart - run, 0) + atEnd >= leastMatching) twins.set(candidate, address)
    }
  return twins
}
