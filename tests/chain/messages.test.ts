import { setTimeout as sleep } from 'node:timers/promises'
import { encodeFunctionData, hashMessage } from 'viem'
import { expect, test } from 'vitest'
import { handleAppMessage } from '../../lib/apps/handleAppMessage'
import { randomId } from '../../lib/core/ids'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { releaseRequest } from '../../lib/wallet/requests/basket'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { closeFrame } from '../../lib/wallet/sites/closeFrame'
import { disconnectSite } from '../../lib/wallet/sites/disconnectSite'
import { connectSite, editSite } from '../../lib/wallet/sites/sites'
import { look } from '../../lib/wallet/watch'
import { artifact } from '../../sandbox/artifacts'
import { accounts, bob, carol } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { isValidFor, setHandler, validators } from '../support/validators'
import { openEngine, origin, setUp, until, useChain } from './harness'

const chain = useChain()
const appOrigin = 'https://app.test'

const fromApp = (world, method, params): Promise<any> =>
  handleAppMessage(world.engine, {
    id: randomId(),
    origin: appOrigin,
    safe: world.safeId,
    method,
    params: JSON.stringify(params),
  }).catch(({ code, message }) => ({ code, message }))
const cosign = (world, id, owner = bob) => signProposal(world.engine, { id, signer: world.signer(owner) })
const soon = (answer) => Promise.race([answer, sleep(400, 'no answer')])

async function execute(world, id) {
  await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  await until(async () => (await look(world.engine), world.proposal(id).status.step === 'executed'))
}

async function withHandler(handler) {
  const safe = await chain.createSafe()
  await setHandler(chain, safe, handler)
  return setUp(chain, { safe })
}

test('a handler with no isValidSignature is found before any owner signs', async () => {
  for (const handler of [await chain.deploy(artifact('1.4.1', 'TokenCallbackHandler')), accounts[8]]) {
    const world = await withHandler(handler)
    const answers = [
      await soon(world.call('personal_sign', ['hi', world.safe])),
      await soon(fromApp(world, 'signMessage', { message: 'hi' })),
    ]
    expect([answers, world.engine.store.requests.all()]).toMatchObject([[{ code: 4200 }, { code: 4200 }], []])
  }
})

test("a handler that Shards does not know signs, if the Safe's isValidSignature accepts", async () => {
  const world = await withHandler(await chain.deploy(artifact('1.4.1', 'CompatibilityFallbackHandler')))
  const signing = world.call('personal_sign', ['hi', world.safe])
  await cosign(world, await world.approve())
  expect(await isValidFor(chain, world.safe, hashMessage('hi'), await signing)).toBe(true)
})

test('a signature that the Safe refuses leaves by no route', async () => {
  const world = await withHandler(await chain.deploy((await validators()).Naysayer))
  const refusal = { code: -32003, message: expect.stringContaining('refuses the signature: not today') }
  for (const ask of [
    () => world.call('personal_sign', ['dapp', world.safe]),
    () => fromApp(world, 'signMessage', { message: 'app' }),
  ]) {
    const signing = ask()
    const id = await world.approve()
    await cosign(world, id)
    expect([
      await signing,
      await fromApp(world, 'getOffChainSignature', world.proposal(id).hash),
    ]).toMatchObject([refusal, refusal])
  }
  await editSite(world.engine, { origin, signOnChain: true })
  const signing = world.call('personal_sign', ['on chain', world.safe], origin, 'on chain')
  const id = await world.approve()
  await releaseRequest(world.engine, { id: 'on chain' })
  await execute(world, id)
  expect(await signing).toMatchObject(refusal)
})

test('while the node cannot ask the Safe, the site is neither refused nor answered', async () => {
  const world = await setUp(chain)
  const signing = world.call('personal_sign', ['hi', world.safe])
  const id = await world.approve()
  const failing =
    (reply) =>
    ({ method, params }) =>
      method === 'eth_call' && params[0].to === world.safe ? reply : undefined
  world.node.intercept = failing('drop')
  await cosign(world, id)
  for (const reply of ['drop', { error: { code: -32000, message: 'header not found' } }, { result: null }]) {
    world.node.intercept = failing(reply)
    await look(world.engine)
    expect([
      await fromApp(world, 'getOffChainSignature', world.proposal(id).hash),
      await soon(signing),
    ]).toEqual(['', 'no answer'])
  }
  world.node.intercept = undefined
  await look(world.engine)
  expect(await isValidFor(chain, world.safe, hashMessage('hi'), await signing)).toBe(true)
  expect(await fromApp(world, 'getOffChainSignature', world.proposal(id).hash)).toBe(await signing)
})

test('a threshold that rose unseen makes the site wait for one more owner', async () => {
  const world = await setUp(chain)
  const signing = world.call('personal_sign', ['hi', world.safe])
  const id = await world.approve()
  const held = world.holder.hold('eth_signTypedData_v4')
  const second = cosign(world, id)
  await held.arrived
  const data = encodeFunctionData({
    abi: artifact('1.4.1', 'Safe').abi,
    functionName: 'changeThreshold',
    args: [3n],
  })
  await executeOutside(chain, world.safe, { to: world.safe, data })
  held.release()
  await second
  expect(await soon(signing)).toBe('no answer')
  await cosign(world, id, carol)
  expect(await isValidFor(chain, world.safe, hashMessage('hi'), await signing)).toBe(true)
})

test.each([
  ['the user', (world) => disconnectSite(world.engine, { origin })],
  ['its own call', (world) => world.call('wallet_revokePermissions', [{ eth_accounts: {} }])],
])('a site that %s disconnects gets 4100, also when it asks again after a restart', async (_, disconnect) => {
  const world = await setUp(chain)
  const sign = (id) => world.call('personal_sign', [id, world.safe], origin, id)
  const finished = sign('finished')
  await cosign(world, await world.approve())
  await finished
  const waiting = sign('waiting')
  const id = await world.approve()
  await editSite(world.engine, { origin, signOnChain: true })
  const onChain = sign('on chain')
  await world.approve()
  await disconnect(world)
  await cosign(world, id)
  expect([await waiting, await soon(onChain)]).toMatchObject([{ code: 4100 }, { code: 4100 }])
  expect(world.proposal(id).signatures).toHaveLength(2)

  world.engine = await openEngine(...world.storage)
  await connectSite(world.engine, { origin, safe: world.safeId })
  expect(await Promise.all(['finished', 'waiting', 'on chain'].map(sign))).toMatchObject(
    Array(3).fill({ code: 4100 }),
  )
})

test('a disconnected site still learns what became of a payment that was signed', async () => {
  const world = await setUp(chain)
  const pay = () => world.call('eth_sendTransaction', [{ to: accounts[5] }], origin, 'payment')
  const send = () =>
    world.call('wallet_sendCalls', [{ chainId: chain.id, calls: [{ to: accounts[5] }] }], origin, 'calls')
  const paying = pay()
  const id = await world.approve()
  const [sent] = await Promise.all([send(), world.approve()])
  await disconnectSite(world.engine, { origin })
  const again = pay()
  await execute(world, id)
  const { hash } = world.proposal(id).status
  expect([await paying, await again, await send()]).toEqual([hash, hash, sent])
})

test('removing a Safe withholds its signatures, and calls no signed payment rejected', async () => {
  const world = await setUp(chain)
  const [signing] = [world.call('personal_sign', ['hi', world.safe]), await world.approve()]
  const [signed] = [world.call('eth_sendTransaction', [{ to: accounts[5] }]), await world.approve()]
  const [unsigned] = [world.call('eth_sendTransaction', [{ to: accounts[6] }]), await world.nextRequest()]
  await removeSafe(world.engine, { id: world.safeId })
  expect(await Promise.all([signing, signed, unsigned])).toMatchObject([
    { code: 4100 },
    { code: 4900, message: expect.stringContaining('may still be executed') },
    { code: 4001 },
  ])
})

test('an app gets no signature once its last frame has gone', async () => {
  const world = await setUp(chain)
  for (const id of [1, 2])
    await world.engine.store.appFrames.put({ id, origin: appOrigin, safe: world.safeId })
  const signing = fromApp(world, 'signMessage', { message: 'hi' })
  const id = await world.approve()
  await closeFrame(world.engine, { tabId: 1 })
  expect(await soon(signing)).toBe('no answer')
  await closeFrame(world.engine, { tabId: 2 })
  await cosign(world, id)
  expect((await signing).code).toBe(4100)
})
