// Extension messages carry JSON alone, and JSON has no bigint. One travels as "#" and its digits,
// and real text that begins with "#" gets a second one, so no dapp's text can turn into a number.

export const encode = (value: unknown): string =>
  JSON.stringify(value, (_, entry) =>
    typeof entry === 'bigint' || (typeof entry === 'string' && entry[0] === '#') ? `#${entry}` : entry,
  )

function revive(value: unknown): unknown {
  if (typeof value === 'string')
    return value[0] !== '#' ? value : value[1] === '#' ? value.slice(1) : BigInt(value.slice(1))
  if (typeof value !== 'object' || value === null) return value
  const fields = value as Record<string, unknown>
  for (const name of Object.keys(fields)) {
    const revived = revive(fields[name])
    if (revived !== fields[name]) fields[name] = revived
  }
  return fields
}

// A walk after parsing is several times faster than a reviver, which matters for the first snapshot.
export const decode = <T>(text: string): T => revive(JSON.parse(text)) as T
