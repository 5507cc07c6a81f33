import { formatEther, parseEther } from 'viem'
import { expect, test } from 'vitest'
import { matches } from '../../lib/domain/books/filter'
import { runQuery } from '../../lib/wallet/backends/queries'
import { watchToken } from '../../lib/wallet/backends/readBalances'
import { saveContacts } from '../../lib/wallet/contacts'
import { safeOf } from '../../lib/wallet/engine'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { published } from '../../sandbox/artifacts'
import { accounts, alice, bob, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { exported, ledger, noTraces, ofType } from '../support/books'
import { approve, fn, pay } from '../support/calls'
import { executeAll, multiSend, startMonth } from '../support/month'
import { oddToken } from '../support/oddTokens'
import { protocols } from '../support/protocols'
import { startStretchedNode } from '../support/stretchedNode'
import { closing, setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const figures = (rows) => rows.map(({ amount, asset }) => `${amount} ${asset}`)
const refuse = (message: string) => ({ error: { code: -32000, message } })

/** A time after all that has happened, and before all that will. */
async function nextHour() {
  const { timestamp } = await chain.client.getBlock()
  await chain.client.increaseTime({ seconds: 3600 })
  return Number(timestamp + 1n) * 1000
}

test('a row names the party, the signers, the fee and its payer, and marks a transfer between own Safes', async () => {
  const world = await setUp(chain)
  const { engine, safe } = world
  const other = await addSafe(engine, { chainId: chain.id, safe: await chain.createSafe(), name: 'Ops' })
  await saveContacts(engine, { entries: [{ chainId: chain.id, address: alice, name: 'Alice' }] })
  const from = await nextHour()
  const receipt = await executeAll(chain, safe, [pay(chain.usdc, other.safe, 1_500_000n), { to, value: 1n }])
  const { timestamp } = await chain.client.getBlock()
  const rows = ofType(await exported(world, { from }, [other.id]), 'In', 'Out')
  expect(rows).toMatchObject([
    {
      network: 'Sandbox',
      safe,
      safe_name: 'Treasury',
      description: 'Send 1.5 USDC to Ops',
      party: other.safe,
      party_name: 'Ops',
      own_safe: 'yes',
      amount: '-1.5',
      balance: '9998.5',
      nonce: '0',
      signers: `${bob}, Alice (${alice})`,
      fee: formatEther(receipt.gasUsed * receipt.effectiveGasPrice),
      transaction_hash: receipt.transactionHash,
    },
    { party: to, own_safe: '', amount: '-0.000000000000000001', nonce: '1', fee: '' },
    { safe: other.safe, party_name: 'Treasury', own_safe: 'yes', amount: '1.5', balance: '10001.5', fee: '' },
  ])
  expect(rows[0].fee_paid_by.toLowerCase()).toBe(receipt.from)
  expect(Date.parse(`${rows[0].time_utc}Z`)).toBe(Number(timestamp) * 1000)
})

test('History has both sides of a swap and the amount of a staking deposit, which the gateway leaves out', async () => {
  const { first } = await setUpTeam(chain, 'gateway')
  const month = await startMonth(chain, first.safe)
  await month.take('swap', 7_000_000n)
  await executeOutside(chain, first.safe, { ...fn(month.weth, 'deposit()'), value: parseEther('32') })
  const told = await runQuery(first.engine, { name: 'history', input: { safe: first.safeId, filter: 'all' } })
  expect(told.data.items.slice(0, 3).map(({ what }) => what.kind)).toEqual(['other', 'other', 'other'])
  expect((await ledger(first)).slice(0, 2).map(({ movements }) => movements)).toMatchObject([
    [
      { to: month.weth, amount: parseEther('32') },
      { symbol: 'WETH', to: first.safe, amount: parseEther('32') },
    ],
    [
      { symbol: 'USDC', from: first.safe, amount: 7_000_000n },
      { symbol: 'DAI', to: first.safe, amount: parseEther('7') },
    ],
  ])
})

test('a balance that changes with no log gets a row of its own', async () => {
  const world = await setUp(chain)
  const { token, abi } = await oddToken(chain, 'Freezable', world.safe, parseEther('10'))
  await watchToken(world.engine, { safe: world.safeId, token })
  const from = await nextHour()
  await chain.write(token, abi, 'mint', [world.safe, parseEther('0.25')])
  const rows = (await exported(world, { from })).filter(({ asset }) => asset === 'ICE')
  expect(rows.map(({ type, amount, balance }) => [type, amount, balance])).toEqual([
    ['Opening balance', '', '10'],
    ['Unexplained', '0.25', '10.25'],
    ['Closing balance', '', '10.25'],
  ])
})

test.each([
  ['none', 'traces', ['Out', '-2 ETH']],
  ['service', 'does not trace', ['Out', '-2 ETH']],
  ['gateway', 'does not trace', ['Out', '-2 ETH']],
  ['none', 'does not trace', ['Unexplained', '-2 ETH']],
])(
  'ether that an unknown module sent, with backend %s and a node that %s, is booked as %j',
  async (backend, node, row) => {
    const { first } = await setUpTeam(chain, backend)
    if (node !== 'traces') first.node.intercept = noTraces
    await executeOutside(chain, first.safe, fn(first.safe, 'enableModule(address)', stranger))
    const from = await nextHour()
    const spend = fn(
      first.safe,
      'execTransactionFromModule(address,uint256,bytes,uint8)',
      to,
      parseEther('2'),
      '0x',
      0,
    )
    await chain.send(spend.to, spend.data, 0n, stranger)
    const booked = (await exported(first, { from })).filter(({ amount }) => amount)
    expect(booked.map((each) => [each.type, ...figures([each])])).toEqual([row])
  },
)

test('with the gateway down the receipts are still there, and the file says what it rests on', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  gateway.mode = 'down'
  const rows = await exported(first)
  expect(figures(ofType(rows, 'In'))).toEqual(['100 ETH', '10000 USDC', '5000 DAI'])
  expect(ofType(rows, 'Notice')).toMatchObject([
    { description: expect.stringContaining('gateway cannot be reached') },
  ])
})

test("a gateway's false amount gives way to the receipt, and a transfer that it invents is marked and balanced", async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  gateway.lie = (reply) => {
    const real = reply.results?.find(
      ({ transaction }) => transaction?.txInfo.transferInfo?.tokenSymbol === 'USDC',
    )
    if (!real) return reply
    real.transaction.txInfo.transferInfo.value = '3000000'
    const invented = { ...real.transaction, id: 'invented', txHash: `0x${'1'.repeat(64)}` }
    return { ...reply, results: [{ ...real, transaction: invented }, ...reply.results] }
  }
  const rows = await exported(first)
  const usdc = rows.filter(({ asset, amount }) => asset === 'USDC' && amount)
  expect(usdc.map(({ type, amount, remark }) => [type, amount, /server's word/.test(remark)]).sort()).toEqual(
    [
      ['In', '10000', false],
      ['In', '3', true],
      ['Unexplained', '-3', false],
    ],
  )
  expect(ofType(rows, 'Notice')).toHaveLength(1)
})

test('a node with no old state gives the same figures, and the file says that they are not checked', async () => {
  const world = await setUp(chain)
  const from = await nextHour()
  await executeOutside(chain, world.safe, { to, value: parseEther('1') })
  const until = await nextHour()
  await executeOutside(chain, world.safe, { to, value: parseEther('2') })
  const head = await chain.client.getBlockNumber()
  world.node.intercept = ({ method, params }) =>
    method === 'eth_call' && params[1] < head ? refuse('missing trie node') : undefined
  const rows = await exported(world, { from, until })
  expect(
    rows
      .filter(({ asset }) => asset === 'ETH')
      .map(({ amount, balance, remark }) => [amount, balance, remark]),
  ).toEqual([
    ['', '100', 'Not checked against the node'],
    ['-1', '99', ''],
    ['', '99', 'Not checked against the node'],
  ])
  expect(ofType(rows, 'Notice')).toMatchObject([{ description: expect.stringContaining('archive node') }])
})

test('a node that wants a contract in every filter still gives all that the Safe did, and says what it may miss', async () => {
  const world = await setUp(chain)
  world.node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && !params[0].address ? refuse('specify an address') : undefined
  await executeOutside(chain, world.safe, pay(chain.usdc, to, 1_000_000n))
  const rows = await exported(world)
  expect(figures(ofType(rows, 'In', 'Out', 'Unexplained'))).toEqual(['100 ETH', '10000 USDC', '-1 USDC'])
  expect(ofType(rows, 'Notice')).toMatchObject([{ description: expect.stringContaining('known tokens') }])
})

test.each(['1.0.0', '1.1.1'])(
  'the books of Safe %s, which logs no receipt of ether, have it all the same with the node alone',
  async (version: any) => {
    const world = await setUp(chain, { version })
    await watchToken(world.engine, { safe: world.safeId, token: chain.usdc })
    const from = await nextHour()
    await executeOutside(chain, world.safe, pay(chain.usdc, to, 1_000_000n))
    await chain.send(world.safe, undefined, parseEther('3'))
    const rows = (await exported(world, { from })).filter(({ amount }) => amount)
    expect(rows.map((row) => [row.type, ...figures([row]), row.remark])).toEqual([
      ['Out', '-1 USDC', ''],
      ['In', '3 ETH', ''],
    ])
  },
)

test('what was sent to the address before the Safe was made is in its books', async () => {
  const snapshot = await chain.client.snapshot()
  const address = await chain.createSafe({ salt: 777n, isFunded: false })
  await chain.client.revert({ id: snapshot })
  await chain.send(chain.usdc, fn(chain.usdc, 'mint(address,uint256)', address, 4_000_000n).data)
  const world = await setUp(chain, { salt: 777n, isFunded: false })
  expect(figures((await exported(world)).filter(({ amount }) => amount))).toEqual(['4 USDC'])
})

test('money that arrives after History was read is found by the next look, though the gateway lags', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  await ledger(first)
  gateway.mode = 'stale'
  const floor = await chain.client.getBlockNumber()
  const airdrop = await chain.deploy((await protocols()).Weth)
  await chain.send(airdrop, undefined, 5n)
  await chain.send(airdrop, pay(airdrop, first.safe, 5n).data)
  await syncSafe(first.engine, { id: first.safeId })
  const { data } = await runQuery(first.engine, {
    name: 'recentLedger',
    input: { safe: first.safeId, floor: floor + 1n },
  })
  expect(data).toMatchObject([
    { cause: 'others', movements: [{ token: airdrop, amount: 5n, isListed: false }] },
  ])
})

test('on a long chain with a cap on logs, the nonce and balances lead to every entry, also past a rebasing token', async () => {
  const safe = await chain.createSafe()
  const ice = await oddToken(chain, 'Freezable', safe, 1n)
  for (let round = 1n; round <= 6n; round++) {
    await executeOutside(chain, safe, { to, value: round })
    for (let silent = 0; silent < 3; silent++) await chain.write(ice.token, ice.abi, 'mint', [safe, 1n])
    await chain.send(chain.usdc, fn(chain.usdc, 'mint(address,uint256)', safe, round).data)
  }
  const node = await closing(startStretchedNode(chain.url, { stretch: 100_000n, mostBlocks: 10_000n }))
  const world = await setUp(chain, { safe, chain: { rpcUrls: [node.url] } })
  for (const token of [chain.usdc, ice.token]) await watchToken(world.engine, { safe: world.safeId, token })
  const input = { safe: world.safeId, filter: 'all' } as const
  let page
  do page = (await runQuery(world.engine, { name: 'ledger', input })).data
  while (page.cursor)
  expect(page.items.slice(0, 12).map(({ nonce, movements }) => [nonce, movements[0].amount])).toEqual(
    [6n, 5n, 4n, 3n, 2n, 1n].flatMap((round) => [
      [undefined, round],
      [round - 1n, round],
    ]),
  )
  expect(page.items.at(-1).cause).toBe('creation')
  // Twelve entries, three of funding, the creation, the newest blocks, and three looks that prove the token silent.
  const windows = node.calls.filter(
    ({ method, params }) => method === 'eth_getLogs' && params[0].address === safe,
  )
  expect(windows.length).toBeLessThan(2 * 20)
})

test.each(['gateway', 'service', 'none'])(
  'with backend %s, a token that lay still has its balances, though it was all paid out later',
  async (backend) => {
    const { first, gateway } = await setUpTeam(chain, backend)
    gateway.lie = (reply) =>
      reply.items ? { ...reply, items: reply.items.filter(({ balance }) => balance !== '0') } : reply
    const from = await nextHour()
    await executeOutside(chain, first.safe, { to, value: parseEther('1') })
    const until = await nextHour()
    await executeOutside(chain, first.safe, pay(chain.dai, to, parseEther('5000')))
    const rows = await exported(first, { from, until })
    expect(
      ofType(rows, 'Closing balance', 'Notice').map(({ balance, asset }) => `${balance} ${asset}`),
    ).toEqual(['99 ETH', '5000 DAI', '10000 USDC'])
  },
)

test.each([
  ['a plain Safe', {}],
  ['an L2 Safe', { singleton: published('1.4.1', 'SafeL2').address }],
])(
  "what a stranger pulls from %s just before executing is not booked to the owners' signatures",
  async (kind, options) => {
    const world = await setUp(chain, options)
    const { safe } = world
    await watchToken(world.engine, { safe: world.safeId, token: chain.usdc })
    for (const spender of [multiSend, chain.exchange])
      await executeOutside(chain, safe, approve(chain.usdc, spender, 10n ** 10n))
    const pull = [fn(chain.usdc, 'transferFrom(address,address,uint256)', safe, to, 3_000_000n)]
    const from = await nextHour()
    await executeAll(chain, safe, [pay(chain.usdc, to, 20_000_000n)], pull)
    await executeAll(chain, safe, [{ ...pay(chain.usdc, to, 10n ** 20n), safeTxGas: 200_000n }], pull)
    const swap = fn(
      chain.exchange,
      'swap(address,address,uint256,uint256)',
      chain.usdc,
      chain.dai,
      1_000_000n,
      0n,
    )
    await executeAll(chain, safe, [swap], pull)
    const rows = ofType(await exported(world, { from }), 'Out', 'Failed', 'Unexplained')
    const taken = ['-3', '', 'Not by the owners']
    expect(rows.map(({ amount, nonce, remark }) => [amount, nonce, remark])).toEqual([
      ...[taken, ['-20', '2', ''], taken, ['', '3', '']],
      // Only an L2 Safe logs where a call to a contract begins.
      ...(kind === 'an L2 Safe'
        ? [taken, ['-1', '4', '']]
        : ['-3', '-1'].map((amount) => [amount, '4', 'Check the amounts'])),
    ])
  },
)

test('a node that has stopped ends the books at its last block and says so, and a period to come is refused', async () => {
  const world = await setUp(chain)
  const newest = Number((await chain.client.getBlock()).timestamp) * 1000
  const day = 86_400_000
  world.engine.clock = { ...world.engine.clock, now: () => newest + 10 * day }
  const rows = await exported(world, { until: newest + 5 * day })
  expect(ofType(rows, 'Notice')).toMatchObject([
    { description: expect.stringContaining('the books end there') },
  ])
  expect(Date.parse(`${rows.at(-1).time_utc}Z`)).toBe(newest)
  await expect(exported(world, { from: newest + 11 * day })).rejects.toThrow('has not begun')
})

test("a node that refuses all logs leaves the server's list, with a notice", async () => {
  const { first } = await setUpTeam(chain, 'gateway')
  first.node.intercept = ({ method }) => (method === 'eth_getLogs' ? refuse('Method not found') : undefined)
  const rows = await exported(first)
  expect(figures(ofType(rows, 'In', 'Unexplained'))).toEqual(['100 ETH', '10000 USDC', '5000 DAI'])
  expect(ofType(rows, 'Notice')).toMatchObject([
    { description: expect.stringContaining('refuses to search') },
  ])
})

test('without its receipt, a batch is not said to have moved nothing, and no payment gets the wrong nonce', async () => {
  const { first } = await setUpTeam(chain, 'service')
  const from = await nextHour()
  await executeAll(chain, first.safe, [{ to, value: parseEther('1') }, pay(chain.usdc, to, 2_000_000n)])
  first.node.intercept = ({ method }) =>
    method === 'eth_getTransactionReceipt' ? { result: null } : undefined
  const rows = (await exported(first, { from })).filter(({ transaction_hash }) => transaction_hash)
  expect(rows.map(({ type, amount, nonce }) => `${type} ${amount} ${nonce}`).sort()).toEqual([
    'Not known  0',
    'Not known  1',
    'Out -1 ',
    'Out -2 ',
  ])
})

test('Safe 1.1.1, which logs nothing of the ether that comes back, has both sides of an unwrapping', async () => {
  const world = await setUp(chain, { version: '1.1.1' })
  world.node.intercept = noTraces
  const weth = await chain.deploy((await protocols()).Weth)
  await executeOutside(chain, world.safe, { ...fn(weth, 'deposit()'), value: parseEther('3') })
  const from = await nextHour()
  await executeOutside(chain, world.safe, fn(weth, 'withdraw(uint256)', parseEther('1')))
  expect(figures(ofType(await exported(world, { from }), 'In', 'Out'))).toEqual(['-1 WETH', '1 ETH'])
})

test('a search takes a number for an amount, and a nonce only when it is called one', async () => {
  const world = await setUp(chain)
  for (const amount of [12_000_000n, 112_000_000n, 1_250_000_000n, 12_500_000n])
    await executeOutside(chain, world.safe, pay(chain.usdc, to, amount))
  const entries = await ledger(world)
  const words = { currency: { symbol: 'ETH', decimals: 18 }, tokens: {}, nameOf: () => undefined }
  const found = (search: string) =>
    entries
      .filter((entry) =>
        matches(words, safeOf(world.engine, world.safeId), entry, { kind: 'all', showSpam: false, search }),
      )
      .map(({ nonce }) => nonce)
  expect(['12 usdc', '12.5', '1,250', 'nonce 1', '2', entries[1].txHash.slice(0, 12)].map(found)).toEqual([
    [3n, 0n],
    [3n],
    [2n],
    [1n],
    [],
    [2n],
  ])
})
