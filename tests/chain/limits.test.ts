import { decodeFunctionData, encodeFunctionData, getAddress, maxUint96, parseEther, zeroAddress } from 'viem'
import { describe, expect, onTestFinished, test } from 'vitest'
import { briefAddress } from '../../lib/core/text'
import { modulesToEnable } from '../../lib/safe/allowanceModules'
import { disableModuleCall, settingCall } from '../../lib/safe/settings'
import { deleteLimitCall } from '../../lib/safe/spendingLimits'
import { batch, call } from '../../lib/safe/transactions'
import { saveContacts } from '../../lib/wallet/contacts'
import { safeOf } from '../../lib/wallet/engine'
import { callsToSetLimit } from '../../lib/wallet/limits/callsToSetLimit'
import { discardLimitPayment, draftLimitPayment } from '../../lib/wallet/limits/draftLimitPayment'
import { giveUpLimitPayment } from '../../lib/wallet/limits/giveUpLimitPayment'
import { listLimits } from '../../lib/wallet/limits/listLimits'
import { settleLimitPayment } from '../../lib/wallet/limits/settleLimitPayment'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { rejectRequests } from '../../lib/wallet/requests/rejectRequests'
import { resume } from '../../lib/wallet/resume'
import { payFromLimitReviewed } from '../../lib/wallet/review/gate'
import { reviewLimitPayment } from '../../lib/wallet/review/reviewLimitPayment'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { tidyStore } from '../../lib/wallet/tidyStore'
import { followTransaction } from '../../lib/wallet/transactions/followTransaction'
import { accounts, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal } from '../../sandbox/keyHolder'
import { speakAsClef } from '../support/clef'
import { memoryArea } from '../support/memoryArea'
import { noSimulation } from '../support/nodeProxy'
import { oddToken } from '../support/oddTokens'
import { getAllowanceModuleDeployment } from '../support/protocolSdks'
import { openEngine, pauseMining, setUp, until, useChain } from './harness'

const chain = useChain()
const { abi } = getAllowanceModuleDeployment({ version: '0.1.1' })
const clerk = accounts[5]
const [day, week] = [1440, 10_080]
const usd = (dollars: number) => BigInt(dollars * 1e6)

let payees = 0
const newPayee = () => getAddress(`0x${(0xa11ce000 + ++payees * 0x10101).toString(16).repeat(5)}`)

const onModule = (functionName: string, ...args: unknown[]) =>
  call(chain.allowanceModule, encodeFunctionData({ abi, functionName, args }))

/** The module's own figures: amount, spent, minutes, the period's first minute, and nonce. */
const onChain = (safe, token = chain.usdc, spender = clerk): Promise<any> =>
  chain.client.readContract({
    address: chain.allowanceModule,
    abi,
    functionName: 'getTokenAllowance',
    args: [safe, spender, token],
  })

async function passTime(seconds: number) {
  await chain.client.increaseTime({ seconds })
  await chain.client.mine({ blocks: 1 })
}

/** The clerk's own Shards, whose wallet holds no owner's key. The owners act from outside it. */
async function setUpClerk(options = {}) {
  const world = await setUp(chain, { held: [clerk], ...options })
  const { safe, safeId, holder } = world
  const to = newPayee()
  const asOwners = (calls) =>
    executeOutside(chain, safe, batch(calls, safeOf(world.engine, safeId).state.libraries))
  const callsFor = (changes = {}) =>
    callsToSetLimit(world.engine, {
      safe: safeId,
      spender: clerk,
      token: chain.usdc,
      amount: '500',
      minutes: week,
      ...changes,
    })
  const draft = (amount: bigint, changes = {}) =>
    draftLimitPayment(world.engine, {
      safe: safeId,
      module: chain.allowanceModule,
      spender: clerk,
      token: chain.usdc,
      to,
      amount,
      ...changes,
    })
  const pay = (id: string, accepted?) =>
    payFromLimitReviewed(world.engine, { id, connection: `rpc:${holder.url}`, accepted })
  const stateOf = (id: string): any => world.engine.store.limitPayments.get(id)?.state
  const settle = (id: string) => settleLimitPayment(world.engine, { id }).then(() => stateOf(id))
  const ended = (id: string) => until(async () => 'block' in (await settle(id)) && stateOf(id))
  return Object.assign(world, {
    to,
    asOwners,
    callsFor,
    draft,
    pay,
    stateOf,
    settle,
    ended,
    setLimit: async (changes = {}) => asOwners(await callsFor(changes)),
    review: (id: string) => reviewLimitPayment(world.engine, { id, depth: 'checks' }),
    list: () => listLimits(world.engine, { safe: safeId }),
    received: () => chain.tokenBalance(chain.usdc, to),
    async spend(amount: bigint, changes = {}) {
      const id = await draft(amount, changes)
      await pay(id)
      return { id, ...(await ended(id)) }
    },
    async reviewCalls(calls) {
      const id = await requestOwn(world.engine, { kind: 'transaction', safe: safeId, calls, reply: 'id' })
      const review = await world.reviewRequest()
      await rejectRequests(world.engine, { ids: [id] })
      return review
    },
    async restart() {
      world.engine = await openEngine(...world.storage)
      await resume(world.engine)
    },
  })
}

async function setUpLimit(options = {}) {
  const world = await setUpClerk(options)
  await world.setLimit()
  return world
}

const warningsOf = ({ risks }) =>
  risks.filter(({ level }) => level !== 'note').map(({ level, code }) => `${level} ${code}`)

describe('owners', () => {
  test('set a limit in one batch, which the review words plainly', async () => {
    const world = await setUpClerk()
    const { safe, engine } = world
    await saveContacts(engine, { entries: [{ chainId: chain.id, address: clerk, name: 'Clerk' }] })
    const calls = await world.callsFor()
    const minute = Number((await chain.client.getBlock()).timestamp / 60n)
    expect(calls).toEqual([
      settingCall(safe, 'enableModule', chain.allowanceModule),
      onModule('addDelegate', clerk),
      onModule('setAllowance', clerk, chain.usdc, usd(500), week, minute - 30),
    ])
    const review = await world.reviewCalls(calls)
    expect(review.headline).toBe(
      `Turn on spending limits, and let Clerk spend 500 USDC every 7 days, at ${briefAddress(chain.allowanceModule)}`,
    )
    expect(warningsOf(review).sort()).toEqual(['caution budget', 'caution module-code', 'grave module'])

    await world.asOwners(calls)
    expect(await world.list()).toMatchObject({
      modules: [{ address: chain.allowanceModule, isEnabled: true, hasPublishedCode: false }],
      limits: [
        {
          spender: clerk,
          token: chain.usdc,
          amount: usd(500),
          spent: 0n,
          resetsAt: (minute - 30 + week) * 60,
        },
      ],
    })
  })

  test('a batch that does anything more is not worded as one limit', async () => {
    const world = await setUpClerk()
    const [enable, add, set] = await world.callsFor()
    for (const extra of [
      settingCall(world.safe, 'enableModule', stranger),
      onModule('addDelegate', stranger),
      onModule('resetAllowance', clerk, chain.dai),
      onModule('setAllowance', clerk, chain.dai, 1n, 0, 0),
      call(stranger, '0x', 1n),
    ])
      expect((await world.reviewCalls([enable, add, extra, set])).headline).toBe('Run a batch of 4 calls')
  })

  test('change a limit, which starts afresh as in Safe{Wallet}, and remove it', async () => {
    const world = await setUpLimit()
    await world.spend(usd(400))
    const calls = await world.callsFor({ amount: '300', minutes: 0 })
    expect(calls.map(({ data }) => decodeFunctionData({ abi, data }).functionName)).toEqual([
      'addDelegate',
      'resetAllowance',
      'setAllowance',
    ])
    expect((await world.reviewCalls(calls)).headline).toMatch(
      /^Let .* spend 300 USDC in all.*, starting afresh$/,
    )
    await world.asOwners(calls)
    expect((await onChain(world.safe)).slice(0, 3)).toEqual([usd(300), 0n, 0n])
    const { limits } = await world.list()
    expect(limits).toMatchObject([{ amount: usd(300), spent: 0n, resetsAt: undefined }])

    const drafted = await world.draft(usd(1))
    await world.asOwners([deleteLimitCall(limits[0])])
    expect((await world.list()).limits).toEqual([])
    await expect(world.pay(drafted)).rejects.toThrow('has no spending limit')
  })

  test('are told at the field what the module cannot hold', async () => {
    const world = await setUpLimit()
    const twin = getAddress(`0x${'1'.repeat(28)}${clerk.slice(-12)}`.toLowerCase())
    for (const [field, changes, words] of [
      ['amount', { amount: '0' }, 'more than zero'],
      ['amount', { amount: '1.0000001' }, 'only 6'],
      ['amount', { amount: '79228162514264337593543.950336' }, '79,228,162,514,264,337,593,543.950335 USDC'],
      ['minutes', { minutes: 65_536 }, 'at most 45 days'],
      ['minutes', { minutes: 1.5 }, 'whole number'],
      ['spender', { spender: zeroAddress }, 'cannot have'],
      ['spender', { spender: world.safe }, 'the Safe itself'],
      ['spender', { spender: twin }, clerk],
      ['token', { token: chain.deeds }, 'not an ERC-20'],
    ] as const)
      await expect(world.callsFor(changes)).rejects.toMatchObject({
        spot: { field },
        message: expect.stringContaining(words),
      })
    await world.setLimit({ amount: '79228162514264337593543.950335', minutes: 65_535 })
    expect((await onChain(world.safe)).slice(0, 3)).toEqual([maxUint96, 0n, 65_535n])
  })

  test('see every spender beyond the first page, and the limits of a module that is off', async () => {
    const world = await setUpLimit()
    const others = Array.from({ length: 105 }, newPayee)
    for (let from = 0; from < others.length; from += 35)
      await world.asOwners(others.slice(from, from + 35).map((each) => onModule('addDelegate', each)))
    await world.asOwners([disableModuleCall(world.safe, [chain.allowanceModule], chain.allowanceModule)])
    expect(await world.list()).toMatchObject({
      modules: [{ isEnabled: false }],
      limits: [{ spender: clerk }],
    })
    await expect(world.draft(1n)).rejects.toThrow('turned off')
  })

  test("do not bring back a removed spender's other limits", async () => {
    const world = await setUpLimit()
    await world.asOwners([onModule('removeDelegate', clerk, false)])
    expect((await world.list()).limits).toEqual([])
    await world.setLimit({ token: undefined, amount: '1' })
    expect((await world.list()).limits).toMatchObject([{ token: undefined, amount: parseEther('1') }])
  })

  test.each([1, 10, 56, 100, 137, 8453, 42161, 43114, 11155111])(
    'enable the newest module that is published on chain %i',
    (id) =>
      expect(modulesToEnable(id)[0].address).toBe(
        getAllowanceModuleDeployment({ network: String(id) }).networkAddresses[id],
      ),
  )

  test('are told that a network has no module, and never that an unreadable one has no limits', async () => {
    const world = await setUpLimit()
    const address = chain.allowanceModule
    const bytecode = await chain.client.getCode({ address })
    onTestFinished(() => chain.client.setCode({ address, bytecode }))
    await chain.client.setCode({ address, bytecode: '0x60006000fd' })
    await expect(world.list()).rejects.toThrow('does not tell')
    await chain.client.setCode({ address, bytecode: '0x' })
    expect((await world.list()).modules).toEqual([])
    await expect(world.callsFor()).rejects.toThrow('not available')
  })
})

describe('a spender', () => {
  test.each(['1.1.1', '1.3.0', '1.4.1', '1.5.0'])(
    'a limit on Safe %s is set, spent, refused beyond its amount, and reset by time',
    async (version) => {
      const world = await setUpClerk({ version })
      await world.setLimit({ minutes: day })
      const nonce = await chain.readSafe(world.safe, 'nonce')
      expect(await world.spend(usd(300))).toMatchObject({ step: 'paid' })
      await expect(world.draft(usd(200) + 1n)).rejects.toMatchObject({
        spot: { field: 'amount' },
        message: expect.stringContaining('200 USDC is left'),
      })
      await world.spend(usd(200))
      expect([await world.received(), (await onChain(world.safe))[1]]).toEqual([usd(500), usd(500)])

      const [{ resetsAt }] = (await world.list()).limits
      await passTime(resetsAt - Number((await chain.client.getBlock()).timestamp) - 30)
      await expect(world.draft(1n)).rejects.toThrow('0 USDC is left')
      await passTime(30)
      await world.spend(usd(500))
      expect(await world.received()).toBe(usd(1000))
      expect(await chain.readSafe(world.safe, 'nonce')).toBe(nonce)
      expect([world.engine.store.proposals.all(), world.engine.store.requests.all()]).toEqual([[], []])
      expect(world.holder.calls.filter(({ method }) => /sign/i.test(method))).toEqual([])
    },
  )

  test.each(['with', 'without'])('sees what leaves the Safe, %s eth_simulateV1', async (how) => {
    const world = await setUpLimit()
    await world.setLimit({ token: undefined, amount: '1000' })
    if (how === 'without') world.node.intercept = noSimulation
    const review = await world.review(await world.draft(usd(120)))
    expect(review.headline).toBe(`Send 120 USDC to ${briefAddress(world.to)}`)
    expect(review.forecasts[0].lines.map(({ text }) => text)).toEqual(['− 120 USDC'])
    expect(warningsOf(review).filter((each) => each !== 'caution unchecked')).toEqual([
      'caution first-time',
      'caution module-code',
    ])

    const tooMuch = await world.draft(parseEther('101'), { token: undefined })
    expect((await world.review(tooMuch)).risks[0].title).toContain('more than the Safe holds')
    await expect(world.pay(tooMuch)).rejects.toMatchObject({ kind: 'would-fail' })
    await world.spend(parseEther('1.5'), { token: undefined })
    expect(await chain.client.getBalance({ address: world.to })).toBe(parseEther('1.5'))
  })

  test('is stopped at the gate by a look-alike of an earlier payee, and warned of a repeat', async () => {
    const world = await setUpLimit()
    await world.spend(usd(10))
    expect(warningsOf(await world.review(await world.draft(usd(10))))).toContain('caution duplicate')
    const fake = getAddress(`${world.to.slice(0, 8)}${'0'.repeat(28)}${world.to.slice(-6)}`.toLowerCase())
    const id = await world.draft(usd(20), { to: fake })
    await expect(world.pay(id)).rejects.toMatchObject({ kind: 'not-accepted' })
    expect(world.holder.count('eth_sendTransaction')).toBe(1)
    await world.pay(id, [{ proposal: id, code: 'look-alike', subject: fake }])
    expect(await world.ended(id)).toMatchObject({ step: 'paid' })
  })

  test('is not told "paid" by a token that answers with false', async () => {
    const world = await setUpClerk()
    const { token } = await oddToken(chain, 'Refusing', world.safe, 5n)
    await world.setLimit({ token, amount: '1' })
    const id = await world.draft(6n, { token })
    const { risks } = await world.review(id)
    expect(warningsOf({ risks })).toContain('grave returns-false')
    await world.pay(
      id,
      risks.map((risk) => ({ ...risk, proposal: id })),
    )
    expect(await world.ended(id)).toMatchObject({ step: 'failed', cause: 'token-silent' })
  })
})

describe('once only', () => {
  test('two clicks send one transaction, and a paid payment is neither sent again nor discarded', async () => {
    const world = await setUpLimit()
    const id = await world.draft(usd(10))
    const results = await Promise.allSettled([world.pay(id), world.pay(id)])
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
    await world.ended(id)
    await expect(world.pay(id)).rejects.toThrow('already gone to a wallet')
    await expect(discardLimitPayment(world.engine, { id })).rejects.toThrow('already gone')
    expect([world.holder.count('eth_sendTransaction'), await world.received()]).toEqual([1, usd(10)])
  })

  test("a wallet's refusal leaves a draft, and any other error a payment that the chain settles", async () => {
    const world = await setUpLimit()
    const id = await world.draft(usd(10))
    const failing = (work) => (call, proceed) =>
      call.method === 'eth_sendTransaction' ? work(proceed) : proceed()
    world.holder.around = failing(() => Promise.reject(refusal(4001, 'User rejected the request.')))
    await expect(world.pay(id)).rejects.toMatchObject({ kind: 'rejected' })
    expect(world.stateOf(id)).toEqual({ step: 'draft' })

    world.holder.around = failing((proceed) => proceed().then(() => Promise.reject(refusal(-32603, 'Oops'))))
    await expect(world.pay(id)).rejects.toMatchObject({ kind: 'lost-contact' })
    expect(world.stateOf(id)).toMatchObject({ step: 'sending', doubt: expect.stringContaining('Oops') })
    await expect(world.pay(await world.draft(usd(11)))).rejects.toThrow('still on its way')
    expect(await world.ended(id)).toMatchObject({ step: 'paid' })
    expect(await world.received()).toBe(usd(10))
  })

  test.each(
    ['sends', 'only signs'].flatMap((kind) => [1, 2, 3, 4, 5, 6].map((write) => [write, kind] as const)),
  )('the worker dies before write %i, with a wallet that %s', async (fatal, kind) => {
    const world = await setUpLimit()
    if (kind === 'only signs') {
      speakAsClef(world.holder)
      await connectWallet(world.engine, { wallet: 'rpc', url: world.holder.url })
    }
    const sentBefore = await chain.client.getTransactionCount({ address: clerk })
    const id = await world.draft(usd(10))
    const [local] = world.storage
    let writes = 0
    await Promise.race([
      new Promise((died) => {
        local.beforeWrite = () => ++writes >= fatal && new Promise(() => died(undefined))
      }),
      world.pay(id).then(() => world.ended(id)),
    ])
    local.beforeWrite = undefined
    await world.restart()
    await until(() => world.stateOf(id).step !== 'sending' || world.stateOf(id).doubt)
    if (world.stateOf(id).step === 'draft') await world.pay(id)
    expect(await world.ended(id)).toMatchObject({ step: 'paid' })
    expect(await chain.client.getTransactionCount({ address: clerk })).toBe(sentBefore + 1)
    expect(await world.received()).toBe(usd(10))
  })

  test('one that was given up is still found, and its repeat has to be accepted', async () => {
    const world = await setUpLimit()
    const id = await world.draft(usd(10))
    const held = world.holder.hold('eth_sendTransaction')
    world.pay(id).catch(() => {})
    await held.arrived
    // The old worker never stores anything again.
    const [local, session] = world.storage
    world.storage = [memoryArea(local.items), memoryArea(session.items), ...world.storage.slice(2)] as any
    await world.restart()
    await until(() => world.stateOf(id).doubt)
    expect(await world.settle(id)).toMatchObject({ step: 'sending' })
    await giveUpLimitPayment(world.engine, { id })
    expect(world.stateOf(id).step).toBe('lost')

    const again = await world.draft(usd(10))
    expect(warningsOf(await world.review(again))).toContain('grave may-be-paid')
    await expect(world.pay(again)).rejects.toMatchObject({ kind: 'not-accepted' })
    held.release()
    expect(await world.ended(id)).toMatchObject({ step: 'paid' })
    expect([world.holder.count('eth_sendTransaction'), await world.received()]).toEqual([1, usd(10)])
  })

  test("one that was given up does not take its repeat's event for its own", async () => {
    const world = await setUpLimit()
    const id = await world.draft(usd(10))
    world.holder.around = (call, proceed) =>
      call.method === 'eth_sendTransaction' ? Promise.reject(refusal(-32603, 'Oops')) : proceed()
    await expect(world.pay(id)).rejects.toThrow('Oops')
    world.holder.around = undefined
    await giveUpLimitPayment(world.engine, { id })
    const again = await world.draft(usd(10))
    await world.pay(again, [{ proposal: again, code: 'may-be-paid', subject: id }])
    expect(await world.ended(again)).toMatchObject({ step: 'paid' })
    expect(await world.settle(id)).toMatchObject({ step: 'lost' })
  })

  test.each([
    ['speeds up', { step: 'paid' }, usd(10)],
    ['cancels', { step: 'failed', cause: 'cancelled' }, 0n],
  ])('the wallet %s the transaction', async (how, outcome, received) => {
    const world = await setUpLimit()
    const id = await world.draft(usd(10))
    await pauseMining(chain)
    await world.pay(id)
    await expect(giveUpLimitPayment(world.engine, { id })).rejects.toThrow('can still be mined')
    const follow = () => followTransaction(world.engine, world.engine.store.transactions.all()[0])
    await follow()
    const { nonce, to, input } = await chain.client.getTransaction({ hash: world.stateOf(id).hash })
    const hash = await chain.client.sendTransaction({
      account: clerk,
      nonce,
      ...(how === 'cancels' ? { to: clerk } : { to, data: input }),
      gas: 500_000n,
      maxFeePerGas: 10n ** 12n,
      maxPriorityFeePerGas: 10n ** 11n,
    })
    await chain.client.mine({ blocks: 1 })
    await follow()
    expect(await world.settle(id)).toMatchObject({ ...outcome, hash })
    expect(await world.received()).toBe(received)
  })

  test('a transaction that reverts is not paid', async () => {
    const world = await setUpLimit()
    const id = await world.draft(usd(10))
    const held = world.holder.hold('eth_sendTransaction')
    const paying = world.pay(id)
    await held.arrived
    await world.asOwners([onModule('deleteAllowance', clerk, chain.usdc)])
    held.release()
    await paying
    expect(await world.ended(id)).toMatchObject({ step: 'failed', cause: 'reverted' })
  })

  test('a reorganisation takes "paid" back, and a final payment is archived', async () => {
    const world = await setUpLimit()
    const snapshot = await chain.client.snapshot()
    const { id } = await world.spend(usd(10))
    await chain.client.revert({ id: snapshot })
    await chain.client.mine({ blocks: 2 })
    expect(await world.settle(id)).toMatchObject({ step: 'sent' })
    await giveUpLimitPayment(world.engine, { id })

    const second = await world.spend(usd(20))
    await chain.client.mine({ blocks: 130 })
    expect(await world.settle(second.id)).toMatchObject({ step: 'paid', final: true })
    await tidyStore(world.engine)
    expect(world.stateOf(second.id)).toBeUndefined()
    expect(warningsOf(await world.review(await world.draft(usd(20))))).toContain('caution duplicate')
  })
})
