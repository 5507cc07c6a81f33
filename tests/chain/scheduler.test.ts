import { afterEach, expect, onTestFinished, test } from 'vitest'
import { day, minute, second } from '../../lib/core/constants'
import { call } from '../../lib/safe/transactions'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { editSafe } from '../../lib/wallet/safes/addSafe'
import { trackTransaction } from '../../lib/wallet/transactions/trackTransaction'
import { look, nextLookIn } from '../../lib/wallet/watch'
import { accounts, bob, carol } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { scheduleOnFakeClock } from '../support/fakeClock'
import { setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const hour = 60 * minute
const screen = {}

afterEach(() => chain.client.setAutomine(true))

async function schedule({ engine, safeId }, { notify = false } = {}) {
  await editSafe(engine, { id: safeId, notify })
  const time = scheduleOnFakeClock(engine)
  onTestFinished(time.scheduler.stop)
  return time
}

test('with notifications off and nothing awaited or watched, nothing is asked and no alarm is set', async () => {
  const world = await setUp(chain)
  await world.propose([call(to)])
  const { pass, worker } = await schedule(world)
  const before = [world.node.calls.length, world.holder.calls.length]
  await pass(11 * minute)
  expect([world.node.calls.length, world.holder.calls.length]).toEqual(before)
  expect(worker).toEqual({ alarms: [], beats: 0 })
})

test('a dapp is answered within a second of its block, and finality is then watched with no alarm', async () => {
  const world = await setUp(chain)
  const { pass, worker } = await schedule(world)
  const sending = world.call('eth_sendTransaction', [{ to, value: '0x1' }])
  const id = await world.approve()
  await chain.client.setAutomine(false)
  await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  await pass(2 * second)
  expect(worker.alarms).toEqual(['watch'])
  await chain.client.mine({ blocks: 1 })
  await pass(second)
  expect(world.proposal(id).status.step).toBe('executed')
  expect(await sending).toBe(world.proposal(id).status.hash)

  await pass(minute)
  expect([world.proposal(id).status.final, worker.alarms]).toEqual([undefined, []])
  await chain.client.mine({ blocks: 70 })
  await pass(2 * minute)
  expect(world.proposal(id).status.final).toBe(true)
  world.node.calls.length = 0
  await pass(hour)
  expect(world.node.calls).toEqual([])

  // Any change has the jobs listed again.
  await editSafe(world.engine, { id: world.safeId, name: 'Renamed' })
  await pass(2 * second)
  await until(() => world.engine.store.proposals.all().length === 0)
  expect(await world.engine.store.proposals.find(id)).toMatchObject({ status: { step: 'executed' } })
})

test('a Safe is read at once and then at its pace, once for two screens, until they stop watching', async () => {
  const world = await setUp(chain)
  const { pass, scheduler, worker } = await schedule(world)
  const screens = [{}, {}]
  await executeOutside(chain, world.safe, { to })
  for (const [index, each] of screens.entries())
    scheduler.watch(each, [{ kind: 'safe', id: String(index), safe: world.safeId, every: 15 * second }])
  await pass(0)
  expect(world.engine.store.safes.get(world.safeId).state.nonce).toBe(1n)
  world.node.calls.length = 0
  await pass(50 * second)
  // The nonce has moved, so the watchdog reads the logs once.
  const expected = [['eth_getLogs', 'eth_call', 'eth_call', 'eth_call'], 3]
  const done = () => [world.node.calls.map(({ method }) => method), worker.beats]
  expect(done()).toEqual(expected)
  for (const each of screens) scheduler.watch(each, [])
  await pass(2 * minute)
  expect(done()).toEqual(expected)
})

test("a silent wallet's accounts are read while a screen offers to sign", async () => {
  const world = await setUp(chain)
  const { pass, scheduler } = await schedule(world)
  scheduler.watch(screen, [{ kind: 'wallets', id: 'picker' }])
  await pass(second)
  world.holder.accounts = [carol]
  await pass(4 * second)
  expect(world.engine.store.connections.all()).toMatchObject([{ accounts: [carol] }])
})

test("a co-owner's proposal arrives after five minutes, or when the alarm rings", async () => {
  const { first, second: other } = await setUpTeam(chain, 'gateway')
  const { pass, scheduler, worker } = await schedule(other, { notify: true })
  const share = async (value: bigint) =>
    shareSignatures(first.engine, { id: await first.propose([call(to, '0x', value)]) })
  const known = () => other.engine.store.proposals.all().length
  await share(1n)
  await pass(4 * minute)
  expect([known(), worker.alarms]).toEqual([0, ['notifications']])
  await pass(minute + 5 * second)
  expect(known()).toBe(1)
  await share(2n)
  scheduler.ring('notifications')
  await pass(0)
  expect(known()).toBe(2)
})

test('a signature that the node could not check is delivered once it can', async () => {
  const world = await setUp(chain)
  const signing = world.call('personal_sign', ['0x1234', world.safe])
  const id = await world.approve()
  let refused = 0
  world.node.intercept = ({ method, params }) =>
    method === 'eth_call' && params[0].to ? ++refused && { result: 7 } : undefined
  await signProposal(world.engine, { id, signer: world.signer(bob) })
  await until(() => refused)
  const { pass } = await schedule(world)
  await pass(second)
  expect(world.engine.store.requests.all()).toMatchObject([{ state: { step: 'signed' } }])
  world.node.intercept = undefined
  await pass(3 * second)
  expect(await signing).toMatch(/^0x[0-9a-f]{260}$/)
})

test.each([
  ['back', -hour],
  ['forward', 2 * day],
])('a clock that is put %s neither freezes the queue nor floods the node', async (_, by) => {
  const { first, second: other } = await setUpTeam(chain, 'gateway')
  const { engine, safeId, node } = other
  const { pass, shift } = await schedule(other)
  await syncQueue(engine, { id: safeId, isPolling: true })
  await trackTransaction(engine, {
    chainId: chain.id,
    from: bob,
    hash: `0x${'1'.repeat(64)}`,
    description: '',
  })
  await shareSignatures(first.engine, { id: await first.propose([call(to)]) })
  shift(by)
  await syncQueue(engine, { id: safeId, isPolling: true })
  expect(engine.store.proposals.all()).toHaveLength(1)

  node.calls.length = 0
  await pass(minute)
  expect(node.calls.length).toBeGreaterThan(3)
  expect(node.calls.length).toBeLessThan(12)
  await look(engine)
  expect(engine.store.transactions.all()).toMatchObject([{ status: 'pending' }])
  expect(nextLookIn(engine)).toBe(12 * second)
})
