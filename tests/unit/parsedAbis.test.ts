import { readFileSync } from 'node:fs'
import { Interface, ParamType } from 'ethers'
import { expect, test } from 'vitest'
import { parsedAbis } from '../../scripts/parsedAbis'

const built = (code: string) => (parsedAbis().transform as any)(code, '/lib/safe/any.ts')

test("the Safe's ABI, parsed by the build, has the functions that ethers reads in the source", () => {
  const [call] = /parseAbi\(\[.*?\n\]\)/s.exec(readFileSync('lib/safe/abi.ts', 'utf8'))
  const signatures = Array.from(call.matchAll(/'(.+)'/g), ([, signature]) => signature)
  expect(signatures.length).toBeGreaterThan(20)
  expect(new Interface(built(call)).format()).toEqual(new Interface(signatures).format())
})

test('one text is a list of parameters, and a list of texts may define a struct', () => {
  const typesOf = (call) => JSON.parse(built(call)).map((parameter) => ParamType.from(parameter).format())
  expect(typesOf("parseAbiParameters('bytes, bytes[]')")).toEqual(['bytes', 'bytes[]'])
  expect(typesOf("parseAbiParameters([\n  'Hop[]',\n  'struct Hop { address to; }',\n])")).toEqual([
    '(address)[]',
  ])
})

test.each(['parseAbi(signatures)', "parseAbiParameters(['Hop', hop])", "parseAbi(['function a()' + more])"])(
  '%s is left to run',
  (call) => expect(built(call)).toBe(call),
)

test('a struct may be defined by a constant of the same file', () => {
  const [, parsed] = built(
    "const hop = 'struct Hop { uint24 fee; }'\nparseAbiParameters(['Hop[]', hop])",
  ).split('\n')
  expect(ParamType.from(JSON.parse(parsed)[0]).format()).toBe('(uint24)[]')
})

test("a function's selector is the one that ERC-20 publishes", () => {
  expect(built("toFunctionSelector('transfer(address,uint256)')")).toBe('"0xa9059cbb"')
})
