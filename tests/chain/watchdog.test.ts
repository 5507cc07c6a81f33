import { numberToHex, parseEther } from 'viem'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { day, minute, second } from '../../lib/core/constants'
import { briefAddress } from '../../lib/core/text'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { saveContacts } from '../../lib/wallet/contacts'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { pollChain } from '../../lib/wallet/safes/pollSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { tidyStore } from '../../lib/wallet/tidyStore'
import { undoRemoval } from '../../lib/wallet/undo/undoRemoval'
import { acknowledgeAlarms, describeAlarm } from '../../lib/wallet/watchdog/alarms'
import { patrol } from '../../lib/wallet/watchdog/patrol'
import { alice, bob, carol, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { post } from '../../sandbox/http'
import { scheduleOnFakeClock } from '../support/fakeClock'
import { asModule, disableModule, enableModule, placeGuard, takeovers } from '../support/takeovers'
import { openEngine, setUp, setUpTeam, until, useChain } from './harness'
import { addOwner, all, delegated, pay, send, usd } from './thefts/calls'

const chain = useChain()
beforeAll(() => placeGuard(chain))

const alarmsOf = async ({ engine }): Promise<any[]> => (await engine.store.alarms.list()).toReversed()

async function look(world) {
  await patrol(world.engine, [{ id: world.safeId }])
  return alarmsOf(world)
}

function schedule({ engine }) {
  const time = scheduleOnFakeClock(engine)
  onTestFinished(time.scheduler.stop)
  return time
}

const restart = async (world) => Object.assign(world, { engine: await openEngine(...world.storage) })
const told = ({ status, finding }) => ({ status, changes: finding.changes, hash: finding.transaction?.hash })
const logRequests = ({ node }) => node.calls.filter(({ method }) => method === 'eth_getLogs').length

describe('a change of control', () => {
  test('raises one alarm for each kind, with its transaction, though the keys that signed are connected', async () => {
    const world = await setUp(chain)
    const expected = []
    for (const { name, call, changes } of takeovers(chain, world.safe)) {
      const { transactionHash: hash } = await executeOutside(chain, world.safe, call)
      expected.push({ status: 'open', changes, hash })
      expect((await look(world)).map(told), name).toEqual(expected)
      await chain.client.mine({ blocks: 1 })
      expect((await look(await restart(world))).map(told), `${name}, again`).toEqual(expected)
    }
    const [first, ...others] = await alarmsOf(world)
    expect(first.finding.transaction.acts).toMatchObject([{ nonce: 0n, signers: [bob, alice] }])
    expect(others.at(-1).finding).toMatchObject({
      isUnlogged: true,
      fault: expect.stringContaining('not a Safe'),
    })
  })

  test('raises one for each when all happened unseen, even those that undo one another', async () => {
    const world = await setUp(chain)
    const expected = []
    for (const { call, changes } of takeovers(chain, world.safe)) {
      await executeOutside(chain, world.safe, all(send(carol, 1n), send(bob, 1n)))
      expected.push({
        status: 'open',
        changes,
        hash: (await executeOutside(chain, world.safe, call)).transactionHash,
      })
    }
    await chain.client.mine({ blocks: 200 })
    expect((await look(await restart(world))).map(told)).toEqual(expected)
  })

  test.each(['1.0.0', '1.1.1', '1.3.0', '1.5.0'] as const)(
    'is told in words on a Safe %s',
    async (version) => {
      const world = await setUp(chain, { version })
      await saveContacts(world.engine, {
        entries: [{ chainId: chain.id, address: stranger, name: 'Mallory' }],
      })
      await executeOutside(chain, world.safe, addOwner(world.safe, stranger, 1n))
      const alarms = await look(world)
      expect(await Promise.all(alarms.map((alarm) => describeAlarm(world.engine, alarm)))).toEqual([
        'Control changed: the owner Mallory was added and the threshold went from 2 to 1.',
      ])
    },
  )

  test('is found in a Safe that was stored before there was a watchdog', async () => {
    const world = await setUp(chain)
    await world.engine.store.checkpoints.remove(world.safeId)
    await executeOutside(chain, world.safe, enableModule(world.safe))
    expect(await look(await restart(world))).toHaveLength(1)
  })

  test('stays open across restarts, tidying and an undone removal, until it is acknowledged', async () => {
    const world = await setUp(chain)
    await executeOutside(chain, world.safe, enableModule(world.safe))
    const [{ id }] = await look(world)
    await tidyStore(world.engine)
    const removal = await removeSafe(world.engine, { id: world.safeId })
    expect(await alarmsOf(world)).toEqual([])
    await undoRemoval(world.engine, removal)
    expect((await restart(world)).engine.store.alarms.all()).toMatchObject([{ id, status: 'open' }])
    await acknowledgeAlarms(world.engine, { ids: [id] })
    await tidyStore(world.engine)
    await chain.client.mine({ blocks: 1 })
    expect(await look(await restart(world))).toMatchObject([{ id, status: 'acknowledged' }])
    expect(world.engine.store.alarms.all()).toEqual([])
  })

  test('that a reset of the chain undoes is told too', async () => {
    const world = await setUp(chain)
    const id = await chain.client.snapshot()
    await executeOutside(chain, world.safe, enableModule(world.safe))
    await look(world)
    await chain.client.revert({ id })
    expect((await look(world)).map(({ finding }) => [finding.changes[0].after, finding.isUndoing])).toEqual([
      [[stranger], undefined],
      [[], true],
    ])
  })
})

describe('what the user did in this browser', () => {
  test('is only noted, whoever executes it', async () => {
    const world = await setUp(chain)
    const call = addOwner(world.safe, stranger, 2n)
    await world.propose([call])
    await executeOutside(chain, world.safe, call)
    const id = await world.propose([enableModule(world.safe)], { nonce: 1n })
    await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
    await until(async () => (await look(world)).length === 2)
    expect((await alarmsOf(world)).map(({ status }) => status)).toEqual(['noted', 'noted'])
  })

  test('is only noted when they agreed to it through a Safe that is an owner', async () => {
    const parent = await chain.createSafe({ threshold: 1 })
    const world = await setUp(chain, { owners: [parent, bob, carol] })
    const { id: parentId } = await addSafe(world.engine, { chainId: chain.id, safe: parent })
    const call = enableModule(world.safe)
    const asked = world.call('eth_sendTransaction', [{ to: call.to, data: call.data }])
    const id = await world.approve('keep')
    await askParent(world.engine, { id, parent: parentId, how: 'sign' })
    await world.approve()
    await executeOutside(chain, world.safe, call, [bob, carol])
    expect(await look(world)).toMatchObject([{ status: 'noted' }])
    await asked
  })

  test('raises an alarm all the same when it hid the change', async () => {
    const world = await setUp(chain)
    const call = delegated(pay(chain.impostor, chain.guestbook, 0n))
    await world.propose([call])
    await executeOutside(chain, world.safe, call)
    expect(await look(world)).toMatchObject([{ status: 'open', finding: { isUnlogged: true } }])
  })

  test('does not cover for another transaction at its nonce', async () => {
    const world = await setUp(chain)
    await world.propose([addOwner(world.safe, stranger, 2n)])
    await executeOutside(chain, world.safe, addOwner(world.safe, stranger, 1n))
    expect(await look(world)).toMatchObject([{ status: 'open' }])
  })
})

describe('a module', () => {
  async function withModule(options = {}) {
    const safe = await chain.createSafe(options)
    await executeOutside(chain, safe, enableModule(safe))
    await asModule(chain, safe, pay(chain.usdc, carol, 1n))
    return setUp(chain, { safe })
  }

  test('raises one alarm for each time that it moves assets, and none for what it did before the Safe was added', async () => {
    const world = await withModule()
    await asModule(chain, world.safe, pay(chain.usdc, carol, usd(1250.5)))
    await asModule(chain, world.safe, send(carol, parseEther('3')))
    await look(world)
    await chain.client.mine({ blocks: 1 })
    const alarms = await look(await restart(world))
    const [module, payee] = [stranger, carol].map(briefAddress)
    expect(await Promise.all(alarms.map((alarm) => describeAlarm(world.engine, alarm)))).toEqual([
      `The module ${module} moved 1,250.5 USDC to ${payee}.`,
      `The module ${module} moved 3 ETH to ${payee}.`,
    ])
  })

  test('that was enabled, stole and was disabled between two looks raises three', async () => {
    const world = await setUp(chain)
    await executeOutside(chain, world.safe, enableModule(world.safe))
    await asModule(chain, world.safe, pay(chain.usdc, stranger, usd(5)))
    await asModule(chain, world.safe, disableModule(world.safe))
    expect((await look(world)).map(({ finding }) => finding.kind)).toEqual(['control', 'module', 'control'])
  })

  test('is seen once its logs come, when they are behind the state', async () => {
    const world = await withModule()
    await asModule(chain, world.safe, pay(chain.usdc, carol, usd(5)))
    world.node.intercept = ({ method }) => (method === 'eth_getLogs' ? { result: [] } : undefined)
    expect(await look(world)).toEqual([])
    world.node.intercept = undefined
    await chain.client.mine({ blocks: 20 })
    expect(await look(world)).toHaveLength(1)
  })

  test('is not lost while the node refuses logs', async () => {
    const world = await withModule()
    await asModule(chain, world.safe, pay(chain.usdc, carol, usd(5)))
    await chain.client.mine({ blocks: 100 })
    world.node.intercept = ({ method }) =>
      method === 'eth_getLogs' ? { error: { code: -32601, message: 'No' } } : undefined
    expect(await look(world)).toEqual([])
    world.node.intercept = undefined
    expect(await look(world)).toHaveLength(1)
  })
})

describe('a node that lags', () => {
  const behindAt = (block: bigint) => (call) => {
    if (call.method === 'eth_call' && call.params[1] === 'latest')
      return post(chain.url, { ...call, params: call.params.with(1, numberToHex(block)) })
    return undefined
  }

  test('raises nothing when it shows the Safe as it was, or from before it was made', async () => {
    const unborn = await chain.client.getBlockNumber()
    const safe = await chain.createSafe()
    const before = await chain.client.getBlockNumber()
    await executeOutside(chain, safe, addOwner(safe, stranger, 1n))
    const world = await setUp(chain, { safe })
    const { pass } = schedule(world)
    for (const block of [before, undefined, unborn, undefined, before]) {
      world.node.intercept = block && behindAt(block)
      await chain.client.mine({ blocks: 1 })
      await look(world)
      if (block === unborn) expect(world.engine.store.problems.get(`node:${world.safeId}`)).toBeDefined()
      await pass(40 * second)
    }
    expect(await alarmsOf(world)).toEqual([])
  })

  test("waits for late logs, so that the user's own change raises nothing", async () => {
    const world = await setUp(chain)
    const { pass } = schedule(world)
    await world.propose([enableModule(world.safe)])
    await executeOutside(chain, world.safe, enableModule(world.safe))
    world.node.intercept = ({ method }) => (method === 'eth_getLogs' ? { result: [] } : undefined)
    await pollChain(world.engine, world.safeId)
    await pass(20 * second)
    expect(await alarmsOf(world)).toEqual([])
    world.node.intercept = undefined
    await pass(6 * second)
    expect(await alarmsOf(world)).toMatchObject([{ status: 'noted' }])
  })

  test('tells a change without its transaction when no logs come, and only once', async () => {
    const world = await setUp(chain)
    const { pass } = schedule(world)
    const { blockNumber } = await executeOutside(chain, world.safe, addOwner(world.safe, stranger, 1n))
    world.node.intercept = ({ method }) =>
      method === 'eth_getLogs' ? { error: { code: -32601, message: 'No' } } : undefined
    await pollChain(world.engine, world.safeId)
    await pass(40 * second)
    const alarms = await alarmsOf(world)
    expect(alarms).toMatchObject([{ status: 'open', finding: { between: [expect.anything(), blockNumber] } }])
    world.node.intercept = undefined
    await pass(6 * minute)
    expect(await alarmsOf(world)).toEqual(alarms)
  })
})

test('a quiet Safe with no module costs no request for logs, and a later search starts where it was last quiet', async () => {
  const world = await setUp(chain)
  world.node.calls.length = 0
  await chain.client.mine({ blocks: 50 })
  await look(world)
  expect(logRequests(world)).toBe(0)
  const { blockNumber } = await executeOutside(chain, world.safe, send(carol, 1n))
  expect(await look(world)).toEqual([])
  const searches = world.node.calls.filter(({ method }) => method === 'eth_getLogs')
  expect(searches.at(-1).params[0].fromBlock).toBe(numberToHex(blockNumber))
})

test('a day without an answer raises one alarm, which ends by itself when the node is back', async () => {
  const world = await setUp(chain)
  const { shift, scheduler } = schedule(world)
  scheduler.stop()
  world.node.intercept = () => 'drop'
  shift(day - minute)
  expect(await look(world)).toEqual([])
  shift(2 * minute)
  await look(world)
  shift(day)
  expect(await look(world)).toMatchObject([{ status: 'open', finding: { kind: 'unchecked' } }])
  world.node.intercept = undefined
  await until(async () => (await look(world))[0].status === 'over')
  expect(await alarmsOf(world)).toHaveLength(1)
})

test.each(['gateway', 'service'])(
  'a proposal with a grave risk that comes through the %s raises one alarm, for the co-owner alone',
  async (backend) => {
    const { first, second: other } = await setUpTeam(chain, backend)
    const clocks = [first, other].map(schedule)
    const ids = [
      await first.propose([pay(chain.usdc, carol, usd(5))], { nonce: 0n }),
      await first.propose([enableModule(first.safe)], {
        nonce: 1n,
      }),
    ]
    await until(() => ids.every((id) => first.proposal(id).signatures[0].shared))
    for (let round = 0; round < 2; round++) {
      for (const { engine, safeId } of [first, other]) await syncQueue(engine, { id: safeId })
      for (const { pass } of clocks) await pass(3 * second)
    }
    expect(await alarmsOf(first)).toEqual([])
    expect(await alarmsOf(other)).toMatchObject([
      { status: 'open', finding: { proposal: ids[1], nonce: 1n } },
    ])
  },
)

test('a node that stays at one block for a day has checked nothing, and what it hid is told once it moves', async () => {
  const world = await setUp(chain)
  const { shift, scheduler } = schedule(world)
  scheduler.stop()
  const block = await chain.client.getBlockNumber()
  world.node.intercept = (call) => {
    if (call.method === 'hardhat_metadata') return { error: { code: -32601, message: 'Method not found' } }
    if (call.method === 'eth_call' && call.params[1] === 'latest')
      return post(chain.url, { ...call, params: call.params.with(1, numberToHex(block)) })
    return undefined
  }
  await executeOutside(chain, world.safe, enableModule(world.safe))
  shift(day - minute)
  expect(await look(world)).toEqual([])
  for (const pause of [2 * minute, day]) {
    shift(pause)
    expect(await look(world)).toMatchObject([
      { status: 'open', finding: { kind: 'unchecked', reason: expect.stringContaining(`block ${block}.`) } },
    ])
  }
  world.node.intercept = undefined
  expect(await look(world)).toMatchObject([
    { status: 'over' },
    { status: 'open', finding: { changes: [{ of: 'modules', after: [stranger] }] } },
  ])
})

test('a development node, which makes blocks only when asked, may rest for days', async () => {
  const world = await setUp(chain)
  const { shift, scheduler } = schedule(world)
  scheduler.stop()
  for (const pause of [2 * minute, day, day]) {
    shift(pause)
    expect(await look(world)).toEqual([])
  }
})
