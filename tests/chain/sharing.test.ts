import fc from 'fast-check'
import { bytesToHex, hashMessage } from 'viem'
import { expect, test } from 'vitest'
import { readLink, writeLink } from '../../lib/formats/link'
import { writeProposal } from '../../lib/formats/proposal'
import { hashesOf } from '../../lib/safe/hashes'
import { call, toTransaction } from '../../lib/safe/transactions'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { artifact } from '../../sandbox/artifacts'
import { accounts, alice, bob, owners, stranger } from '../../sandbox/chain'
import { executeOutside, keyOf } from '../../sandbox/coOwner'
import { safeKits } from '../support/safeKits'
import { setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]

async function signed(safe, signers = owners) {
  const signable = {
    chainId: chain.id,
    safe,
    safeVersion: '1.4.1',
    payload: { kind: 'transaction', transaction: toTransaction(call(to, '0x', 5n), 0n) },
  } as const
  return {
    ...signable,
    signatures: await Promise.all(
      signers.map((owner) => keyOf(owner).sign({ hash: hashesOf(signable).hash })),
    ),
  }
}

test('merging is commutative and idempotent, and changing any signed field makes the signatures stop counting', async () => {
  const { engine, safe } = await setUp(chain)
  const whole = await signed(safe)
  const open = async (proposal) =>
    engine.store.proposals.get((await openShared(engine, { text: writeLink(proposal) })).id) as any
  const merging = fc.asyncProperty(
    fc.array(fc.shuffledSubarray([0, 1, 2]), { minLength: 1, maxLength: 4 }),
    async (parts) => {
      let merged
      for (const part of [...parts, ...parts.toReversed()])
        merged = await open({ ...whole, signatures: part.map((index) => whole.signatures[index]) })
      expect(merged.signatures.map(({ owner }) => owner)).toEqual(
        [...new Set(parts.flat())]
          .map((index) => owners[index])
          .sort((a, b) => Number(BigInt(a) - BigInt(b))),
      )
      await engine.store.proposals.remove(merged.id)
    },
  )
  await fc.assert(merging, { seed: 9, numRuns: 10 })

  const { transaction } = whole.payload
  const changes = Object.entries(transaction).map(([name, value]) => ({
    [name]: typeof value === 'bigint' ? value + 1n : name === 'operation' ? 1 : stranger,
  }))
  for (const change of changes)
    expect(
      (await open({ ...whole, payload: { kind: 'transaction', transaction: { ...transaction, ...change } } }))
        .signatures,
      Object.keys(change)[0],
    ).toEqual([])
  expect((await open({ ...whole, safe: await chain.createSafe() })).signatures).toEqual([])
  expect(engine.store.safes.all(), 'the other Safe was added').toHaveLength(2)
})

test('opening checks the chain, the Safe, its version and the nonce', async () => {
  const { engine, safe } = await setUp(chain)
  const whole = await signed(safe, [alice, stranger])
  const open = (changes) => openShared(engine, { text: writeProposal({ ...whole, ...changes }) })
  await expect(open({ chainId: 5 })).rejects.toThrow('for chain 5')
  await expect(open({ safe: alice })).rejects.toThrow('no contract')
  await expect(open({ safeVersion: '1.3.0' })).rejects.toThrow('made for Safe 1.3.0')
  expect((await open({})).warnings).toEqual([expect.stringContaining(stranger)])
  await executeOutside(chain, safe, { to })
  await expect(open({})).rejects.toThrow('Its nonce, 0, has been used')
})

test('the link of a proposal that is known to have ended opens its page', async () => {
  const { engine, safe, safeId, proposal } = await setUp(chain)
  const text = writeLink(await signed(safe, [alice]))
  const { id } = await openShared(engine, { text })
  await executeOutside(chain, safe, { to: stranger })
  await syncSafe(engine, { id: safeId })
  expect(await openShared(engine, { text })).toEqual({ id, warnings: [] })
  expect(proposal(id).status.step).toBe('replaced')
})

test('a link survives a chat, and one that is cut off anywhere says so', async () => {
  const whole = await signed(to)
  const link = writeLink(whole)
  expect(readLink(`Please sign:\n> ${link.replace(/.{60}/g, '$&\r\n> ')} thanks`)).toEqual(whole)
  for (let length = 'web+shards:'.length; length < link.length; length++)
    expect(() => readLink(link.slice(0, length))).toThrow('cut off')
  const message = fc.oneof(
    fc.string({ unit: 'grapheme' }).map((text) => ({ kind: 'text', text })),
    fc.uint8Array().map((bytes) => ({ kind: 'bytes', data: bytesToHex(bytes) })),
  )
  fc.assert(
    fc.property(
      message,
      (each) =>
        void expect(
          readLink(writeLink({ ...whole, payload: { kind: 'message', message: each } } as any)).payload,
        ).toEqual({ kind: 'message', message: each }),
    ),
    { seed: 9 },
  )
})

test('what was gathered outside reaches a backend only when the user posts it', async () => {
  const { first, ledger } = await setUpTeam(chain, 'gateway')
  const { id } = await openShared(first.engine, { text: writeLink(await signed(first.safe, [alice, bob])) })
  await syncQueue(first.engine, { id: first.safeId })
  expect(ledger.transactions.size).toBe(0)
  await shareSignatures(first.engine, { id, release: true })
  expect([...ledger.transactions.values()][0].confirmations).toHaveLength(2)
})

test("works with Safe's own protocol-kit and api-kit as the co-owner, both ways", async () => {
  const { first: shards, service } = await setUpTeam(chain, 'service', { serviceKey: 'key' })
  const { engine, safe: safeAddress, safeId } = shards
  const { kit, api } = await safeKits(chain, service.url, safeAddress, bob)

  const theirs = await kit.createTransaction({
    transactions: [1, 2].map((value) => ({ to, value: String(value), data: '0x' })),
  })
  const safeTxHash = await kit.getTransactionHash(theirs)
  await api.proposeTransaction({
    safeAddress,
    safeTransactionData: theirs.data,
    safeTxHash,
    senderAddress: bob,
    senderSignature: (await kit.signHash(safeTxHash)).data,
  })
  await api.addMessage(safeAddress, {
    message: 'From the kit',
    signature: (await kit.signMessage(kit.createMessage('From the kit'))).encodedSignatures(),
  })
  await syncQueue(engine, { id: safeId })
  for (const { id } of engine.store.proposals.all())
    await signProposal(engine, { id, signer: shards.signer() }).then(() => shareSignatures(engine, { id }))
  await executeProposals(engine, { ids: [`${chain.id}:${safeTxHash}`], signer: shards.signer() })
  await until(
    async () => (await syncSafe(engine, { id: safeId }), engine.store.safes.get(safeId)?.state.nonce),
  )

  await requestOwn(engine, {
    kind: 'message',
    safe: safeId,
    message: { kind: 'text', text: 'From Shards' },
    reply: 'id',
  })
  const [message, ours] = [await shards.approve(), await shards.propose([call(to, '0x', 3n)])]
  for (const id of [message, ours]) await shareSignatures(engine, { id })
  const [pending] = (await api.getPendingTransactions(safeAddress)).results
  await api.confirmTransaction(pending.safeTxHash, (await kit.signHash(pending.safeTxHash)).data)
  await chain.mined((await kit.executeTransaction(await api.getTransaction(pending.safeTxHash))).hash)
  await api.addMessageSignature(
    shards.proposal(message).hash,
    (await kit.signMessage(kit.createMessage('From Shards'))).encodedSignatures(),
  )
  await syncSafe(engine, { id: safeId })
  expect(shards.proposal(ours).status.step).toBe('executed')

  const { results } = await api.getMessages(safeAddress)
  const { abi } = artifact('1.5.0', 'CompatibilityFallbackHandler')
  const verdicts = results.map(({ message: text, preparedSignature }) =>
    chain.client.readContract({
      address: safeAddress,
      abi,
      functionName: 'isValidSignature',
      args: [hashMessage(text), preparedSignature],
    }),
  )
  expect(await Promise.all(verdicts)).toEqual(['0x1626ba7e', '0x1626ba7e'])
})
