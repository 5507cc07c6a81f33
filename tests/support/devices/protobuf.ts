// Protobuf's wire format by field number, so that the Trezor stand-in shares no definition with Shards.
type Value = number | bigint | string | Buffer

function varint(value: number | bigint) {
  const bytes: number[] = []
  let rest = BigInt(value)
  for (; rest >= 128n; rest >>= 7n) bytes.push(Number(rest % 128n) + 128)
  return Buffer.of(...bytes, Number(rest))
}

export const writeFields = (fields: Record<number, Value | Value[]>) =>
  Buffer.concat(
    Object.entries(fields).flatMap(([number, values]) =>
      [values]
        .flat()
        .flatMap((value) =>
          typeof value === 'number' || typeof value === 'bigint'
            ? [varint(Number(number) * 8), varint(value)]
            : [varint(Number(number) * 8 + 2), varint(Buffer.byteLength(value)), Buffer.from(value)],
        ),
    ),
  )

export function readFields(bytes: Buffer) {
  const fields: Record<number, any[]> = {}
  let at = 0
  function next() {
    let value = 0
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = bytes[at++]
      value += (byte % 128) * weight
    }
    return value
  }
  while (at < bytes.length) {
    const [tag, value] = [next(), next()]
    const hasLength = tag % 8 === 2
    fields[tag >> 3] = [...(fields[tag >> 3] ?? []), hasLength ? bytes.subarray(at, at + value) : value]
    if (hasLength) at += value
  }
  return {
    has: (number: number) => number in fields,
    all: (number: number) => fields[number] ?? [],
    number: (number: number): number => fields[number]?.[0] ?? 0,
    bytes: (number: number): Buffer => fields[number]?.[0] ?? Buffer.alloc(0),
  }
}

export type Fields = ReturnType<typeof readFields>
