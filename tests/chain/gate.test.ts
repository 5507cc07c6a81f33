// The worker's commands, as the screens call them.
import { maxUint160, maxUint256 } from 'viem'
import { expect, test } from 'vitest'
import { writeProposal } from '../../lib/formats/proposal'
import { permit2 } from '../../lib/safe/tokens'
import { call, toTransaction } from '../../lib/safe/transactions'
import { saveContacts } from '../../lib/wallet/contacts'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { combineBasket, setAside } from '../../lib/wallet/requests/basket'
import { rejectOpenRequests } from '../../lib/wallet/requests/rejectRequests'
import { executeReviewed, findObjections, proposeReviewed, signReviewed } from '../../lib/wallet/review/gate'
import { addSafe, editSafe } from '../../lib/wallet/safes/addSafe'
import { createPlan, reviewStep } from '../../lib/wallet/treasury/plans'
import { accounts, alice, bob, stranger } from '../../sandbox/chain'
import { approve, fn, pay } from '../support/calls'
import { protocols } from '../support/protocols'
import { setUp, until, useChain } from './harness'

const chain = useChain()
const refused = { kind: 'not-accepted' }
const addModule = (safe, module = stranger) => fn(safe, 'enableModule(address)', module)
const acceptancesOf = (objections) =>
  objections.flatMap(({ proposal, risks }) => risks.map(({ code, subject }) => ({ proposal, code, subject })))

const sign = (world, { request, signable }, accepted?) =>
  proposeReviewed(world.engine, {
    request,
    signable,
    accepted,
    action: { kind: 'sign', signer: world.signer() },
  })

test('no request is signed past a grave risk: from a dapp, the basket, a plan or a parent', async () => {
  const parent = await chain.createSafe()
  const world = await setUp(chain, { owners: [alice, bob, parent] })
  const { engine, safe, safeId } = world
  const fromDapp = () =>
    void world.call('eth_sendTransaction', [{ from: safe, to: safe, data: addModule(safe).data }])
  const parentId = (await addSafe(engine, { chainId: chain.id, safe: parent })).id
  const throughParent = (how) => async () =>
    askParent(engine, { id: await world.propose([addModule(safe)]), parent: parentId, how })
  const routes = {
    dapp: fromDapp,
    async basket() {
      fromDapp()
      await setAside(engine, { id: (await world.nextRequest()).id })
      await combineBasket(engine, { safe: safeId })
    },
    async plan() {
      const id = await createPlan(engine, {
        title: 'Plan',
        steps: [{ safe: safeId, calls: [addModule(safe)] }],
      })
      await reviewStep(engine, { id, index: 0 })
    },
    "a parent's signature": throughParent('sign'),
    "a parent's approval": throughParent('approve'),
  }
  for (const [name, open] of Object.entries(routes)) {
    await open()
    const draft = await world.reviewRequest()
    const before = engine.store.proposals.all().length
    await expect(sign(world, draft), name).rejects.toMatchObject(refused)
    expect(engine.store.proposals.all(), name).toHaveLength(before)
    await rejectOpenRequests(engine, {})
  }
})

test('a risk is accepted for one proposal by its code and subject, and "Execute all" needs each', async () => {
  const world = await setUp(chain)
  const { engine, safe } = world
  const ids = [
    await world.propose([call(accounts[5], '0x', 1n)]),
    await world.propose([addModule(safe), addModule(safe, accounts[6])]),
    await world.propose([fn(safe, 'setFallbackHandler(address)', stranger)]),
  ]
  const signer = world.signer(bob)
  const accepted = acceptancesOf(await findObjections(engine, { ids }))
  expect(accepted.map(({ code }) => code)).toEqual(['module', 'module', 'handler'])

  const elsewhere = accepted.map((each) => ({ ...each, proposal: ids[0] }))
  for (const some of [undefined, accepted.slice(1), elsewhere])
    await expect(signReviewed(engine, { id: ids[1], signer, accepted: some })).rejects.toMatchObject(refused)
  // A new name changes the wording, and nothing that was accepted.
  await saveContacts(engine, { entries: [{ chainId: chain.id, address: stranger, name: 'Zed' }] })
  for (const id of ids) await signReviewed(engine, { id, signer, accepted })

  await expect(
    executeReviewed(engine, { ids, signer, accepted: accepted.slice(0, 2) }),
  ).rejects.toMatchObject(refused)
  expect(await chain.readSafe(safe, 'nonce')).toBe(0n)
  await executeReviewed(engine, { ids, signer, accepted })
  await until(async () => (await chain.readSafe(safe, 'nonce')) === 3n)
})

test('a risk that arises after the review stops the signature', async () => {
  const world = await setUp(chain)
  const add = (owner) => fn(world.safe, 'addOwnerWithThreshold(address,uint256)', owner, 2n)
  const second = await world.propose([add(accounts[8])], { nonce: 1n })
  expect(await findObjections(world.engine, { ids: [second] })).toEqual([])
  await world.propose([add(accounts[7])])
  await expect(signReviewed(world.engine, { id: second, signer: world.signer(bob) })).rejects.toThrow(
    'New owners could act alone',
  )
  // The use case beneath the gate is what programs were written against.
  await signProposal(world.engine, { id: second, signer: world.signer(bob) })
})

test('the worker signs only what was asked, but for a nonce, gas and a smaller approval', async () => {
  const world = await setUp(chain)
  const calls = [approve(chain.usdc, chain.exchange, maxUint256), pay(chain.usdc, bob, 5n)]
  await requestTransaction(world.engine, { safe: world.safeId, calls })
  const draft: any = await world.reviewRequest({ nonce: '3', limits: { 0: '12.5' } })
  const { transaction } = draft.signable.payload
  const changes = [
    { data: transaction.data.replace(bob.slice(2).toLowerCase(), stranger.slice(2).toLowerCase()) },
    {
      data: transaction.data.replace(
        chain.exchange.slice(2).toLowerCase(),
        chain.guestbook.slice(2).toLowerCase(),
      ),
    },
    { data: `${transaction.data}00` },
    { value: 1n },
    { to: chain.impostor },
    { operation: 0 },
    { gasPrice: 1n },
    { refundReceiver: stranger },
  ]
  for (const change of changes) {
    const payload = { kind: 'transaction', transaction: { ...transaction, ...change } }
    await expect(sign(world, { ...draft, signable: { ...draft.signable, payload } })).rejects.toThrow(
      'not what was asked for',
    )
  }
  await expect(
    setAside(world.engine, { id: draft.request, calls: [calls[0], pay(chain.usdc, bob, 6n)] }),
  ).rejects.toThrow('not the calls')
  expect(draft.calls[0].text).toMatch(/spend 12.5 USDC$/)
  expect(world.proposal(await sign(world, draft)).payload.transaction.nonce).toBe(3n)
})

test('an approval beyond the supply can be limited too, and a limit that does not fit is refused in words', async () => {
  const world = await setUp(chain)
  const calls = [
    fn(permit2, 'approve(address,address,uint160,uint48)', chain.usdc, chain.exchange, maxUint160, 0),
    approve(chain.usdc, chain.exchange, 10n ** 30n),
    approve(chain.usdc, chain.exchange, 10n ** 9n),
  ]
  await requestTransaction(world.engine, { safe: world.safeId, calls })
  const { limits, obstacle } = await world.reviewRequest({ limits: { 0: '9'.repeat(43) } })
  expect(limits.map(({ index }) => index)).toEqual([0, 1])
  expect(obstacle).toContain('more than the site asked for')
})

test('a Safe that a file brought is not known until the user names it', async () => {
  const world = await setUp(chain)
  const safe = await chain.createSafe({ owners: [alice, stranger], threshold: 1 })
  const payload = { kind: 'transaction', transaction: toTransaction(call(bob), 0n) } as const
  await openShared(world.engine, {
    text: writeProposal({ chainId: chain.id, safe, safeVersion: '1.4.1', payload, signatures: [] }),
  })
  await requestTransaction(world.engine, {
    safe: world.safeId,
    calls: [fn(chain.guestbook, 'transferOwnership(address)', safe)],
  })
  const level = async () =>
    (await world.reviewRequest()).risks.find(({ code }) => code === 'control-given')?.level
  expect(await level()).toBe('grave')
  await editSafe(world.engine, { id: `${chain.id}:${safe}`, name: 'Operations' })
  expect(await level()).toBe('caution')
})

test("neither a queued decoy nor a node's outage takes a grave risk away", async () => {
  const world = await setUp(chain)
  const { engine, safe } = world
  const held = await chain.tokenBalance(chain.usdc, safe)
  const drainer = await chain.deploy((await protocols()).Trickster, [chain.usdc, chain.dai, stranger])
  const theft = [approve(chain.usdc, drainer, held), fn(drainer, 'stake(uint256)', held)]
  const ids = [await world.propose([pay(chain.usdc, bob, held)]), await world.propose(theft)]
  const codesOf = async () =>
    (await findObjections(engine, { ids })).map(({ risks }) => [...new Set(risks.map(({ code }) => code))])
  expect(await codesOf()).toEqual([['unnamed-key']])

  const honest = await setUp(chain)
  const run = [
    await honest.propose([call(bob, '0x', 1n)]),
    await honest.propose([fn(chain.guestbook, 'sign(string)', 'hi')]),
  ]
  const stolen = await honest.propose(theft)
  await findObjections(honest.engine, { ids: [stolen] })
  honest.node.intercept = ({ method, params }) =>
    method === 'eth_simulateV1' || (method === 'eth_call' && params[2])
      ? { error: { code: -32601, message: 'Not here' } }
      : undefined
  await expect(signReviewed(honest.engine, { id: stolen, signer: honest.signer(bob) })).rejects.toMatchObject(
    refused,
  )
  await expect(executeReviewed(honest.engine, { ids: run, signer: honest.signer(bob) })).rejects.toThrow(
    'Not simulated',
  )
})
