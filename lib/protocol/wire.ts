// Extension messages carry JSON alone, and JSON has no bigint. One travels as "#" and its digits,
// and real text that begins with "#" gets a second one, so no dapp's text can turn into a number.

export const encode = (value: unknown): string =>
  JSON.stringify(value, (_, entry) =>
    typeof entry === 'bigint' || (typeof entry === 'string' && entry[0] === '#') ? `#${entry}` : entry,
  )

export const decode = <T>(text: string): T =>
  JSON.parse(text, (_, entry) => {
    if (typeof entry !== 'string' || entry[0] !== '#') return entry
    return entry[1] === '#' ? entry.slice(1) : BigInt(entry.slice(1))
  })
