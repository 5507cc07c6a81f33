// Where Shards refuses or accepts in the Safe's name, the released contract has to agree.
import { concatHex, numberToHex, padHex, zeroAddress } from 'viem'
import { expect, test } from 'vitest'
import { sentinel } from '../../lib/safe/abi'
import { signersOf } from '../../lib/safe/executedTransaction'
import { assertOwnership } from '../../lib/safe/settings'
import { recover } from '../../lib/safe/signatures'
import { alice, bob, keys, owners } from '../../sandbox/chain'
import { useChain } from './harness'

const chain = useChain()

test.each([
  [[], 1, 'from 1 to'],
  [[alice, bob, alice], 2, 'is listed twice'],
  [[alice, zeroAddress], 1, 'cannot be an owner'],
  [[sentinel], 1, 'cannot be an owner'],
  [[alice, bob], 0, 'The threshold must be from 1 to 2.'],
  [[alice, bob], 3, 'The threshold must be from 1 to 2.'],
])('the owners %j with a threshold of %i are refused', async (owners, threshold, reason) => {
  expect(() => assertOwnership({ owners, threshold })).toThrow(reason)
  await expect(chain.createSafe({ owners, threshold })).rejects.toThrow(/^Transaction \w+ reverted/)
})

const hash = padHex('0x5afe')
const word = (value: number) => numberToHex(value, { size: 32 })
const signed = (index: number) => keys[index].sign({ hash })
const check = (safe, signatures) => chain.readSafe(safe, 'checkSignatures', [hash, '0x', signatures])

test.each([
  ['is cut short', (good) => good.slice(0, -2), 'this one has 64'],
  ['has a v of 29', (good) => `${good.slice(0, -2)}1d`, 'whose v is 29'],
  ['is on no curve', () => concatHex([word(0), word(0), '0x1b']), 'made by no key'],
  ['points past its end', () => concatHex([padHex(alice), word(65), '0x00', word(9)]), 'points outside'],
  ['points into its own head', () => concatHex([padHex(alice), word(0), '0x00']), 'points outside'],
])('a signature that %s is refused', async (_, damage, reason) => {
  const [safe, good] = [await chain.createSafe({ threshold: 1, isFunded: false }), await signed(0)]
  await check(safe, good)
  await expect(check(safe, damage(good))).rejects.toThrow(/GS02\d/)
  await expect(recover(hash, damage(good))).rejects.toThrow(reason)
})

test('History names the signers that the Safe has read, and nothing that follows them', async () => {
  const safe = await chain.createSafe({ isFunded: false })
  expect(owners.toSorted((a, b) => Number(BigInt(a) - BigInt(b))).slice(1)).toEqual([bob, alice])
  const needed = [await signed(1), await signed(0)]
  for (const rest of [await signed(2), `0x${'ee'.repeat(65)}`, '0x1234'] as const) {
    await check(safe, concatHex([...needed, rest]))
    expect(await signersOf(hash, concatHex([...needed, rest]))).toEqual([bob, alice])
  }
})
