import { AbiCoder } from 'ethers'
import fc from 'fast-check'
import { parseAbiParameters } from 'viem'
import { expect, test } from 'vitest'
import { hasPlainLayout } from '../../lib/safe/abiLayout'

type Kind = { type: string; value: fc.Arbitrary<unknown> }

const { kind } = fc.letrec<{ kind: Kind }>((tie) => ({
  kind: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom<Kind>(
      { type: 'uint8', value: fc.nat(255) },
      { type: 'string', value: fc.string({ maxLength: 70, size: 'max' }) },
    ),
    fc.tuple(tie('kind'), fc.nat(2)).map(([item, length]) => ({
      type: `${item.type}[${length || ''}]`,
      value: fc.array(item.value, { minLength: length, maxLength: length || 3 }),
    })),
    fc.array(tie('kind'), { minLength: 1, maxLength: 3 }).map((parts) => ({
      type: `(${parts.map(({ type }) => type)})`,
      value: fc.tuple(...parts.map(({ value }) => value)),
    })),
  ),
}))

test('whatever ethers encodes has the plain layout, and no longer with a word more or less', () => {
  const encoded = kind.chain(({ type, value }) =>
    value.map((each) => [type, AbiCoder.defaultAbiCoder().encode([type], [each])]),
  )
  const property = fc.property(encoded, ([type, data]) => {
    const variants = [data, `${data}${'0'.repeat(64)}`, data.slice(0, -64)] as any[]
    expect(variants.map((each) => hasPlainLayout(parseAbiParameters(type), each))).toEqual([
      true,
      false,
      false,
    ])
  })
  fc.assert(property, { seed: 3, numRuns: 300 })
})
