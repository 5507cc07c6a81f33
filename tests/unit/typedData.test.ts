import { SignTypedDataVersion, TypedDataUtils } from '@metamask/eth-sig-util'
import { TypedDataEncoder } from 'ethers'
import fc from 'fast-check'
import { bytesToHex, getAddress } from 'viem'
import { expect, test } from 'vitest'
import { kindOfError } from '../../lib/core/errors'
import { parseJson } from '../../lib/core/json'
import { readProposal, writeProposal } from '../../lib/formats/proposal'
import { parseTypedData, typedDataHashes } from '../../lib/safe/typedData'
import { parseTypedRequest } from '../../lib/safe/typedRequest'

const seeded = { seed: 712, numRuns: 400 }
const byMetaMask = (json, version = 4) =>
  bytesToHex(TypedDataUtils.eip712Hash(JSON.parse(json), SignTypedDataVersion[`V${version}`]))

const hex = (minLength, maxLength) =>
  fc.uint8Array({ minLength, maxLength }).map((bytes) => bytesToHex(bytes))
const integer = (min, max) =>
  fc
    .tuple(fc.bigInt(min, max), fc.nat(2))
    .map(([value, form]) =>
      form === 0 && Number.isSafeInteger(Number(value))
        ? Number(value)
        : form === 1 && value >= 0n
          ? `0x${value.toString(16)}`
          : String(value),
    )

/** Spellings that dapps use, all of which have to be accepted. */
const atoms = {
  bool: fc.constantFrom(true, false, 1, 0, 'true', '1', '', null),
  string: fc.oneof(fc.string({ unit: 'grapheme' }), hex(0, 4), fc.nat(127), fc.constant(null)),
  address: hex(20, 20).chain((address) =>
    fc.constantFrom(address, getAddress(address), address.toUpperCase()),
  ),
  bytes: fc.oneof(hex(0, 40), fc.string(), fc.nat(), fc.constant('0xABC')),
  bytes4: fc.oneof(hex(1, 4), fc.nat(), fc.constant('0x1')),
  bytes32: hex(1, 32),
  uint: integer(0n, 2n ** 256n - 1n),
  uint8: integer(0n, 255n),
  uint256: integer(0n, 2n ** 256n - 1n),
  int64: integer(-(2n ** 63n), 2n ** 63n - 1n),
}
const rubbish = fc.oneof(
  ...Object.values<fc.Arbitrary<unknown>>(atoms),
  fc.constantFrom(undefined, 'false', '0', '0X', ' 1', '1e3', '-0', -1, 1.5, 1e21, 137, [], {}, [1]),
)

function documents(isWild: boolean) {
  const atom = fc.constantFrom(...Object.keys(atoms))
  const inners = isWild ? ['Inner', 'Inner', 'In:ner', 'address', 'Main'] : ['Inner']
  const suffix = fc.constantFrom('', '', '', '', '[]', '[2]', '[][]')
  const fields = (names, base) => {
    const field = fc.record({
      name: fc.constantFrom(...names),
      type: fc.tuple(base, suffix).map((parts) => parts.join('')),
    })
    return fc.uniqueArray(field, { maxLength: 3, selector: isWild ? undefined : ({ name }) => name })
  }
  const names = ['a', 'b', 'c', 'd', 'e', 'toString']
  return fc
    .tuple(
      fc.constantFrom(...inners),
      fc.constantFrom('Main', ...(isWild ? ['Inner:Main', 'App:Main', 'EIP712Domain'] : [])),
    )
    .chain(([inner, primaryType]) =>
      fc
        .tuple(
          fields(['name', 'version', 'chainId', 'verifyingContract', 'salt'], atom),
          fields(names, fc.oneof(atom, atom, fc.constant(inner))),
          fields(names, atom),
        )
        .chain(([EIP712Domain, outer, own]) => {
          const types = { [primaryType]: outer, [inner]: own, EIP712Domain }
          const valueIn = (type, depth) => {
            const [, item, length] = /^(.*)\[(\d*)\]$/.exec(type) ?? []
            const fitting = item
              ? fc.array(valueIn(item, depth), { minLength: Number(length), maxLength: 2 })
              : types[type] && depth < 3
                ? struct(type, depth + 1)
                : (atoms[type] ?? rubbish)
            return isWild
              ? fc.oneof({ arbitrary: fitting, weight: 12 }, { arbitrary: rubbish, weight: 1 })
              : fitting
          }
          const struct = (name, depth) =>
            fc.record({
              unsigned: fc.nat(),
              ...Object.fromEntries(types[name].map((field) => [field.name, valueIn(field.type, depth)])),
            })
          return fc
            .record({ domain: struct('EIP712Domain', 0), message: struct(primaryType, 0) })
            .map((values) => JSON.stringify({ types, primaryType, ...values }))
        }),
    )
}

const shared = (typedData) =>
  writeProposal({
    chainId: 1,
    safe: `0x${'11'.repeat(20)}`,
    safeVersion: '1.4.1',
    payload: { kind: 'message', message: { kind: 'typed', typedData } },
    signatures: [],
  })
const reopened = (text) => (readProposal(parseJson(text)).payload as any).message.typedData

test("loosely typed values get MetaMask's hash, and keep it when they are shared", () => {
  const property = fc.property(documents(false), (json) => {
    const read = parseTypedRequest(json, json)
    const hashes = [
      typedDataHashes(read).hash,
      typedDataHashes(reopened(shared(read))).hash,
      byMetaMask(JSON.stringify(read)),
    ]
    expect(hashes).toEqual(Array(3).fill(byMetaMask(json)))
  })
  fc.assert(property, seeded)
})

test("any typed data gets MetaMask's hash or is refused, in versions 3 and 4", () => {
  const outcomes = { hashed: 0, refused: 0 }
  const property = fc.property(documents(true), fc.constantFrom(3, 4), (json, version) => {
    let read
    try {
      read = parseTypedRequest(json, json, version)
    } catch (error) {
      outcomes.refused++
      return void expect([kindOfError(error), error.message]).toEqual([
        'invalid-input',
        expect.stringMatching(/^Invalid typed data/),
      ])
    }
    outcomes.hashed++
    expect(typedDataHashes(read).hash).toBe(byMetaMask(json, version))
  })
  fc.assert(property, { ...seeded, numRuns: 1200 })
  expect(Math.min(outcomes.hashed, outcomes.refused)).toBeGreaterThan(200)
})

const note = (type, value, types = {}) =>
  `{"types":${JSON.stringify({ EIP712Domain: [], Note: [{ name: 'field', type }], ...types })},"primaryType":"Note","domain":{},"message":{"field":${value}}}`

test.each([
  ['bool', '1', true],
  ['bool', '0', false],
  ['string', '65', 'A'],
  ['bytes', '"hi"', '0x6869'],
  ['bytes4', '"0x1"', '0x01000000'],
  ['uint256', '1000000000000000000', '1000000000000000000'],
])('a %s written as %s is kept for the review as the value that is hashed', (type, written, shown) => {
  const json = note(type, written)
  const { message } = parseTypedRequest(json, json)
  expect(message).toEqual({ field: shown })
  expect(TypedDataEncoder.hash({}, { Note: [{ name: 'field', type }] }, message)).toBe(byMetaMask(json))
})

test.each([
  [note('bool', '"false"'), 'message.field is the text "false", which wallets sign as true'],
  [note('uint256', '1234567890123456789'), 'Send it as text'],
  [note('bytes2', '"0x010203"'), 'at most 2 hex bytes'],
  [note('Inner', 'null', { Inner: [] }), 'message.field must be an object'],
  [note('address', `"0x${'11'.repeat(20)}"`, { address: [] }), 'message.field must be an object'],
  [note('A:B', '{}', { 'A:B': [] }), 'its name is not one word'],
  [note('Inner', '{}', { Inner: [{ name: 'text', type: 'string' }] }), 'message.field.text is missing'],
])('refuses %s, and says why', (json, cause) => {
  expect(() => parseTypedRequest(json, json)).toThrow(cause)
})

test('a shared proposal opens with the hash that its owners signed, also where a new request would be refused', () => {
  const json = note('A:B', '{}', { 'A:B': [] })
  const { EIP712Domain: _, ...types } = JSON.parse(json).types
  expect(typedDataHashes(reopened(shared(JSON.parse(json)))).hash).toBe(
    TypedDataEncoder.hash({}, types, { field: {} }),
  )

  const numbered = {
    ...JSON.parse(note('bool', 'true', { EIP712Domain: [{ name: 'chainId', type: 'string' }] })),
    domain: { chainId: 137 },
  }
  expect(typedDataHashes(parseTypedData(numbered)).hash).toBe(byMetaMask(JSON.stringify(numbered)))
})
