// A payment is made once, and nobody is told that it was not when it may have been.
import { encodeFunctionData, keccak256, numberToHex } from 'viem'
import { afterEach, describe, expect, test } from 'vitest'
import { day } from '../../lib/core/constants'
import { draftSignable } from '../../lib/domain/draftSignable'
import { recommendedNonce, taskFor } from '../../lib/domain/proposals'
import { call } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { cancelActivity } from '../../lib/wallet/proposals/activities'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { estimateSafeTxGas } from '../../lib/wallet/proposals/estimateSafeTxGas'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { propose } from '../../lib/wallet/proposals/propose'
import { reopenProposal } from '../../lib/wallet/proposals/reopenProposal'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { combineBasket, setAside } from '../../lib/wallet/requests/basket'
import { rejectOpenRequests, rejectRequests } from '../../lib/wallet/requests/rejectRequests'
import { resume } from '../../lib/wallet/resume'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { connectSite } from '../../lib/wallet/sites/sites'
import { createPlan } from '../../lib/wallet/treasury/plans'
import { look } from '../../lib/wallet/watch'
import { published } from '../../sandbox/artifacts'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { post } from '../../sandbox/http'
import { refusal } from '../../sandbox/keyHolder'
import { speakAsClef } from '../support/clef'
import { memoryArea } from '../support/memoryArea'
import { oddToken } from '../support/oddTokens'
import { openEngine, origin, setUp, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const pay = (world) => world.call('eth_sendTransaction', [{ to, value: '0x1' }])
const only = ({ engine }, table) => engine.store[table].all()[0]
const outcome = (world, answer) =>
  until(async () => (await look(world.engine), Promise.race([answer, undefined])))
const onSend = ({ holder }, behave) => {
  holder.around = (asked, proceed) =>
    asked.method === 'eth_sendTransaction' ? behave(proceed, asked) : proceed()
}

/** Presses Execute, and returns once the wallet has the transaction. Its user can then confirm or refuse. */
async function executeUntilPrompt(world, execute = () => world.approve('execute')) {
  let prompt: { confirm(): void; refuse(): void }
  onSend(
    world,
    (proceed) =>
      new Promise((resolve, reject) => {
        prompt = { confirm: () => resolve(proceed()), refuse: () => reject(refusal(4001, 'User rejected')) }
      }),
  )
  execute().catch(() => {})
  return until(() => prompt)
}

async function signedTwice(world, calls, changes = {}) {
  const id = await world.propose(calls, changes)
  await signProposal(world.engine, { id, signer: world.signer(bob) })
  return id
}

afterEach(() => chain.client.setAutomine(true))

describe('at threshold 1', () => {
  test.each([
    [-32603, 'Internal JSON-RPC error.'],
    [-32000, 'already known'],
  ])(
    'a wallet that sends and then answers %i leaves the site waiting for the real hash',
    async (code, text) => {
      const world = await setUp(chain, { threshold: 1 })
      let hash: string
      onSend(world, async (proceed) => {
        hash = await proceed()
        throw refusal(code, text)
      })
      const answer = pay(world)
      await expect(world.approve('execute')).rejects.toThrow(text)
      expect(only(world, 'requests').state.step).toBe('signed')
      await rejectOpenRequests(world.engine, {})
      expect(await outcome(world, answer)).toBe(hash)
    },
  )

  test('"insufficient funds" is a refusal, and the request returns to its review', async () => {
    const world = await setUp(chain, { threshold: 1 })
    onSend(world, () => Promise.reject(refusal(-32000, 'insufficient funds for gas * price + value')))
    pay(world)
    await expect(world.approve('execute')).rejects.toThrow('insufficient funds')
    expect([only(world, 'requests').state.step, only(world, 'proposals')]).toEqual(['review', undefined])
  })

  test.each(['its hash', 'no hash'])(
    'the user cannot deny a transaction that the node holds, with %s from the wallet',
    async (given) => {
      const world = await setUp(chain, { threshold: 1 })
      await chain.client.setAutomine(false)
      if (given === 'no hash')
        onSend(world, (proceed) => proceed().then(() => Promise.reject(refusal(-32603, 'Oops'))))
      const answer = pay(world)
      await world.approve('execute').catch(() => {})
      await expect(reopenProposal(world.engine, { id: only(world, 'proposals').id })).rejects.toThrow(
        'The node has',
      )
      await chain.client.mine({ blocks: 1 })
      expect(await outcome(world, answer)).toMatch(/^0x/)
    },
  )

  test('one that nobody has keeps its nonce, and discarding it is not called a rejection', async () => {
    const world = await setUp(chain, { threshold: 1 })
    onSend(world, () => Promise.reject(refusal(-32603, 'Oops')))
    const answer = pay(world)
    await world.approve('execute').catch(() => {})
    const { id } = only(world, 'proposals')
    await reopenProposal(world.engine, { id })
    expect([world.proposal(id).status.step, only(world, 'requests').state.step]).toEqual(['open', 'signed'])
    await discardProposal(world.engine, { id })
    expect(await answer).toMatchObject({
      code: 4900,
      message: expect.stringContaining('may still be executed'),
    })
  })

  test.each(['confirm', 'refuse'])(
    'after the window has closed, the site learns that the user chose to %s',
    async (choice) => {
      const world = await setUp(chain, { threshold: 1 })
      const answer = pay(world)
      const prompt = await executeUntilPrompt(world)
      await rejectOpenRequests(world.engine, {})
      expect(only(world, 'requests').state.step).toBe('signing')
      prompt[choice]()
      if (choice === 'confirm') return expect(await outcome(world, answer)).toMatch(/^0x/)
      expect([(await answer).code, only(world, 'proposals')]).toEqual([4001, undefined])
    },
  )

  test('a payment whose nonce another owner takes still runs, and is not called replaced', async () => {
    const world = await setUp(chain, { threshold: 1 })
    const answer = pay(world)
    const prompt = await executeUntilPrompt(world)
    await executeOutside(chain, world.safe, { to: bob }, [bob])
    await look(world.engine)
    const before = await chain.client.getBalance({ address: to })
    prompt.confirm()
    expect(await outcome(world, answer)).toMatch(/^0x/)
    expect(await chain.client.getBalance({ address: to })).toBe(before + 1n)
  })

  test('after Cancel and a refusal, the request is back in its review', async () => {
    const world = await setUp(chain, { threshold: 1 })
    pay(world)
    const prompt = await executeUntilPrompt(world)
    await cancelActivity(world.engine, { id: only(world, 'proposals').id })
    prompt.refuse()
    expect(await world.nextRequest()).toMatchObject({ asker: { origin } })
    expect(only(world, 'proposals')).toBeUndefined()
  })

  test.each(['confirm', 'refuse'])(
    'a request taken out of a basket that the wallet holds waits for its user to %s',
    async (choice) => {
      const world = await setUp(chain, { threshold: 1 })
      const answer = pay(world)
      const { id } = await world.nextRequest()
      await setAside(world.engine, { id })
      await combineBasket(world.engine, { safe: world.safeId })
      const prompt = await executeUntilPrompt(world)
      await rejectRequests(world.engine, { ids: [id] })
      prompt[choice]()
      const told = await outcome(world, answer)
      expect(choice === 'confirm' ? told.slice(0, 2) : told.code).toBe(choice === 'confirm' ? '0x' : 4001)
    },
  )

  test('removing the Safe while the wallet holds a payment is not called a rejection', async () => {
    const world = await setUp(chain, { threshold: 1 })
    const answer = pay(world)
    await executeUntilPrompt(world)
    await removeSafe(world.engine, { id: world.safeId })
    expect((await answer).code).toBe(4900)
  })
})

describe('a wallet that only signs', () => {
  async function withClef() {
    const world = await setUp(chain, { threshold: 1 })
    speakAsClef(world.holder)
    await connectWallet(world.engine, { wallet: 'rpc', url: world.holder.url })
    return world
  }

  test('has its hash stored before the broadcast, and a new worker follows that', async () => {
    const world = await withClef()
    let stored: any
    world.node.intercept = async (asked) => {
      if (asked.method !== 'eth_sendRawTransaction') return undefined
      stored = { items: structuredClone(world.storage[0].items), hash: keccak256(asked.params[0]) }
      return undefined
    }
    pay(world)
    const id = await world.approve('execute')
    const engine = await openEngine(memoryArea(stored.items), world.storage[1])
    await resume(engine)
    await until(async () => (await look(engine), engine.store.proposals.get(id).status.step === 'executed'))
    expect(engine.store.transactions.all()).toMatchObject([{ hash: stored.hash }])
  })

  test('is not told of a failure when the node says "already known"', async () => {
    const world = await withClef()
    world.node.intercept = async (asked) =>
      (asked.method === 'eth_sendRawTransaction' &&
        (await post(chain.url, asked), { error: { code: -32000, message: 'already known' } })) ||
      undefined
    pay(world)
    expect(world.proposal(await world.approve('execute')).status.step).toBe('sent')
  })
})

describe('one payment answers one asker:', () => {
  test('a second request cannot take the same nonce', async () => {
    const world = await setUp(chain)
    pay(world)
    await world.approve()
    pay(world)
    await expect(world.approve('sign', { nonce: 0n }, bob)).rejects.toThrow('choose another nonce')
  })

  test('a repeated message is not given out until the wallet has answered', async () => {
    const world = await setUp(chain, { threshold: 1 })
    const ask = () => world.call('personal_sign', ['0x6869', world.safe])
    const [signature] = await Promise.all([ask(), world.approve()])
    const again = ask()
    const { id, ask: asked } = (await world.nextRequest()) as any
    world.holder.around = ({ method }, proceed) =>
      method === 'eth_signTypedData_v4' ? Promise.reject(refusal(4001, 'User rejected')) : proceed()
    await expect(world.approve('sign', {}, bob)).rejects.toThrow()
    expect(world.engine.store.requests.get(id).state.step).toBe('review')
    const signable = draftSignable(safeOf(world.engine, world.safeId), asked, { nonce: 0n })
    await propose(world.engine, { request: id, signable, action: { kind: 'keep' } })
    expect(await again).toBe(signature)
  })

  test("the user's own draft has one live copy, also when it is edited", async () => {
    const { engine, safeId: safe } = await setUp(chain)
    const calls = [call(to, '0x', 1n)]
    const [first, twin] = await Promise.all([0, 1].map(() => requestTransaction(engine, { safe, calls })))
    expect(twin).toBe(first)
    const edited = await requestTransaction(engine, { safe, calls: [call(to, '0x', 2n)], replaces: first })
    expect([first, edited].map((id) => engine.store.requests.get(id).state.step)).toEqual([
      'failed',
      'review',
    ])
    await Promise.all([0, 1].map(() => createPlan(engine, { title: 'Payout', steps: [{ safe, calls }] })))
    expect(engine.store.plans.all()).toHaveLength(1)
  })

  test('a site that is given another Safe loses its requests, and one that is connected is answered', async () => {
    const world = await setUp(chain)
    const other = await addSafe(world.engine, { chainId: chain.id, safe: await chain.createSafe() })
    const inBasket = pay(world)
    await setAside(world.engine, await world.nextRequest())
    const inReview = pay(world)
    await world.nextRequest()
    await connectSite(world.engine, { origin, safe: other.id })
    expect([(await inBasket).code, (await inReview).code]).toEqual([4001, 4001])
    const connecting = world.call('eth_requestAccounts', [], 'https://new.test')
    await world.nextRequest()
    await connectSite(world.engine, { origin: 'https://new.test', safe: other.id })
    expect(await connecting).toEqual([other.safe])
  })
})

describe('the dry run', () => {
  /** Its code writes 30 new slots: PUSH1 1, PUSH1 n, SSTORE. */
  async function slotWriter(seed: number) {
    const address = numberToHex(0x510750 + seed, { size: 20 })
    const writes = Array.from({ length: 30 }, (_, slot) => `600160${slot.toString(16).padStart(2, '0')}55`)
    await chain.client.setCode({ address, bytecode: `0x${writes.join('')}` })
    return {
      address,
      hasRun: async () => Number(await chain.client.getStorageAt({ address, slot: '0x1d' })) === 1,
    }
  }

  test.each([
    ['1.1.1', 0n, 1],
    ['1.4.1', 1n, 1],
    ['1.4.1', 1n, 2],
  ] as const)(
    'gives a heavy call its gas on Safe %s with safeTxGas %i, in a run of %i',
    async (version, safeTxGas, length) => {
      const world = await setUp(chain, { version })
      const heavy = await slotWriter(Number(safeTxGas) + length)
      const ids = length > 1 ? [await signedTwice(world, [call(to)])] : []
      ids.push(await signedTwice(world, [call(heavy.address, '0x01')], { safeTxGas }))
      await executeProposals(world.engine, { ids, signer: world.signer() })
      await chain.mined(world.proposal(ids[0]).status.hash)
      expect(await heavy.hasRun()).toBe(true)
    },
  )

  test.each([0n, 60_000n])('names the nonce that fails in a run, with safeTxGas %i', async (safeTxGas) => {
    const world = await setUp(chain)
    const data = encodeFunctionData({ abi: chain.contracts.Guestbook.abi, functionName: 'refuse' })
    const ids = [
      await signedTwice(world, [call(to)]),
      await signedTwice(world, [call(chain.guestbook, data)], { safeTxGas }),
    ]
    await expect(executeProposals(world.engine, { ids, signer: world.signer() })).rejects.toThrow(
      'Nonce 1 would fail',
    )
    expect(world.holder.count('eth_sendTransaction')).toBe(0)
  })

  test('refuses a run that no block could hold', async () => {
    const world = await setUp(chain)
    const ids = [await signedTwice(world, [call(to)]), await signedTwice(world, [call(to)])]
    world.node.intercept = async (asked) => {
      if (asked.method !== 'eth_getBlockByNumber') return undefined
      const { result }: any = await post(chain.url, asked)
      return { result: { ...result, gasLimit: numberToHex(80_000) } }
    }
    await expect(executeProposals(world.engine, { ids, signer: world.signer() })).rejects.toThrow(
      'more gas than',
    )
  })
})

test('a batch whose calls depend on each other gets its gas on Safe 1.1.1, and runs', async () => {
  const world = await setUp(chain, { version: '1.1.1' })
  const { token, abi } = await oddToken(chain, 'Tetherlike', world.safe, 100n)
  const approve = (amount) =>
    call(token, encodeFunctionData({ abi, functionName: 'approve', args: [to, amount] }))
  await executeOutside(chain, world.safe, approve(5n))
  await syncSafe(world.engine, { id: world.safeId })
  const calls = [approve(0n), approve(9n)]
  const safeTxGas = await estimateSafeTxGas(world.engine, { safe: world.safeId, calls })
  const id = await signedTwice(world, calls, { safeTxGas })
  await executeProposals(world.engine, { ids: [id], signer: world.signer() })
  await chain.mined(world.proposal(id).status.hash)
  expect(
    await chain.client.readContract({
      address: token,
      abi,
      functionName: 'allowance',
      args: [world.safe, to],
    }),
  ).toBe(9n)
})

test('a run that was cancelled is reopened whole', async () => {
  const world = await setUp(chain)
  const ids = [await signedTwice(world, [call(to)]), await signedTwice(world, [call(to)])]
  await executeUntilPrompt(world, () => executeProposals(world.engine, { ids, signer: world.signer() }))
  await cancelActivity(world.engine, { id: ids[0] })
  await reopenProposal(world.engine, { id: ids[1] })
  expect(ids.map((id) => world.proposal(id).status.step)).toEqual(['open', 'open'])
})

test('a transaction that is sped up before the node has shown it ends as confirmed', async () => {
  const world = await setUp(chain, { threshold: 1 })
  let real: string
  onSend(world, async (proceed) => {
    real = await proceed()
    return keccak256('0x01')
  })
  const answer = pay(world)
  const id = await world.approve('execute')
  expect(await outcome(world, answer)).toBe(real)
  await look(world.engine)
  expect([world.proposal(id).status.step, only(world, 'transactions').status]).toEqual([
    'executed',
    'confirmed',
  ])
})

test('a transaction that the node has dropped is given up after a day, and its proposal can run again', async () => {
  const world = await setUp(chain, { threshold: 1 })
  await chain.client.setAutomine(false)
  pay(world)
  const id = await world.approve('execute')
  await look(world.engine)
  await chain.client.dropTransaction({ hash: world.proposal(id).status.hash })
  await look(world.engine)
  expect(world.proposal(id).status.step).toBe('sent')
  const snapshot = await chain.client.snapshot()
  await chain.client.increaseTime({ seconds: (2 * day) / 1000 })
  await chain.client.mine({ blocks: 1 })
  await look({ ...world.engine, clock: { ...world.engine.clock, now: () => Date.now() + 2 * day } })
  await chain.client.revert({ id: snapshot })
  expect([world.proposal(id).status.step, only(world, 'transactions').status]).toEqual(['open', 'failed'])
})

test('an upgrade voids what is queued behind it, which frees its nonce', async () => {
  const world = await setUp(chain, { version: '1.1.1' })
  const data = `0x7de7edef${published('1.3.0', 'Safe').address.slice(2).padStart(64, '0')}` as const
  const upgrade = await signedTwice(world, [call(world.safe, data)])
  const payment = await world.propose([call(to, '0x', 1n)])
  await executeProposals(world.engine, { ids: [upgrade], signer: world.signer() })
  await chain.mined(world.proposal(upgrade).status.hash)
  await syncSafe(world.engine, { id: world.safeId })
  const safe = safeOf(world.engine, world.safeId)
  expect(taskFor(world.proposal(payment), safe.state, [alice, bob])).toBeUndefined()
  expect(recommendedNonce(world.engine.store.proposals.all(), safe)).toBe(1n)
})
