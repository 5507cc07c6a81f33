import { TypedDataEncoder } from 'ethers'
import { getAddress, keccak256, stringToHex } from 'viem'
import { expect, test } from 'vitest'
import { builtInChains } from '../../lib/core/chains'
import { toJson } from '../../lib/core/json'
import { limits } from '../../lib/core/limits'
import { inspect } from '../../lib/formats/inspect'
import { readLink, writeLink } from '../../lib/formats/link'
import { writeProposal } from '../../lib/formats/proposal'
import { readShared } from '../../lib/formats/readShared'
import { parseLocator } from '../../lib/formats/safeLocator'
import { libraries } from '../../lib/safe/deployments'
import { hashesOf, typedDataOf } from '../../lib/safe/hashes'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { alice, bob } from '../../sandbox/chain'
import { keyOf } from '../../sandbox/coOwner'
import { fn } from '../support/calls'
import { deflatedLink, eternalLink, plainLink } from '../support/links'

const addressOf = (name: string) => getAddress(keccak256(stringToHex(name)).slice(0, 42))
const [safe, token] = [addressOf('safe'), addressOf('token')]
const signableOf = (made, changes = {}): any => ({
  chainId: 1,
  safe,
  safeVersion: '1.4.1',
  payload: { kind: 'transaction', transaction: toTransaction(made, 7n) },
  ...changes,
})
const payment = signableOf(call(bob, '0x', 5n))
const { hash } = hashesOf(payment)
const inspected = (content): Promise<any> =>
  inspect(Buffer.from(typeof content === 'string' ? content : toJson(content)))

async function payroll() {
  const memos = Array.from({ length: 12 }, (_, index) => ({
    to: addressOf(`payee ${index}`),
    token,
    amount: BigInt(2_750_500_000 + index * 731_250_000),
    text: `Invoice 2026-${1100 + index * 7}, December`,
  }))
  const calls = memos.map(({ to, amount }) => fn(token, 'transfer(address,uint256)', to, amount))
  const signable = signableOf(
    batch(
      calls,
      libraries.map(({ address }) => address),
    ),
  )
  const signatures = await Promise.all(
    [alice, bob].map((owner) => keyOf(owner).sign({ hash: hashesOf(signable).hash })),
  )
  return { ...signable, signatures, context: { proposer: alice, memos } }
}

test('a link of twelve payments with memos and two signatures fits a chat message, and loses nothing', async () => {
  const proposal = await payroll()
  const link = writeLink(proposal)
  expect(link.length).toBeLessThan(1700)
  expect(readLink(`Please sign:\n> ${link.replace(/.{60}/g, '$&\r\n> ')} thanks`)).toEqual(proposal)
  for (let length = 'web+shards:'.length; length < link.length; length++)
    expect(() => readLink(link.slice(0, length))).toThrow('cut off')
})

test('the plain form is still read at any length, and still written while it is short', async () => {
  const proposal = await payroll()
  expect(plainLink(writeProposal(proposal)).length).toBeGreaterThan(5900)
  expect(readLink(plainLink(writeProposal(proposal)))).toEqual(proposal)
  const short = { ...payment, signatures: [] }
  expect(writeLink(short)).toBe(plainLink(writeProposal(short)))
})

test('a link that zlib deflated is read, and one that unpacks past the limit is refused', async () => {
  const proposal = await payroll()
  expect(readLink(deflatedLink(writeProposal(proposal)))).toEqual(proposal)
  expect(() => readLink(deflatedLink(' '.repeat(limits.fileBytes + 1)))).toThrow(
    'unpacks to more than the limit of 10 MB',
  )
  expect(() => readLink(plainLink('\u0007 no deflate').replace('#', '#z.'))).toThrow('cannot be unpacked')
})

test('a Safe{Wallet} link is found in a sentence, in markup and under each spelling of a prefix', () => {
  const link = (prefix = 'eth') =>
    `https://app.safe.global/transactions/tx?safe=${prefix}:${safe}&id=multisig_${safe}_${hash}`
  const pointer = { chainId: 1, safe, kind: 'transaction', hash }
  for (const text of [
    link(),
    `Can you sign? ${link()}.`,
    `[the payment](${link()})`,
    `<${link().replace('&', '&amp;')}|sign>`,
    link().replace('eth:', 'eth%3A').toLowerCase(),
    `https://safe.example/transactions/tx?id=${hash}&safe=eth:${safe}`,
  ])
    expect(readShared(text, builtInChains), text).toEqual({ pointer })
  for (const [prefix, chainId] of Object.entries({
    matic: 137,
    pol: 137,
    mnt: 5000,
    'hyper-evm': 999,
    scr: 534352,
  }))
    expect(readShared(link(prefix), builtInChains)).toEqual({ pointer: { ...pointer, chainId } })
})

test.each([
  [`/home?safe=eth:${safe}`, 'leads to a Safe, and not to one of its proposals'],
  [`/transactions/tx?safe=eth:${safe}&id=multisig_${safe}_${hash.slice(0, 40)}`, 'cut off'],
  [`/transactions/tx?safe=eth:${safe}&id=multisig_${token}_${hash}`, 'two different Safes'],
  [`/transactions/tx?safe=eth:${safe}&id=module_${safe}_i123`, 'already happened'],
  [`/transactions/tx?safe=${safe}&id=${hash}`, 'names no network'],
  [`/transactions/tx?safe=xyz:${safe}&id=${hash}`, "no network with the prefix 'xyz'"],
  [`/transactions/tx?safe=eth:${safe}&tx=eyJzaWduYXR1cmVz`, 'The Eternal Safe link is cut off'],
  ['/', 'This is no proposal. Shards opens its own links'],
])('the link %s is refused with its cause', (path, cause) =>
  expect(() => readShared(`https://app.safe.global${path}`, builtInChains)).toThrow(cause),
)

test("a proposal's link that is given for a Safe's address is told where it belongs", () =>
  expect(() => parseLocator(`Please sign: ${plainLink('{}')}`, builtInChains)).toThrow(
    'This is the link of a proposal',
  ))

test('in an Eternal Safe link, a signature of other fields counts for nobody', async () => {
  const signatures = new Map([[alice, { signer: alice, data: await keyOf(alice).sign({ hash }) }]])
  const { transaction } = payment.payload
  const link = (data) => eternalLink(`eth:${safe}`, { signatures, data })
  expect(await inspected(link(transaction))).toMatchObject({ safeTxHash: hash, signers: [alice] })
  const altered = await inspected(link({ ...transaction, value: 6n }))
  expect(altered.signers).toEqual([])
  expect(altered.warnings.join()).toContain(`said to be from ${alice}, who did not sign these fields`)
})

test('SafeTx typed data gives the hash that a wallet signs, and is refused with another type or domain', async () => {
  const typed: any = typedDataOf(payment)
  const { SafeTx } = typed.types
  expect(await inspected({ ...typed, types: { SafeTx }, primaryType: undefined })).toMatchObject({
    chainId: 1,
    safe,
    safeTxHash: TypedDataEncoder.hash(typed.domain, { SafeTx }, typed.message),
    warnings: [],
  })
  for (const changes of [
    { types: { SafeTx: SafeTx.toReversed() } },
    { types: { SafeTx }, domain: { ...typed.domain, name: 'Safe' } },
  ])
    await expect(inspected({ ...typed, ...changes })).rejects.toThrow(
      "its types or its domain are not a Safe's",
    )
  const message = typedDataOf({
    ...payment,
    payload: { kind: 'message', message: { kind: 'text', text: 'a' } },
  })
  await expect(inspected(message)).rejects.toThrow("holds only a message's hash")
  await expect(inspected(typedDataOf({ ...payment, safeVersion: '1.1.1' }))).rejects.toThrow(
    'names no network',
  )
})

test("the service's JSON tells its network through its hash, and is refused once a field is changed", async () => {
  const safeTxHash = hashesOf({ ...payment, chainId: 34443 }).hash
  const item = {
    safe,
    ...payment.payload.transaction,
    data: null,
    gasToken: null,
    safeTxHash,
    confirmations: null,
  }
  expect(await inspected({ count: 1, results: [item] })).toMatchObject({ chainId: 34443, safeTxHash })
  await expect(inspected({ ...item, to: alice })).rejects.toThrow('which its fields give on no network')
  await expect(inspected({ results: [item, item] })).rejects.toThrow('lists 2 entries')
  await expect(inspected({ ...item, nonce: -1 })).rejects.toThrow(
    "The Transaction Service's JSON: nonce must be",
  )
  const confirmations = Array.from({ length: limits.owners + 1 }, () => ({ owner: alice }))
  await expect(inspected({ ...item, confirmations })).rejects.toThrow('confirmations must be at most 200')
})
