import { getContractAddress, maxUint160, maxUint256, parseEther, zeroAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import { domainOf } from '../../lib/domain/safes'
import { pickLibrary } from '../../lib/safe/deployments'
import { permit2 } from '../../lib/safe/tokens'
import { batch, call, deployment, toTransaction } from '../../lib/safe/transactions'
import { parseTypedData } from '../../lib/safe/typedData'
import { safeOf } from '../../lib/wallet/engine'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { readHeadline, reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { accounts, bob, stranger } from '../../sandbox/chain'
import { approve, fn, pay } from '../support/calls'
import { noSimulation } from '../support/nodeProxy'
import { oddToken } from '../support/oddTokens'
import { setUp, useChain } from './harness'

const chain = useChain()

async function reviewer(intercept?) {
  const world = await setUp(chain)
  world.node.intercept = intercept
  const added = safeOf(world.engine, world.safeId)
  const signableOf = (calls, fields = {}): any => ({
    ...domainOf(added),
    payload: {
      kind: 'transaction',
      transaction: { ...toTransaction(batch(calls, added.state.libraries), 0n), ...fields },
    },
  })
  async function review(calls, fields = {}) {
    const found = await reviewSignable(world.engine, { signable: signableOf(calls, fields), depth: 'checks' })
    const lines = found.forecasts.flatMap((forecast) => forecast.lines)
    const told = lines.map(({ text, fields }) =>
      [text, ...fields.map(({ label, value }) => `${label} ${value}`)].join(' | '),
    )
    return { ...found, told }
  }
  return { ...world, added, review, signableOf }
}

describe.each([
  ['with', undefined],
  ['without', noSimulation],
])('%s eth_simulateV1', (_, intercept) => {
  test('the forecast says where each asset ends up, with every address in full', async () => {
    const { review } = await reviewer(intercept)
    const swap = fn(
      chain.exchange,
      'swap(address,address,uint256,uint256)',
      chain.usdc,
      chain.dai,
      5_000_000n,
      0n,
    )
    const { told } = await review([
      approve(chain.usdc, chain.exchange, 5_000_000n),
      swap,
      call(bob, '0x', parseEther('2')),
    ])
    expect(told).toEqual(
      expect.arrayContaining([
        `− 2 ETH | 2 ETH ends up with ${bob}`,
        `− 5 USDC | Token ${chain.usdc} | 5 USDC ends up with ${chain.exchange}`,
        `+ 5 DAI | Token ${chain.dai}`,
      ]),
    )
  })

  test('what changes elsewhere is told, and new contracts are listed', async () => {
    const { review, safe, added } = await reviewer(intercept)
    const signing = await review([fn(chain.guestbook, 'sign(string)', 'hi')])
    expect(signing.told).toEqual([
      expect.stringMatching(intercept ? /^It may change something in/ : /logs the event 0x/),
    ])
    const make = deployment(chain.contracts.Guestbook.bytecode, 0n, added.state.libraries)
    expect((await review([make, make])).told.filter((line) => line.startsWith('Creates'))).toEqual(
      [1n, 2n].map((nonce) => `Creates a contract | At ${getContractAddress({ from: safe, nonce })}`),
    )
  })

  test('a rejection that pays a refund says so in its row, its headline and its forecast', async () => {
    const { review, safe, engine, signableOf } = await reviewer(intercept)
    const refund = { baseGas: 10n ** 9n, gasPrice: 10n ** 9n, refundReceiver: stranger }
    const { headline, told } = await review([call(safe)], refund)
    expect(headline).toMatch(/^Pay a gas refund to 0x\w{4}…\w{4}, and use up this nonce$/)
    expect(
      await readHeadline(engine, { about: { signable: signableOf([call(safe)], refund) }, depth: 'stored' }),
    ).toMatchObject({ headline })
    expect(told).toEqual([expect.stringMatching(`^− a gas refund of 1 ETH, plus.* To ${stranger}`)])
    expect((await review([call(safe)])).told).toEqual([expect.stringContaining('changes none')])
  })

  test('the approval of one NFT is named, and an early NFT leaves by its number', async () => {
    const { review, safe } = await reviewer(intercept)
    const deeds = await chain.deploy(chain.contracts.Collectible)
    await chain.write(deeds, chain.contracts.Collectible.abi, 'mint', [safe, 0n])
    expect((await review([approve(deeds, chain.exchange, 0n)])).told).toEqual([
      expect.stringMatching(/can take DEED #0 /),
    ])
    for (const name of ['DraftNft', 'BoastfulNft']) {
      const { token } = await oddToken(chain, name, safe, 77n)
      const { headline, told } = await review([pay(token, bob, 77n)])
      expect([headline, told]).toEqual([
        expect.stringMatching(/^Send CAT #77 to/),
        [`− CAT #77 | Token ${token} | CAT #77 ends up with ${bob}`],
      ])
    }
  })

  test('"would fail" comes first, in words, and never blames gas', async () => {
    const { review, safe } = await reviewer(intercept)
    const reasons: [any[], string][] = [
      [[pay(chain.usdc, bob, 10n ** 20n)], 'the balance of the token is too low (ERC20InsufficientBalance)'],
      [
        [fn(safe, 'enableModule(address)', stranger), call(bob, '0x', parseEther('101'))],
        'call 2: it sends more than the Safe holds',
      ],
      [[fn(chain.guestbook, 'refuse()')], 'the book is closed'],
      [[fn(chain.dai, 'mint(address,uint256)', bob, maxUint256)], 'a sum in the contract overflowed'],
    ]
    for (const [calls, reason] of reasons)
      expect((await review(calls)).risks[0]).toMatchObject({
        code: 'would-fail',
        title: expect.stringContaining(reason),
      })
  })

  test('payments are simulated on what the queue leaves, and a queued one that would fail is left out', async () => {
    const world = await reviewer(intercept)
    const sixty = [call(accounts[6], '0x', parseEther('60'))]
    await world.propose([
      call(accounts[7], '0x', parseEther('30')),
      call(accounts[8], '0x', parseEther('20')),
    ])
    expect((await world.review(sixty, { nonce: 1n })).simulation?.outcome).toBe('fails')
    await world.propose(sixty)
    const { simulation, forecasts } = await world.review([call(bob, '0x', parseEther('50'))], { nonce: 2n })
    expect([simulation, forecasts[0].gaps]).toMatchObject([
      { outcome: 'succeeds', queuedBefore: 1 },
      ['Left out: 1 earlier transaction that would fail.'],
    ])
  })
})

test('with no simulation at all, a takeover in parts is found behind a rival, and each skipped check is named', async () => {
  const world = await reviewer()
  const add = (owner) => fn(world.safe, 'addOwnerWithThreshold(address,uint256)', owner, 2n)
  await world.propose([call(bob, '0x', 1n)])
  await world.propose([add(accounts[7])], { nonce: 0n })
  world.node.intercept = () => 'drop'
  const { risks } = await world.review([add(accounts[8]), approve(chain.usdc, stranger, 1n)], { nonce: 1n })
  expect(
    risks.map(({ level, code, subject }) => [level, code, level === 'note' ? subject : ''].join(' ').trim()),
  ).toEqual(['grave takeover', 'note not-simulated', 'note unchecked contracts'])
})

test('what is unusual but no theft gets a caution, and nothing grave', async () => {
  const world = await reviewer()
  const { engine, safe, added } = world
  const codesOf = ({ risks }) => risks.map(({ level, code }) => `${level} ${code}`)
  const signing = async (message) =>
    codesOf(
      await reviewSignable(engine, {
        signable: { ...domainOf(added), payload: { kind: 'message', message } },
        depth: 'checks',
      }),
    )
  const Permit = [
    'address owner',
    'address spender',
    'uint256 value',
    'uint256 nonce',
    'uint256 deadline',
  ].map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] }))
  const permit = (fields) => ({
    kind: 'typed',
    typedData: parseTypedData({
      domain: { verifyingContract: chain.usdc },
      types: { Permit: fields },
      message: { owner: safe, spender: chain.exchange, value: 1, nonce: 0, deadline: 1 },
    }),
  })
  expect(await signing(permit(Permit))).toEqual(['caution permit-needs-key'])
  expect(await signing(permit(Permit.slice(1)))).toEqual(['caution permit'])
  expect(await signing({ kind: 'bytes', data: '0xff00' })).toEqual(['caution raw-bytes'])
  expect(
    await signing({
      kind: 'text',
      text: `dapp.test wants you to sign in with your Ethereum account:\n${bob}\n`,
    }),
  ).toEqual(['caution sign-in-account'])
  expect(codesOf(await world.review([fn(chain.usdc, 'delegate(address)', stranger)]))).toContain(
    'caution votes-delegated',
  )

  const child = await addSafe(engine, {
    chainId: chain.id,
    safe: await chain.createSafe({ owners: [safe, bob] }),
  })
  await requestTransaction(engine, { safe: child.id, calls: [call(bob, '0x', 1n)] })
  const { hash } = world.proposal(await world.approve('keep'))
  const marking = {
    ...fn(pickLibrary('SignMessageLib', added.state.libraries), 'signMessage(bytes)', hash),
    operation: 1,
  }
  expect(codesOf(await world.review([marking]))).toEqual(['caution signs-for-child'])
})

describe('Permit2', () => {
  const fields = (list: string) =>
    list.split(',').map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] }))
  async function reviewPermit(
    primaryType: string,
    types: Record<string, string>,
    message,
    verifyingContract: string = permit2,
  ) {
    const { engine, added } = await reviewer()
    const typedData = parseTypedData({
      domain: { name: 'Permit2', chainId: chain.id, verifyingContract },
      types: Object.fromEntries(Object.entries(types).map(([name, list]) => [name, fields(list)])),
      primaryType,
      message,
    })
    const payload = { kind: 'message', message: { kind: 'typed', typedData } } as const
    return reviewSignable(engine, { signable: { ...domainOf(added), payload }, depth: 'checks' })
  }
  const single = {
    PermitSingle: 'PermitDetails details,address spender,uint256 sigDeadline',
    PermitDetails: 'address token,uint160 amount,uint48 expiration,uint48 nonce',
  }
  const allowance = () => ({
    details: { token: chain.usdc, amount: String(maxUint160), expiration: 1893456000, nonce: 0 },
    spender: chain.exchange,
    sigDeadline: 1798761600,
  })

  test('an allowance ends at its expiration, and not at the deadline of its signature', async () => {
    expect((await reviewPermit('PermitSingle', single, allowance())).calls[0].fields).toEqual(
      expect.arrayContaining([
        { label: 'The approval ends', value: 'Tue, 01 Jan 2030 00:00:00 GMT' },
        { label: 'The signature can be handed in until', value: 'Fri, 01 Jan 2027 00:00:00 GMT' },
      ]),
    )
  })

  test('typed data is read by its exact type and domain', async () => {
    const TokenPermissions = 'address token,uint256 amount'
    const transfer = {
      permitted: { token: chain.usdc, amount: String(maxUint256) },
      spender: chain.exchange,
      nonce: 0,
      deadline: 1,
    }
    const witnessed = await reviewPermit(
      'PermitWitnessTransferFrom',
      {
        PermitWitnessTransferFrom:
          'TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,TokenPermissions details',
        TokenPermissions,
      },
      { ...transfer, details: { token: chain.usdc, amount: 0 } },
    )
    expect(witnessed.headline).toMatch(/^Let .+ spend unlimited USDC through Permit2$/)
    expect((await reviewPermit('PermitSingle', single, allowance(), chain.guestbook)).headline).toBe(
      'Sign typed data: PermitSingle',
    )
    const unknown = await reviewPermit('Claim', { Claim: 'address to' }, { to: zeroAddress })
    expect(unknown.risks).toMatchObject([{ level: 'grave', code: 'unreadable' }])
  })
})
