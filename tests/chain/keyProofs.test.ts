import { Wallet } from 'ethers'
import { type Address, bytesToHex, zeroHash } from 'viem'
import { expect, test } from 'vitest'
import { day } from '../../lib/core/constants'
import { withProofs } from '../../lib/domain/keyProofs'
import { isSilent, signingsIn } from '../../lib/domain/lastSigned'
import { toShared } from '../../lib/domain/toShared'
import { writeLink } from '../../lib/formats/link'
import { readProofLink, writeProofLink } from '../../lib/formats/proofLink'
import { writeProposal } from '../../lib/formats/proposal'
import { dateAt, proofText } from '../../lib/safe/keyProof'
import { planOwnership } from '../../lib/safe/settings'
import { call } from '../../lib/safe/transactions'
import { runQuery } from '../../lib/wallet/backends/queries'
import { addProof } from '../../lib/wallet/proofs/addProof'
import { proveKey } from '../../lib/wallet/proofs/proveKey'
import { requestSafeProof, takeSafeProof } from '../../lib/wallet/proofs/proveSafe'
import { readNewOwners } from '../../lib/wallet/proofs/readProofs'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { refreshSafe } from '../../lib/wallet/safes/refreshSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { accounts, alice, bob, carol, owners, stranger } from '../../sandbox/chain'
import { executeOutside, keyOf } from '../../sandbox/coOwner'
import { fn } from '../support/calls'
import { inspectFiles } from '../support/shards'
import { setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
const date = dateAt(Date.now())
const newcomer = accounts[4]

/** As a wallet that knows nothing of Shards signs it. */
const signWithEthers = (account: Address, text: string) =>
  new Wallet(bytesToHex(keyOf(account).getHdKey().privateKey)).signMessage(text) as Promise<`0x${string}`>

async function proofBy(owner: Address, safe: Address, changes = {}) {
  const claim = { chainId: chain.id, safe, owner, date, ...changes }
  return { ...claim, signature: await signWithEthers(owner, proofText(claim)) }
}

const proposeOwners = (world, wanted: Address[], threshold = 2) =>
  world.propose(planOwnership(world.safe, { owners, threshold: 2 }, { owners: wanted, threshold }))
const sharedBy = (world, id: string) =>
  withProofs(toShared(world.proposal(id)), world.engine.store.keyProofs.all())
const standingsIn = (world, id: string) =>
  readNewOwners(world.engine, { signable: world.proposal(id), children: world.proposal(id).context.children })

test('a newcomer with no Safe proves a key, and the proof reaches co-owners by link and by file', async () => {
  const author = await setUp(chain)
  const { safe } = author
  const joiner = await setUp(chain, { safe, held: [newcomer] })
  await removeSafe(joiner.engine, { id: joiner.safeId })
  const link = await proveKey(joiner.engine, {
    chainId: chain.id,
    safe,
    date,
    signer: joiner.signer(newcomer),
  })
  expect(readProofLink(link)).toEqual(await proofBy(newcomer, safe))

  const id = await proposeOwners(author, [alice, bob, newcomer, stranger])
  expect((await standingsIn(author, id)).map(({ proof }) => proof)).toEqual(['none', 'none'])
  await addProof(author.engine, { text: `Here it is:\n> ${link.replace(/.{70}/g, '$&\n> ')} added today` })
  const expected = [
    { safe, owner: newcomer, proof: 'valid', by: 'key', date, signature: readProofLink(link).signature },
    { safe, owner: stranger, proof: 'none' },
  ]
  expect(await standingsIn(author, id)).toEqual(expected)
  for (const text of [writeLink(sharedBy(author, id)), writeProposal(sharedBy(author, id), 2)]) {
    const coOwner = await setUp(chain, { safe })
    expect(await openShared(coOwner.engine, { text })).toEqual({ id, warnings: [] })
    coOwner.node.intercept = () => 'drop'
    expect(await standingsIn(coOwner, id)).toEqual(expected)
  }
  const { lines } = await inspectFiles({ link, file: writeProposal(sharedBy(author, id)) })
  expect(lines[0]).toMatchObject({ kind: 'key-proof', safe, owner: newcomer, proof: 'valid', warnings: [] })
  expect(lines[1].newOwners).toEqual([{ safe, owner: newcomer, proof: 'valid', date }, expected[1]])
  expect(lines[1].warnings).toEqual([
    expect.stringContaining('It is a delegate call'),
    `The new owner ${stranger} has given no proof of their key.`,
  ])
})

test('a proof counts for its own Safe, chain, account and day alone', async () => {
  const [world, elsewhere] = await Promise.all([setUp(chain), chain.createSafe()])
  const { engine, safe } = world
  const asked = { chainId: chain.id, safe, owner: newcomer }
  const add = (proof) => addProof(engine, { text: writeProofLink(proof), asked })
  await expect(add(await proofBy(newcomer, elsewhere))).rejects.toThrow('and not for this one')
  await expect(add(await proofBy(stranger, safe))).rejects.toThrow(`is for the account ${stranger}`)

  const id = await proposeOwners(world, [...owners, newcomer])
  for (const made of [
    await proofBy(newcomer, elsewhere),
    await proofBy(newcomer, safe, { chainId: 1 }),
    await proofBy(newcomer, safe, { date: '2020-01-01' }),
    await proofBy(stranger, safe),
  ]) {
    const relabelled = { ...made, ...asked, date }
    await expect(add(relabelled)).rejects.toThrow(`This proof is not signed by ${newcomer}`)
    const text = writeLink({ ...toShared(world.proposal(id)), context: { proofs: [relabelled] } })
    expect((await openShared(engine, { text })).warnings).toEqual([
      expect.stringContaining('A proof of a key was left out'),
    ])
  }
  expect(await standingsIn(world, id)).toEqual([{ safe, owner: newcomer, proof: 'none' }])
})

test('a proof that is cut off, or pasted as a proposal, says so', async () => {
  const { engine, safe } = await setUp(chain)
  const link = writeProofLink(await proofBy(newcomer, safe))
  await expect(addProof(engine, { text: link.slice(0, -1) })).rejects.toThrow('This proof is cut off')
  await expect(addProof(engine, { text: `${link} ${link}` })).rejects.toThrow('several proofs')
  await expect(openShared(engine, { text: link })).rejects.toThrow('and no proposal')
})

test('a bare signature is found as chats and signing tools give it, and a cut one is said to be', async () => {
  const { engine, safe } = await setUp(chain)
  const { signature, ...claim } = await proofBy(newcomer, safe)
  const add = (text: string) =>
    addProof(engine, { text, asked: { chainId: chain.id, safe, owner: newcomer } })
  for (const text of [
    `Here it is: ${signature} as agreed`,
    `> ${signature.slice(0, 70)}\r\n> ${signature.slice(70)}`,
    signature.slice(2),
    JSON.stringify({ address: newcomer, msg: proofText(claim), sig: signature }, null, 2),
  ])
    expect(await add(text)).toMatchObject({ signature })
  await expect(add(`Here it is: ${signature.slice(0, -2)}`)).rejects.toThrow('no whole signature')
})

test('a bare signature of a text that was copied last week is taken, and lowers no warning', async () => {
  const world = await setUp(chain)
  const { engine, safe } = world
  const id = await proposeOwners(world, [...owners, newcomer], 1)
  const review = () => reviewSignable(engine, { signable: world.proposal(id), depth: 'checks' })
  const { risks } = await review()
  expect(risks).toContainEqual(expect.objectContaining({ code: 'takeover', level: 'grave' }))
  const lastWeek = dateAt(Date.now() - 7 * day)
  const { signature: text } = await proofBy(newcomer, safe, { date: lastWeek })
  await addProof(engine, { text, asked: { chainId: chain.id, safe, owner: newcomer } })
  expect(await standingsIn(world, id)).toMatchObject([{ proof: 'valid', date: lastWeek }])
  expect((await review()).risks).toEqual(risks)
})

test.each(['1.1.1', '1.3.0', '1.4.1', '1.5.0'] as const)(
  'a Safe %s proves itself, and its proof lapses when it no longer accepts those signatures',
  async (version) => {
    const [world, parent] = await Promise.all([setUp(chain), setUp(chain, { version })])
    const owner = parent.safe
    await requestSafeProof(parent.engine, { chainId: chain.id, safe: world.safe, owner, date })
    const message = await parent.approve('sign')
    await expect(takeSafeProof(parent.engine, { id: message })).rejects.toThrow('no proof yet')
    await signProposal(parent.engine, { id: message, signer: parent.signer(bob) })
    const link = await takeSafeProof(parent.engine, { id: message })

    await addProof(world.engine, { text: link })
    const id = await proposeOwners(world, [...owners, owner])
    const coOwner = await setUp(chain, { safe: world.safe })
    await openShared(coOwner.engine, { text: writeLink(sharedBy(world, id)) })
    expect(await standingsIn(coOwner, id)).toEqual([
      {
        safe: world.safe,
        owner,
        proof: 'valid',
        by: 'contract',
        date,
        signature: readProofLink(link).signature,
      },
    ])
    if (version === '1.4.1') {
      expect((await inspectFiles({ link })).lines[0].proof).toBe('unconfirmed')
      expect((await inspectFiles({ link }, '--node', chain.url)).lines[0].proof).toBe('valid')
      world.node.intercept = () => 'drop'
      expect(await standingsIn(world, id)).toMatchObject([{ proof: 'unchecked' }])
    }
    await executeOutside(chain, owner, fn(owner, 'changeThreshold(uint256)', 3n))
    expect(await standingsIn(coOwner, id)).toEqual([{ safe: world.safe, owner, proof: 'void' }])
  },
)

test.each(['approve', 'sign'] as const)(
  "a parent Safe's co-owner sees the proof of its child's new owner: %s",
  async (how) => {
    const author = await setUp(chain)
    const { engine } = author
    const safe = await chain.createSafe({ owners: [author.safe, carol] })
    const child = await addSafe(engine, { chainId: chain.id, safe })
    await requestTransaction(engine, {
      safe: child.id,
      calls: [fn(safe, 'addOwnerWithThreshold(address,uint256)', newcomer, 2n)],
    })
    await askParent(engine, { id: await author.approve('keep'), parent: author.safeId, how })
    const id = await author.approve()

    const coOwner = await setUp(chain, { safe: author.safe })
    await openShared(coOwner.engine, { text: writeLink(sharedBy(author, id)) })
    expect(await standingsIn(coOwner, id)).toEqual([{ safe, owner: newcomer, proof: 'none' }])
    await addProof(engine, { text: writeProofLink(await proofBy(newcomer, safe)) })
    await openShared(coOwner.engine, { text: writeLink(sharedBy(author, id)) })
    expect(await standingsIn(coOwner, id)).toMatchObject([{ safe, owner: newcomer, proof: 'valid' }])
  },
)

test('a contract that confirms every signature proves nothing', async () => {
  const { engine, safe } = await setUp(chain)
  // Returns EIP-1271's magic value to any call.
  const owner = `0x${'8'.repeat(40)}` as const
  await chain.client.setCode({ address: owner, bytecode: '0x631626ba7e60e01b60005260206000f3' })
  const question = fn(owner, 'isValidSignature(bytes32,bytes)', zeroHash, '0x00')
  expect((await chain.client.call({ to: owner, data: question.data })).data).toMatch(/^0x1626ba7e0{56}$/)
  const text = writeProofLink({ chainId: chain.id, safe, owner, date, signature: '0x00' })
  await expect(addProof(engine, { text })).rejects.toThrow('is not signed by')
})

test.each(['none', 'gateway', 'service'])(
  'when each owner last signed is read from the chain, with the backend %s',
  async (backend) => {
    const { first: world } = await setUpTeam(chain, backend)
    const { engine, safe, safeId } = world
    const execute = async (signers: Address[], fields: any = { to: stranger, value: 1n }) => {
      const { blockNumber } = await executeOutside(chain, safe, fields, signers)
      return Number((await chain.client.getBlock({ blockNumber })).timestamp) * 1000
    }
    const early = await execute([alice, carol])
    await chain.client.increaseTime({ seconds: (100 * day) / 1000 })
    const late = await execute([alice, bob], fn(safe, 'addOwnerWithThreshold(address,uint256)', newcomer, 2n))
    await refreshSafe(engine, safeId)
    await world.propose([call(stranger, '0x', 2n)])

    const { data } = await runQuery(engine, { name: 'ledger', input: { safe: safeId, filter: 'multisig' } })
    const signings = signingsIn(engine.store.safes.get(safeId), data.items, engine.store.proposals.all())
    expect([...owners, newcomer].map(signings.of)).toMatchObject([
      { executed: { nonce: 1n, at: late }, waiting: { nonce: 2n } },
      { executed: { nonce: 1n, at: late }, waiting: undefined },
      { executed: { nonce: 0n, at: early }, waiting: undefined, joinedAt: undefined },
      { executed: undefined, waiting: undefined, joinedAt: late },
    ])
    expect([[late], [early], []].map((signs) => isSilent(signings, signs, late))).toEqual([false, true, true])
    expect(isSilent({ ...signings, unread: 1 }, [early], late)).toBe(false)
  },
)
