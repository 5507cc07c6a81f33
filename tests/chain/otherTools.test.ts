// A co-owner works with Safe's own kits, and passes on what their tools give them.
import { createRequire } from 'node:module'
import { bytesToHex } from 'viem'
import { expect, test } from 'vitest'
import { toJson } from '../../lib/core/json'
import { mainNote } from '../../lib/domain/notes'
import { typedDataOf } from '../../lib/safe/hashes'
import { call, toTransaction } from '../../lib/safe/transactions'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { published } from '../../sandbox/artifacts'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside, keyOf } from '../../sandbox/coOwner'
import { eternalLink, walletLink } from '../support/links'
import { folderWith, inspectFiles, shards } from '../support/shards'
import { setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const require = createRequire(import.meta.url)

/** Bob proposes a payment and a message to the service. */
async function proposedWithKits(backend: string) {
  const team = await setUpTeam(chain, backend)
  const { safe } = team.first
  const { default: Safe, generateTypedData } = require('@safe-global/protocol-kit')
  const { default: ApiKit } = require('@safe-global/api-kit')
  const contracts = {
    multiSendAddress: published('1.4.1', 'MultiSend').address,
    multiSendCallOnlyAddress: published('1.4.1', 'MultiSendCallOnly').address,
  }
  const kit = await Safe.init({
    provider: chain.url,
    signer: bytesToHex(keyOf(bob).getHdKey().privateKey as Uint8Array),
    safeAddress: safe,
    contractNetworks: { [chain.id]: contracts },
  })
  const serviceUrl = `${team.service.url}/api`
  const api = new ApiKit({ chainId: BigInt(chain.id), txServiceUrl: serviceUrl })
  const signed = await kit.signTransaction(
    await kit.createTransaction({ transactions: [{ to, value: '5', data: '0x' }] }),
  )
  const hash = await kit.getTransactionHash(signed)
  await api.proposeTransaction({
    safeAddress: safe,
    safeTransactionData: signed.data,
    safeTxHash: hash,
    senderAddress: bob,
    senderSignature: signed.encodedSignatures(),
    origin: JSON.stringify({ url: 'https://pay.test', name: 'Pay', note: 'December rent' }),
  })
  const message = await kit.signMessage(kit.createMessage('From the kit'))
  await api.addMessage(safe, { message: message.data, signature: message.encodedSignatures() })
  const forms = {
    eternal: eternalLink(`${chain.id}:${safe}`, signed),
    service: toJson(await api.getTransaction(hash)),
    typed: toJson(
      generateTypedData({
        safeAddress: safe,
        safeVersion: '1.4.1',
        chainId: BigInt(chain.id),
        data: signed.data,
      }),
    ),
  }
  const [listedMessage] = (await api.getMessages(safe)).results
  return { ...team, safe, hash, forms, listedMessage, serviceUrl, link: walletLink(chain.id, safe, hash) }
}

const signersOf = (world, id: string) => world.proposal(id).signatures.map(({ owner }) => owner)

test("typed data, an Eternal Safe link and the service's JSON open as one proposal, which then executes", async () => {
  const { first, second, hash, forms, listedMessage } = await proposedWithKits('none')
  const id = `${chain.id}:${hash}`
  expect(await openShared(first.engine, { text: forms.typed })).toEqual({ id, warnings: [] })
  expect(signersOf(first, id)).toEqual([])
  expect(await openShared(first.engine, { text: forms.eternal })).toEqual({ id, warnings: [] })
  expect(signersOf(first, id)).toEqual([bob])
  expect(await openShared(second.engine, { text: forms.service })).toEqual({ id, warnings: [] })
  expect(signersOf(second, id)).toEqual([bob])
  expect(second.proposal(id).context.site).toEqual({ origin: 'https://pay.test', source: 'file' })
  expect(mainNote(second.proposal(id).context)).toMatchObject({ text: 'December rent', source: 'file' })
  const message = await openShared(second.engine, { text: toJson(listedMessage) })
  expect(second.proposal(message.id)).toMatchObject({
    hash: listedMessage.messageHash,
    signatures: [{ owner: bob }],
  })

  await executeProposals(first.engine, { ids: [id], signer: first.signer() })
  await until(
    async () => (
      await syncSafe(first.engine, { id: first.safeId }), first.proposal(id).status.step === 'executed'
    ),
  )
})

test.each(['gateway', 'service'])(
  'a Safe{Wallet} link adds the Safe and fetches the proposal from the %s',
  async (backend) => {
    const { first, safe, hash, link, listedMessage } = await proposedWithKits(backend)
    const { engine } = first
    await removeSafe(engine, { id: first.safeId })
    await expect(
      openShared(engine, { text: walletLink(chain.id, safe, `0x${'1'.repeat(64)}`) }),
    ).rejects.toThrow('The server has no such transaction waiting')
    expect(engine.store.safes.all()).toEqual([])
    const { id } = await openShared(engine, { text: link })
    expect(first.proposal(id)).toMatchObject({
      hash,
      sharing: { step: 'listed' },
      signatures: [{ owner: bob }],
    })
    const text = `https://app.safe.global/transactions/msg?safe=${chain.id}:${safe}&messageHash=${listedMessage.messageHash}`
    expect(first.proposal((await openShared(engine, { text })).id).payload.message.text).toBe('From the kit')
  },
)

test('a Safe{Wallet} link says why it leads nowhere: another Safe, a used nonce, a server that is down, or none', async () => {
  const { first, safe, hash, link, gateway } = await proposedWithKits('gateway')
  const open = (text = link, { engine } = first) => openShared(engine, { text })
  await expect(open(walletLink(chain.id, await chain.createSafe(), hash))).rejects.toThrow(
    "do not give the link's hash",
  )
  await expect(open(link, await setUp(chain, { safe, chain: { backend: 'none' } }))).rejects.toThrow(
    'has no server to ask',
  )
  await executeOutside(chain, safe, { to })
  await expect(open()).rejects.toThrow(/has been used|no such transaction/)
  await gateway.close()
  await expect(open()).rejects.toThrow('could not be fetched. The gateway cannot be reached.')
  expect(first.engine.store.proposals.all()).toEqual([])
})

test('typed data of an old Safe names no network, and opens for the one that was added', async () => {
  const { engine, safe, safeId } = await setUp(chain, { version: '1.1.1' })
  const payload = { kind: 'transaction', transaction: toTransaction(call(to), 0n) } as const
  const [old, recent] = (['1.1.1', '1.3.0'] as const).map((safeVersion) =>
    toJson(typedDataOf({ chainId: chain.id, safe, safeVersion, payload })),
  )
  const { id } = await openShared(engine, { text: old })
  const { lines } = await inspectFiles({ old }, '--node', chain.url)
  expect(`${lines[0].chainId}:${lines[0].safeTxHash}`).toBe(id)
  await expect(openShared(engine, { text: recent })).rejects.toThrow('1.3.0 or later, but the Safe is 1.1.1')
  await removeSafe(engine, { id: safeId })
  await expect(openShared(engine, { text: old })).rejects.toThrow(`Add the Safe ${safe} first`)
})

test('the command reads every form, and follows a Safe{Wallet} link only to the service that it is given', async () => {
  const { safe, hash, forms, link, serviceUrl } = await proposedWithKits('service')
  const { lines, status } = await inspectFiles(
    { ...forms, link },
    '--node',
    chain.url,
    '--service',
    serviceUrl,
  )
  expect(status).toBe(0)
  expect(lines.map(({ safeTxHash, signers, warnings }) => [safeTxHash, signers, warnings])).toEqual(
    [[bob], [bob], [], [bob]].map((signers) => [hash, signers, []]),
  )
  const alone = await shards(folderWith(), ['inspect', walletLink('linea', safe, hash)])
  expect(alone.lines[0].error).toContain('add --service https://api.safe.global/tx-service/linea/api')
  const other = await inspectFiles({ link: walletLink(chain.id, to, hash) }, '--service', serviceUrl)
  expect(other.lines[0].error).toContain("do not give the link's hash for this Safe")
})

test('a half-signed message on a server can be dismissed, and a confirmed one cannot', async () => {
  const { first, second } = await setUpTeam(chain, 'gateway')
  const message = { kind: 'text', text: 'Sign in' } as const
  await requestOwn(first.engine, { kind: 'message', safe: first.safeId, message, reply: 'id' })
  const id = await first.approve('sign', {}, alice)
  await shareSignatures(first.engine, { id })
  await syncQueue(second.engine, { id: first.safeId })
  await discardProposal(first.engine, { id })
  await syncQueue(first.engine, { id: first.safeId })
  expect(first.proposal(id)).toBeUndefined()

  await signProposal(second.engine, { id, signer: second.signer(bob) })
  await expect(discardProposal(second.engine, { id })).rejects.toThrow('it is valid and stays on record')
  await shareSignatures(second.engine, { id })
  await syncQueue(first.engine, { id: first.safeId })
  expect(first.proposal(id).signatures).toHaveLength(2)
})
