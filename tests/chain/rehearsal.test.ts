import { encodeFunctionData, numberToHex, parseAbi, parseEther } from 'viem'
import { expect, test } from 'vitest'
import { rehearsalConnectionId } from '../../lib/domain/rehearsal'
import { readBatch } from '../../lib/formats/batch'
import { call, delegateCall } from '../../lib/safe/transactions'
import { serversOf } from '../../lib/wallet/backends/backendsOf'
import { saveContacts } from '../../lib/wallet/contacts'
import { safeOf } from '../../lib/wallet/engine'
import { lookUpAbi } from '../../lib/wallet/library/verifiedAbis'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { exportRehearsal } from '../../lib/wallet/rehearsal/exportRehearsal'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { addNetwork } from '../../lib/wallet/settings/addNetwork'
import { switchNetwork } from '../../lib/wallet/signers/readySigner'
import { connectSite } from '../../lib/wallet/sites/sites'
import { signTeamFile } from '../../lib/wallet/team/signTeamFile'
import { checkSafe } from '../../lib/wallet/watchdog/checkSafe'
import { alice, bob } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { startAnvil } from '../../workbench/chain/anvil'
import { clientAt, freePort, supplier } from '../support/developer'
import { publicNode, startNodeProxy } from '../support/nodeProxy'
import { closing, origin, setUp, until, useChain } from './harness'

const chain = useChain()
const forkId = 7357
const pay = call(supplier, '0x', parseEther('1'))
const played = (account = alice) => ({ connection: rehearsalConnectionId(forkId), account })

/** A real Safe with its wallet, and beside it the same Safe on a fork. */
async function setUpRehearsal(options = {}) {
  const world = await setUp(chain, options)
  const { engine, safe, signer: real } = world
  const port = await freePort()
  const startFork = () => closing(startAnvil(forkId, ['--fork-url', chain.url], port))
  const fork = await startFork()
  await addNetwork(
    engine,
    chainSettings(forkId, fork.url, { rehearsal: { copies: chain.id }, backend: 'auto' }),
  )
  const { id: rehearsed } = await addSafe(engine, { chainId: forkId, safe })
  await connectSite(engine, { origin, safe: rehearsed })
  world.signer = played
  const sync = () => syncSafe(engine, { id: rehearsed })
  async function propose(calls, owner = alice) {
    await requestOwn(engine, { kind: 'transaction', safe: rehearsed, calls, reply: 'id' })
    return world.approve('sign', {}, owner)
  }
  async function run(calls) {
    const id = await propose(calls)
    await executeProposals(engine, { ids: [id], signer: played(bob) })
    await until(() => sync().then(() => world.proposal(id).status.step === 'executed'))
    return id
  }
  return { ...world, world, real, rehearsed, fork, startFork, client: clientAt(fork.url), sync, propose, run }
}

test('a wallet is never asked about a rehearsal, nor its node about a real chain', async () => {
  const { engine, world, holder, real, propose } = await setUpRehearsal()
  const id = await propose([pay])
  holder.calls.length = 0
  const refusal = 'is a rehearsal network, so no wallet or device is asked'
  await expect(signProposal(engine, { id, signer: real(bob) })).rejects.toThrow(refusal)
  await expect(executeProposals(engine, { ids: [id], signer: real(bob) })).rejects.toThrow(refusal)
  await expect(switchNetwork(engine, { ...real(), chainId: forkId })).rejects.toThrow(refusal)
  expect(holder.calls).toEqual([])

  await expect(world.propose([pay])).rejects.toThrow('A rehearsal cannot act on Sandbox')
  world.signer = () => ({ connection: rehearsalConnectionId(chain.id), account: alice })
  await expect(world.approve()).rejects.toThrow('Sandbox is no rehearsal network')
})

test('a rehearsed Safe cannot go into a team file beside a real one', async () => {
  const { engine, safe, rehearsed, real } = await setUpRehearsal()
  await expect(
    signTeamFile(engine, { safes: [`${chain.id}:${safe}`, rehearsed], signer: real() }),
  ).rejects.toThrow('is a rehearsal network')
})

test('a rehearsal has no server, whatever is stored', async () => {
  const { engine } = await setUpRehearsal({ settings: { abiUrl: 'http://127.0.0.1:9' } })
  await engine.store.chains.patch(forkId, { backend: 'auto', serviceUrl: 'http://127.0.0.1:9' })
  expect(serversOf(engine, forkId)).toEqual([])
  await expect(lookUpAbi(engine, { chainId: forkId, address: chain.usdc })).rejects.toThrow('asks no server')
})

test('a node that cannot impersonate is refused as a rehearsal', async () => {
  const { engine } = await setUp(chain)
  const node = await closing(startNodeProxy((await closing(startAnvil(forkId))).url))
  node.intercept = publicNode({ perSecond: 100, mostBlocks: 100 }).intercept
  await expect(addNetwork(engine, chainSettings(forkId, node.url, { rehearsal: {} }))).rejects.toThrow(
    'needs anvil or Hardhat',
  )
})

test('a site is told the copied chain, whose names apply, and stays in the rehearsal when it asks for that one', async () => {
  const { engine, world, rehearsed, safe, sync } = await setUpRehearsal()
  const chainId = numberToHex(chain.id)
  await saveContacts(engine, { entries: [{ chainId: chain.id, address: supplier, name: 'Printer' }] })
  expect(await world.call('eth_chainId')).toBe(chainId)
  expect(await world.call('wallet_switchEthereumChain', [{ chainId }])).toBeNull()
  expect(engine.store.sites.get(origin).safe).toBe(rehearsed)

  const sending = world.call('wallet_sendCalls', [
    { version: '2.0.0', chainId, from: safe, calls: [{ to: supplier, value: '0x1' }] },
  ])
  expect((await world.reviewRequest()).headline).toContain('Printer')
  await executeProposals(engine, { ids: [await world.approve()], signer: played(bob) })
  const { id } = await sending
  await until(() => sync().then(async () => (await world.call('wallet_getCallsStatus', [id])).status === 200))
  expect(await world.call('wallet_getCallsStatus', [id])).toMatchObject({ chainId })
})

test('an owner with no key and no ether is played too', async () => {
  const { engine, client, propose } = await setUpRehearsal({ owners: [chain.usdc, supplier] })
  const id = await propose([call(bob, '0x', 5n)], chain.usdc)
  await executeProposals(engine, { ids: [id], signer: played(supplier) })
  await until(
    async () =>
      (await client.getBalance({ address: bob })) === (await chain.client.getBalance({ address: bob })) + 5n,
  )
})

test('a revert takes away the approvals that came after its snapshot, and then their proposal', async () => {
  const { engine, client, propose, proposal, sync } = await setUpRehearsal()
  const start = await client.snapshot()
  const id = await propose([pay])
  const signedOnce = await client.snapshot()
  await signProposal(engine, { id, signer: played(bob) })
  await client.revert({ id: signedOnce })
  await client.mine({ blocks: 3 })
  await sync()
  expect(proposal(id).signatures.map(({ owner }) => owner)).toEqual([alice])
  await client.revert({ id: start })
  await sync()
  expect(proposal(id)).toBeUndefined()
})

test.each(['revert', 'restart'])(
  'after a %s the same steps run again, with no alarm and nothing left over',
  async (how) => {
    const { engine, safe, rehearsed, client, fork, startFork, run, sync } = await setUpRehearsal()
    const abi = parseAbi(['function changeThreshold(uint256)'])
    const steps = [pay, call(safe, encodeFunctionData({ abi, functionName: 'changeThreshold', args: [1n] }))]
    const id = await client.snapshot()
    const first = await run(steps)
    await checkSafe(engine, rehearsed)
    if (how === 'revert') await client.revert({ id })
    else {
      fork.close()
      await until(() =>
        client.getChainId().then(
          () => false,
          () => true,
        ),
      )
      await startFork()
      // Past the old head, so that the height tells nothing.
      await client.mine({ blocks: 10 })
    }
    await sync()
    await checkSafe(engine, rehearsed)
    expect(safeOf(engine, rehearsed).state).toMatchObject({ nonce: 0n, threshold: 2 })
    expect([await engine.store.proposals.list(), await engine.store.alarms.list()]).toEqual([[], []])
    expect(await run(steps)).toBe(first)
    expect(await client.getBalance({ address: supplier })).toBe(parseEther('1'))
  },
)

test('the batch for the real Safe has every executed call in order, and no delegate call', async () => {
  const { engine, safe, rehearsed, run } = await setUpRehearsal()
  const calls = [pay, call(bob, '0x', 2n), call(alice, '0x', 3n)]
  await run(calls.slice(0, 2))
  await run(calls.slice(2))
  expect(readBatch(JSON.parse(await exportRehearsal(engine, { safe: rehearsed })))).toMatchObject({
    chainId: chain.id,
    safe,
    calls,
  })
  await run([delegateCall(supplier, '0x')])
  await expect(exportRehearsal(engine, { safe: rehearsed })).rejects.toThrow('Nonce 2 makes a delegate call')
})
