// Each Safe here needs all of its owners, one of every kind, so its contract judges every signature.
import { concatHex, encodeFunctionData, hashMessage, keccak256 } from 'viem'
import { beforeAll, describe, expect, test } from 'vitest'
import { isConfirmed, missingOwners } from '../../lib/domain/proposals'
import { inspect } from '../../lib/formats/inspect'
import { writeProposal } from '../../lib/formats/proposal'
import { hashesOf } from '../../lib/safe/hashes'
import { fromContract } from '../../lib/safe/signatures'
import { call } from '../../lib/safe/transactions'
import { admit } from '../../lib/wallet/backends/syncQueue'
import { safeOf } from '../../lib/wallet/engine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { rejectRequests } from '../../lib/wallet/requests/rejectRequests'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { look } from '../../lib/wallet/watch'
import { allVersions, artifact, published, type Version } from '../../sandbox/artifacts'
import { accounts, alice, bob, carol } from '../../sandbox/chain'
import { executeOutside, keyOf } from '../../sandbox/coOwner'
import { isValidFor, setHandler, validators } from '../support/validators'
import { setUp, until, useChain } from './harness'

const chain = useChain()
const [typedKey, textKey, approver, sender, delegated, accountKey] = accounts
const payee = accounts[7]
const parents = {} as Record<Version, `0x${string}`>
let account: `0x${string}`

beforeAll(async () => {
  for (const version of allVersions)
    parents[version] = await chain.createSafe({ version, owners: [alice], threshold: 1 })
  account = await chain.deploy((await validators()).KeyAccount, [accountKey])
  await chain.client.setCode({ address: delegated, bytecode: concatHex(['0xef0100', chain.guestbook]) })
})

/** A wallet that signs the hash as text when it is asked for typed data, as some devices do. */
async function signAsText(world, id, owner) {
  world.holder.around = ({ method }, proceed) =>
    method === 'eth_signTypedData_v4'
      ? keyOf(owner).signMessage({ message: { raw: world.proposal(id).hash } })
      : proceed()
  await signProposal(world.engine, { id, signer: world.signer(owner) }).finally(() => {
    world.holder.around = undefined
  })
}

async function signThrough(world, id, parent) {
  const { engine } = world
  const added = await addSafe(engine, { chainId: chain.id, safe: parent })
  await askParent(engine, { id, parent: added.id, how: 'sign' })
  return world.approve()
}

/** `asked` is what this version of the contract hands to an owner that is a contract. */
async function gather(world, id, version: Version, asked) {
  const { engine, safe, safeId } = world
  const { hash } = world.proposal(id)
  const approval = encodeFunctionData({
    abi: artifact('1.4.1', 'Safe').abi,
    functionName: 'approveHash',
    args: [hash],
  })
  if (version !== '1.0.0') await signAsText(world, id, textKey)
  await signProposal(engine, { id, signer: world.signer(delegated) })
  await chain.send(safe, approval, 0n, approver)
  const inner = await keyOf(accountKey).sign({ hash: version === '1.5.0' ? asked : keccak256(asked) })
  const text = writeProposal({ ...world.proposal(id), signatures: [fromContract(account, inner).data] })
  expect((await openShared(engine, { text })).warnings).toEqual([])
  for (const parent of allVersions) {
    // 1.5.0 asks only in the hash form and answers only that. Before 1.3.0 a Safe with no handler has only the other.
    if (version === '1.5.0' ? parent >= '1.3.0' : parent !== '1.5.0')
      await signThrough(world, id, parents[parent])
    else {
      await expect(signThrough(world, id, parents[parent])).rejects.toThrow('Approve on the chain instead')
      await executeOutside(chain, parents[parent], { to: safe, data: approval }, [alice])
    }
  }
  await syncSafe(engine, { id: safeId })
}

describe.each(allVersions)('Safe %s', (version) => {
  async function withEveryOwner() {
    const keys = [typedKey, ...(version === '1.0.0' ? [] : [textKey]), approver, sender, delegated]
    const owners = [...keys, account, ...Object.values(parents)]
    return setUp(chain, { version, owners, threshold: owners.length, held: keys })
  }

  test('executes a transaction that every kind of owner has signed', async () => {
    const world = await withEveryOwner()
    const before = await chain.client.getBalance({ address: payee })
    const id = await world.propose([call(payee, '0x', 7n)], { safeTxGas: 50_000n })
    const { hash, preimage } = hashesOf(world.proposal(id))
    await gather(world, id, version, version === '1.5.0' ? hash : preimage)
    await executeProposals(world.engine, { ids: [id], signer: world.signer(sender) })
    await until(async () => (await look(world.engine), world.proposal(id).status.step === 'executed'))
    expect(await chain.client.getBalance({ address: payee })).toBe(before + 7n)
  })

  // It has no fallback handler, and its refusal is tested below.
  if (version === '1.0.0') return

  test('gives a dapp a valid signature from every kind of owner', async () => {
    const world = await withEveryOwner()
    if (version < '1.3') {
      expect((await world.call('personal_sign', ['early', world.safe])).code).toBe(4200)
      const slot = '0x6c9a6c4a39284e37ed1cf53d337577d14212a4870fb976a4366c693b939918d5'
      const value =
        `0x${published('1.3.0', 'CompatibilityFallbackHandler').address.slice(2).padStart(64, '0')}` as const
      await chain.client.setStorageAt({ address: world.safe, index: slot, value })
      await syncSafe(world.engine, { id: world.safeId })
    }
    const digest = hashMessage(version)
    const signing = world.call('personal_sign', [version, world.safe])
    const id = await world.approve()
    const { hash, preimage } = hashesOf(world.proposal(id))
    await gather(world, id, version, { '1.5.0': hash, '1.4.1': preimage }[version] ?? digest)
    await signProposal(world.engine, { id, signer: world.signer(sender) })
    expect(await isValidFor(chain, world.safe, digest, await signing)).toBe(true)
  })
})

test("a parent signs what the child's handler asks, and is warned when that also speaks for the parent", async () => {
  const parent = parents['1.4.1']
  for (const [handler, risks] of [
    ['1.3.0', ['signs-for-both']],
    ['1.4.1', []],
  ] as const) {
    const safe = await chain.createSafe({ version: '1.3.0', owners: [alice, bob, parent] })
    await setHandler(chain, safe, published(handler, 'CompatibilityFallbackHandler').address)
    const world = await setUp(chain, { safe })
    const signing = world.call('personal_sign', ['hi', safe])
    const child = await world.approve()
    await askParent(world.engine, {
      id: child,
      parent: (await addSafe(world.engine, { chainId: chain.id, safe: parent })).id,
      how: 'sign',
    })
    expect((await world.reviewRequest()).risks.map(({ code }) => code)).toEqual(risks)
    await rejectRequests(world.engine, { ids: [(await world.nextRequest()).id] })
    await signThrough(world, child, parent)
    expect(await isValidFor(chain, safe, hashMessage('hi'), await signing)).toBe(true)
  }
})

test('Safe 1.0.0 signs no message, and its eth_sign signatures count from no source', async () => {
  const world = await setUp(chain, { version: '1.0.0' })
  const { engine, safe, safeId } = world
  expect((await world.call('personal_sign', ['hi', safe])).code).toBe(4200)
  const id = await world.propose([call(payee, '0x', 1n)], { safeTxGas: 50_000n })
  const { hash, payload, signatures } = world.proposal(id)
  const signed = await keyOf(bob).signMessage({ message: { raw: hash } })
  const data = `${signed.slice(0, -2)}${(Number(`0x${signed.slice(-2)}`) + 4).toString(16)}` as `0x${string}`
  const text = writeProposal({ ...world.proposal(id), signatures: [data] })

  await expect(signAsText(world, id, bob)).rejects.toThrow('Safe 1.0.0 does not accept')
  expect((await openShared(engine, { text })).warnings).toEqual([
    expect.stringContaining('Safe 1.0.0 does not accept'),
  ])
  await admit(engine, safeOf(engine, safeId), {
    claimedHash: hash,
    payload,
    signatures: [{ owner: bob, data }],
  } as any)
  expect(world.proposal(id).signatures).toEqual(signatures)
  expect(await inspect(Buffer.from(text))).toMatchObject({ signers: [] })

  await engine.store.proposals.patch(id, { signatures: [...signatures, { owner: bob, data, shared: false }] })
  const { state } = safeOf(engine, safeId)
  expect([isConfirmed(world.proposal(id), state), missingOwners(world.proposal(id), state)]).toEqual([
    false,
    [bob, carol],
  ])
  await signProposal(engine, { id, signer: world.signer(bob) })
  await executeProposals(engine, { ids: [id], signer: world.signer(carol) })
  expect(await until(() => chain.readSafe(safe, 'nonce'))).toBe(1n)
})
