// A wallet that only signs hands back bytes, and Shards broadcasts them only if they are what it asked for.
import { Wallet } from 'ethers'
import { keccak256, stringToHex } from 'viem'
import { expect, test } from 'vitest'
import { assertIsAsked, readSigned } from '../../lib/wallet/signers/chainTransactions'
import { alice, bob } from '../../sandbox/chain'

const [owner, other] = ['owner', 'other'].map((name) => new Wallet(keccak256(stringToHex(name))))
const fields = { chainId: 1, nonce: 7, to: alice, value: 5n, data: '0xabcdef', gasLimit: 50_000, gasPrice: 9 }
const asked = { from: owner.address, chainId: '0x1', nonce: '0x7', to: alice, value: '0x5', data: '0xABCDEF' }

const check = async (changes: object, wallet = owner) =>
  assertIsAsked(await readSigned(await wallet.signTransaction({ ...fields, ...changes })), asked, 'Clef')

test("a wallet's user may change the gas and the fees", async () => {
  await expect(check({ gasLimit: 90_000, type: 0 })).resolves.toBeUndefined()
  await expect(check({ gasPrice: null, maxFeePerGas: 30, maxPriorityFeePerGas: 2 })).resolves.toBeUndefined()
})

test.each([
  ['to', { to: bob }],
  ['to', { to: null }],
  ['data', { data: '0xabcdef00' }],
  ['value', { value: 6n }],
  ['value', { value: 0n }],
  ['nonce', { nonce: 8 }],
  ['chainId', { chainId: 10 }],
  // With no chain id it could be replayed on every chain.
  ['chainId', { chainId: 0, type: 0 }],
])('a transaction with another %s is refused: %o', (field, changes) =>
  expect(check(changes)).rejects.toThrow(`asked for (${field}). Nothing was sent.`),
)

test('a transaction from another key is refused', () => expect(check({}, other)).rejects.toThrow('(sender)'))
