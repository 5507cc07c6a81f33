// Nodes as owners have them: behind proxies, short of gas, with keys that lapse, or forks.

import { encodeFunctionData, parseEther } from 'viem'
import { describe, expect, test } from 'vitest'
import { nodeFaultsOf } from '../../lib/domain/nodeFaults'
import { planPayouts, questionsOf } from '../../lib/formats/payoutPlan'
import { readRows, readSheet } from '../../lib/formats/payouts'
import { type Call, call, toTransaction } from '../../lib/safe/transactions'
import { runQuery } from '../../lib/wallet/backends/queries'
import { readBalances, watchToken } from '../../lib/wallet/backends/readBalances'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { chainOf, type Engine, settingsOf } from '../../lib/wallet/engine'
import { resolveRecipient } from '../../lib/wallet/names'
import { describeTokens } from '../../lib/wallet/review/describeTokens'
import { simulateTransaction } from '../../lib/wallet/review/simulateTransaction'
import { refreshSafe } from '../../lib/wallet/safes/refreshSafe'
import { saveChain } from '../../lib/wallet/settings/chains'
import { changeSetting } from '../../lib/wallet/settings/changeSetting'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { findAllowances } from '../../lib/wallet/treasury/findAllowances'
import { readPayoutFacts } from '../../lib/wallet/treasury/readPayoutFacts'
import { accounts } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { post } from '../../sandbox/http'
import { startAnvil } from '../../workbench/chain/anvil'
import { overRateLimit, publicNode, refusal, startNodeProxy } from '../support/nodeProxy'
import { oddToken } from '../support/oddTokens'
import { closing, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const hostOf = ({ url }: { url: string }) => new URL(url).host
const simulate = ({ engine, safeId }, made: Call) =>
  simulateTransaction(engine, { safe: safeId, transaction: toTransaction(made, 0n) })
const history = ({ engine, safeId }) =>
  runQuery(engine, { name: 'history', input: { safe: safeId, filter: 'multisig' } })
const balances = async ({ engine, safeId }) =>
  (await readBalances(engine, { safe: safeId, currency: 'usd', showSpam: false })).data
const editChain = (engine: Engine, changes: object) =>
  saveChain(engine, { ...chainOf(engine, chain.id), ...changes })
const faultsOf = (engine: Engine) =>
  nodeFaultsOf(chainOf(engine, chain.id), settingsOf(engine).nodeKey, engine.store.problems.all())

describe('behind a proxy that sends errors with HTTP statuses', () => {
  test('a refused eth_simulateV1 falls back to eth_call', async () => {
    const world = await setUp(chain)
    world.node.intercept = publicNode({ perSecond: 100, mostBlocks: 10 }).intercept
    expect(await simulate(world, call(to, '0x', 1n))).toMatchObject({
      effects: { assets: [{ amount: -1n }] },
    })
    expect(await simulate(world, call(to, '0x', parseEther('101')))).toMatchObject({ outcome: 'fails' })
  })

  test('history narrows its range, and waits out the rate limit', async () => {
    const world = await setUp(chain)
    for (const value of [1n, 2n]) await executeOutside(chain, world.safe, { to, value })
    await refreshSafe(world.engine, world.safeId)
    const { intercept, refused } = publicNode({ perSecond: 8, mostBlocks: 10 })
    world.node.intercept = intercept
    expect((await history(world)).data.items).toMatchObject(
      [2n, 1n].map((value) => ({ what: { call: { value } } })),
    )
    expect([refused.ranges > 0, refused.rate > 0]).toEqual([true, true])
  })
})

describe('a rate limit is not a lack of support', () => {
  async function limitedOn(limited: string) {
    const world = await setUp(chain)
    world.node.intercept = ({ method }) =>
      method === limited ? { ...overRateLimit(60), status: 200 } : undefined
    return world
  }
  const limiting = { kind: 'rate-limited', message: expect.stringContaining('is limiting requests') }

  test('for a simulation', async () => {
    expect(await simulate(await limitedOn('eth_simulateV1'), call(to, '0x', 1n))).toEqual({
      outcome: 'unknown',
      reason: limiting.message,
    })
  })

  test('for the eth_call that stands in for a simulation', async () => {
    const world = await setUp(chain)
    world.node.intercept = ({ method }) =>
      method === 'eth_call' ? overRateLimit(60) : refusal(200, -32601, 'Method not found')
    expect(await simulate(world, call(to, '0x', 1n))).toEqual({
      outcome: 'unknown',
      reason: limiting.message,
    })
  })

  test('for a range of logs', async () => {
    const world = await limitedOn('eth_getLogs')
    await expect(history(world)).rejects.toMatchObject(limiting)
    expect(world.node.calls.filter(({ method }) => method === 'eth_getLogs')).toHaveLength(1)
  })

  test('for a search of every token for allowances', async () => {
    const { engine, safeId, node } = await setUp(chain)
    let limits = 3
    node.intercept = ({ method, params }) =>
      method === 'eth_getLogs' && !params[0].address && limits-- > 0
        ? refusal(200, -32005, 'rate limited')
        : undefined
    expect((await findAllowances(engine, { safe: safeId })).isNarrow).toBe(false)
  })

  test('for an ENS name or a token', async () => {
    const { engine } = await limitedOn('eth_call')
    await expect(resolveRecipient(engine, { chainId: chain.id, text: 'payee.eth' })).rejects.toMatchObject(
      limiting,
    )
    await expect(describeTokens(engine, { chainId: chain.id, tokens: [chain.usdc] })).rejects.toMatchObject(
      limiting,
    )
  })
})

describe('odd tokens', () => {
  async function holding(...names: string[]) {
    const world = await setUp(chain)
    const tokens = []
    for (const [index, name] of names.entries())
      tokens.push(await oddToken(chain, name, world.safe, BigInt(index + 1)))
    for (const token of [...tokens.map((each) => each.token), chain.usdc])
      await watchToken(world.engine, { safe: world.safeId, token })
    return { world, tokens }
  }

  test.each([
    ['that burn gas, on a node that allows 3 million', ['Wrapped', 'Wrapped']],
    ['with symbols of 8,000 characters', ['Wordy', 'Wordy', 'Wordy']],
  ])('%s do not spoil the balances', async (_, names) => {
    const { world } = await holding(...names)
    world.node.intercept = ({ method, params }) => {
      if (method === 'eth_call') params[0].gas = '0x2dc6c0'
    }
    const { holdings, unreadableTokens } = await balances(world)
    expect(holdings.map(({ balance }) => balance)).toEqual([
      parseEther('100'),
      ...names.map((_, index) => BigInt(index + 1)),
      await chain.tokenBalance(chain.usdc, world.safe),
    ])
    expect(unreadableTokens).toEqual([])
  })

  test('are not blamed when the node refuses every call', async () => {
    const { engine, node } = await setUp(chain)
    node.intercept = () => refusal(400, -32000, 'header not found')
    await expect(describeTokens(engine, { chainId: chain.id, tokens: [chain.usdc] })).rejects.toThrow(
      'header not found',
    )
  })

  test('a symbol of 32 bytes is read', async () => {
    expect((await balances((await holding('Early')).world)).holdings[1]).toMatchObject({
      symbol: 'MKR',
      balance: 1n,
    })
  })

  test('a balance that cannot be read is listed as such, and is zero neither in a payout nor in a simulation', async () => {
    const { world, tokens } = await holding('Freezable')
    const [{ token, abi }] = tokens
    const freezing = await simulate(
      world,
      call(token, encodeFunctionData({ abi, functionName: 'freeze', args: [true] })),
    )
    expect(freezing).toMatchObject({ outcome: 'succeeds', effects: { assets: [], isPartial: true } })

    await chain.write(token, abi, 'freeze', [true])
    const { holdings, unreadableTokens } = await balances(world)
    expect(holdings.map(({ symbol }) => symbol)).toEqual(['ETH', 'USDC'])
    expect(unreadableTokens).toEqual([{ token, symbol: 'ICE' }])

    const rows = readRows(readSheet(`token_address,receiver,amount\n${token},${to},1`))
    expect(
      planPayouts(rows, await readPayoutFacts(world.engine, { safe: world.safeId, ...questionsOf(rows) })),
    ).toEqual({
      rows: [{ line: 2, problem: expect.stringContaining("does not tell the Safe's balance") }],
      totals: [],
    })
  })

  test("a watched token stays in a backend's list when the node is down, with the reason", async () => {
    const { first } = await setUpTeam(chain, 'gateway')
    const { token } = await oddToken(chain, 'Early', first.safe, 1n)
    await watchToken(first.engine, { safe: first.safeId, token })
    first.node.intercept = () => 'drop'
    expect(await balances(first)).toMatchObject({
      unreadableTokens: [{ token }],
      nodeProblem: expect.stringContaining('cannot be reached'),
    })
  })
})

describe('a node with a key', () => {
  async function withKeyedNode() {
    const keyed = await closing(startNodeProxy(chain.url))
    keyed.intercept = (_, path) =>
      path === '/good' ? undefined : refusal(401, -32600, 'Must be authenticated!')
    return { keyed, ...(await setUp(chain, { chain: { keyedRpcUrl: `${keyed.url}/{key}` } })) }
  }

  test('is asked before the key is saved', async () => {
    const { engine, keyed } = await withKeyedNode()
    await expect(changeSetting(engine, { name: 'nodeKey', text: 'mistyped' })).rejects.toThrow(
      `The key was not saved. The node at ${hostOf(keyed)} refuses access (HTTP 401).`,
    )
    expect(settingsOf(engine).nodeKey).toBe('')
    expect(await changeSetting(engine, { name: 'nodeKey', text: ' good ' })).toEqual({ warnings: [] })
    expect(settingsOf(engine).nodeKey).toBe('good')
    await changeSetting(engine, { name: 'nodeKey', text: '' })
    expect(settingsOf(engine).nodeKey).toBe('')
  })

  test.each([
    [
      'refuses it with 401',
      () => refusal(401, -32600, 'Must be authenticated!'),
      'refuses access (HTTP 401). Check its key.',
    ],
    [
      'refuses it with 403',
      () => refusal(403, -32600, 'App is inactive.'),
      'cannot be used: App is inactive.',
    ],
    ['serves another chain', () => ({ result: '0x1' }), 'serves chain 1, not 31337.'],
  ])('is passed over and named when it %s, and no dapp hears of it', async (_, intercept, fault) => {
    const { engine, keyed, node, safe, call: ask } = await withKeyedNode()
    keyed.intercept = intercept
    await saveSettings(engine, { nodeKey: 'good' })
    expect(BigInt(await ask('eth_getBalance', [safe]))).toBe(parseEther('100'))
    expect(await until(() => faultsOf(engine)[0])).toBe(`The node at ${hostOf(keyed)} ${fault}`)

    node.intercept = () => 'drop'
    expect(await ask('eth_getBalance', [safe])).toEqual({
      code: 4901,
      message: expect.not.stringContaining('127.0.0.1'),
    })
    keyed.intercept = undefined
    await ask('eth_getBalance', [safe])
    await expect.poll(() => faultsOf(engine)).toEqual([`The node at ${hostOf(node)} does not answer.`])
  })
})

test('a gateway URL is saved only if a gateway answers there', async () => {
  const { first, gateway, service } = await setUpTeam(chain, 'gateway', { gatewayUrl: 'http://127.0.0.1:9' })
  const save = (text: string) => changeSetting(first.engine, { name: 'gatewayUrl', text })
  await expect(save('gateway')).rejects.toMatchObject({
    kind: 'invalid-input',
    message: 'This must be an http or https URL.',
  })
  await expect(save(service.url)).rejects.toThrow(`No gateway answers at ${hostOf(service)}`)
  gateway.mode = 'down'
  await expect(save(gateway.url)).rejects.toMatchObject({ kind: 'backend-unreachable' })
  expect(settingsOf(first.engine).gatewayUrl).toBe('http://127.0.0.1:9')
  gateway.mode = 'normal'
  await save(gateway.url)
  expect(settingsOf(first.engine).gatewayUrl).toBe(gateway.url)
})

describe('a trial on a fork', () => {
  const trial = [call(to, '0x', parseEther('50'))]

  test('reaches no backend, even once the real node is back, until the user says so', async () => {
    const { first, ledger } = await setUpTeam(chain, 'auto')
    const { engine, safeId } = first
    const fork = await closing(startAnvil(chain.id, ['--fork-url', chain.url, '--no-storage-caching']))
    await editChain(engine, { rpcUrls: [fork.url] })
    // A wallet signs for a fork only if it is on that fork too.
    await post(fork.url, { jsonrpc: '2.0', id: 1, method: 'evm_mine', params: [] })
    first.holder.around = async (asked, proceed) =>
      asked.method === 'eth_getBlockByNumber' ? (await post(fork.url, asked)).result : proceed()
    const id = await first.propose(trial)
    await shareSignatures(engine, { id, release: true })
    expect(first.proposal(id).sharing.problem).toContain('was a fork')

    await editChain(engine, { rpcUrls: [chain.url] })
    await syncQueue(engine, { id: safeId })
    expect(ledger.transactions.size).toBe(0)
    await shareSignatures(engine, { id, release: true })
    expect([ledger.transactions.size, first.proposal(id).sharing.problem]).toEqual([1, undefined])
  })

  test.each([
    ['is down', 'drop'],
    ['limits requests', overRateLimit(60)],
    [
      'cannot be reached by its proxy',
      refusal(503, -32011, 'no backend is currently healthy to serve traffic'),
    ],
  ])('is not ruled out while the node %s', async (_, reply) => {
    const { first, ledger } = await setUpTeam(chain, 'gateway')
    first.node.intercept = ({ method }) => (method.startsWith('eth_') ? undefined : reply)
    const id = await first.propose(trial)
    await shareSignatures(first.engine, { id })
    expect([ledger.transactions.size, first.proposal(id).sharing.problem]).toEqual([
      0,
      expect.stringContaining('could not tell'),
    ])
  })

  test.each([
    ['a JSON-RPC error', refusal(403, -32001, 'rpc method is not whitelisted')],
    ['a bare status', { status: 405, body: 'Method not allowed' }],
  ])('is ruled out by a node that turns the question down with %s', async (_, reply) => {
    const { first, ledger } = await setUpTeam(chain, 'gateway')
    first.node.intercept = ({ method }) => (method.startsWith('eth_') ? undefined : reply)
    await shareSignatures(first.engine, { id: await first.propose(trial) })
    expect(ledger.transactions.size).toBe(1)
  })
})
