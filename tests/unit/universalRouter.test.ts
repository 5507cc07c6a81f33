import { encodePacked, getAddress, maxUint160, parseEther, zeroAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import { deployments } from '../../lib/safe/readers/protocols/router/deployments'
import {
  clerk,
  dai,
  fork,
  friend,
  offlineSources,
  reviewCall,
  safe,
  thief,
  usdc,
  weth,
} from '../support/offlineSources'
import {
  callOf,
  itself,
  plan,
  routerArtifact,
  routerCall,
  routerSdk,
  sender,
  wholeBalance,
} from '../support/protocolSdks'

const [sold, least] = [5_000_000_000n, parseEther('1.2')]
const path = (from, to, fee = 500) => encodePacked(['address', 'uint24', 'address'], [from, fee, to])
const v3 = (to, min = least) => ['V3_SWAP_EXACT_IN', to, sold, min, path(usdc, weth), true]
const review = (commands, options?) => reviewCall(routerCall(commands, options))
const honest = 'Swap 5,000 USDC for at least 1.2 WETH on Uniswap'

test.each(['1.2', '2.0', '2.1.1'])('a V2 or V3 swap is read at the router of version %s', async (version) => {
  const prices = version === '2.1.1' ? [[]] : []
  for (const swap of [v3(sender), ['V2_SWAP_EXACT_IN', safe, sold, least, [usdc, dai, weth], true]])
    expect(await review([[...swap, ...prices]], { version })).toMatchObject({
      headline: honest,
      source: 'Shards',
      warnings: [],
    })
})

test("the addresses are those of Uniswap's SDK", () => {
  for (const [id, { wrapped, routers }] of Object.entries<any>(deployments)) {
    expect(wrapped).toBe(getAddress(routerSdk.WETH_ADDRESS(Number(id))))
    for (const [router, version] of Object.entries(routers)) {
      const candidates = version === '2.1' ? ['2.1.1', '2.1.2', '2.2.0'] : [version]
      expect(
        candidates.some(
          (each) => getAddress(routerSdk.UNIVERSAL_ROUTER_ADDRESS(each, Number(id))) === router,
        ),
      ).toBe(true)
    }
  }
})

test('anywhere else it is read, and Uniswap is not named as a fact', async () => {
  const { headline, source } = await review([v3(sender)], { to: fork })
  expect([headline, source]).toEqual([
    'Swap 5,000 USDC for at least 1.2 WETH on 0x3333…3333',
    expect.stringContaining('can imitate'),
  ])
  expect((await reviewCall(routerCall([v3(sender)]), offlineSources({}, 10))).headline).not.toContain(
    'Uniswap',
  )
})

test('an exact output has its path backwards, and its change comes back', async () => {
  const value = parseEther('2')
  const commands = [
    ['WRAP_ETH', itself, value],
    ['V3_SWAP_EXACT_OUT', sender, sold, value, path(usdc, weth), false],
  ]
  expect(await review([...commands, ['UNWRAP_WETH', sender, 0]], { value })).toMatchObject({
    headline: 'Swap at most 2 ETH for at least 5,000 USDC on Uniswap',
    warnings: [],
  })
  expect((await review(commands, { value })).warnings).toEqual(['grave unclaimed'])
  expect((await review([...commands, ['UNWRAP_WETH', thief, 0]], { value })).warnings).toEqual([
    'grave diverted',
  ])
})

test("split routes add up, and the site's fee is shown without a warning", async () => {
  const { headline, warnings, lines } = await review([
    v3(itself, 0n),
    ['V2_SWAP_EXACT_IN', itself, 1_000_000n, 0, [usdc, weth], true],
    ['PAY_PORTION', weth, clerk, 25],
    ['UNWRAP_WETH', sender, least],
  ])
  expect([headline, warnings]).toEqual([
    'Swap 5,001 USDC for at least 1.2 ETH on Uniswap, after a fee of 0.25%',
    [],
  ])
  expect(lines).toContain(`Fee to: ${clerk}`)
})

test('a minimum is told after the fee that comes out of it', async () => {
  const { headline } = await review([
    v3(itself),
    ['PAY_PORTION', weth, clerk, 100],
    ['SWEEP', weth, sender, 0],
  ])
  expect(headline).toBe('Swap 5,000 USDC for at least 1.188 WETH on Uniswap, after a fee of 1%')
})

test.each([
  ['the swap', [v3(thief)]],
  ['the sweep', [v3(itself), ['SWEEP', weth, thief, 0]]],
  ['a large portion', [v3(itself), ['PAY_PORTION', weth, thief, 101], ['SWEEP', weth, sender, 0]]],
  [
    'many small portions',
    [v3(itself), ...Array(3).fill(['PAY_PORTION', weth, thief, 50]), ['SWEEP', weth, sender, 0]],
  ],
  ['a transfer', [v3(itself), ['TRANSFER', weth, thief, wholeBalance], ['SWEEP', weth, sender, 0]]],
  ['what is above the minimum', [v3(itself), ['TRANSFER', weth, sender, least], ['SWEEP', weth, thief, 0]]],
  ['Permit2', [v3(sender), ['PERMIT2_TRANSFER_FROM', dai, thief, 1]]],
  [
    'a list for Permit2',
    [v3(sender), ['PERMIT2_TRANSFER_FROM_BATCH', [{ from: safe, to: thief, amount: 1, token: dai }]]],
  ],
  ['a sub-plan', [v3(itself), [[['SWEEP', weth, thief, 0]]], ['SWEEP', weth, sender, 0]]],
])('a stranger who is paid by %s is grave, and is in the headline', async (_, commands) => {
  expect(await review(commands)).toMatchObject({
    warnings: ['grave diverted'],
    headline: expect.stringContaining('0x8888…8888'),
  })
})

test('a receiver from the address book is only a caution', async () => {
  expect(await review([v3(friend)])).toMatchObject({
    headline: `${honest}, for Ann`,
    warnings: ['caution diverted'],
  })
})

test.each([
  ['never swept', [v3(itself)]],
  ['swept in another token', [v3(itself), ['SWEEP', dai, sender, 0]]],
  ['swept too early', [['SWEEP', weth, sender, 0], v3(itself)]],
  ['swept only by a sub-plan that may fail', [v3(itself), [[['SWEEP', weth, sender, parseEther('1000')]]]]],
])('proceeds that are %s are flagged as left to anyone', async (_, commands) => {
  const { risks, headline } = await review(commands)
  expect(risks[0]).toMatchObject({ level: 'grave', title: 'Anyone could take the WETH' })
  expect(headline).not.toContain('at least')
})

test('the V2 pair that a mixed route pays on its way is no receiver', async () => {
  const daiAndWeth = '0xA478c2975Ab1Ea89e8196811F51A7B7Ade33eB11'
  const first = ['V3_SWAP_EXACT_IN', daiAndWeth, sold, 0, path(usdc, dai), true]
  expect(
    await review([first, ['V2_SWAP_EXACT_IN', sender, wholeBalance, least, [dai, weth], false]]),
  ).toMatchObject({ headline: honest, warnings: [] })
  expect((await review([first])).warnings).toEqual(['grave diverted'])
})

test('a permit among the commands is judged as an approval', async () => {
  const permit = {
    details: { token: usdc, amount: maxUint160, expiration: 1893456000, nonce: 0 },
    spender: thief,
    sigDeadline: 1,
  }
  const { lines, warnings } = await review([['PERMIT2_PERMIT', permit, '0x'], v3(sender)])
  expect(lines).toContain('Let 0x8888…8888 spend unlimited USDC through Permit2')
  expect(warnings).toEqual(['caution unlimited'])
})

describe.each(['2.0', '2.1.1'])('V4 at the router of version %s', (version) => {
  const pool = { fee: 500, tickSpacing: 10, hooks: zeroAddress, hookData: '0x' }
  const poolKey = { currency0: zeroAddress, currency1: usdc, ...pool }
  const single = { poolKey, zeroForOne: false, hookData: '0x', minHopPriceX36: 0 }
  const v4 = (actions, value = 0n) => review([['V4_SWAP', ...actions]], { version, value })
  const sell = ['SWAP_EXACT_IN_SINGLE', { ...single, amountIn: sold, amountOutMinimum: least }]
  const forCoin = 'Swap 5,000 USDC for at least 1.2 ETH on Uniswap'

  test('a swap is settled and taken in full', async () => {
    expect(await v4([sell, ['SETTLE_ALL', usdc, maxUint160], ['TAKE_ALL', zeroAddress, 0]])).toMatchObject({
      headline: forCoin,
      warnings: [],
    })
  })

  test('an open amount is what was paid in before', async () => {
    const route = [dai, zeroAddress].map((intermediateCurrency) => ({ intermediateCurrency, ...pool }))
    const swap = { currencyIn: usdc, path: route, minHopPriceX36: [], amountIn: 0, amountOutMinimum: least }
    const { headline } = await v4([
      ['SETTLE', usdc, sold, true],
      ['SWAP_EXACT_IN', swap],
      ['TAKE', zeroAddress, sender, 0],
    ])
    expect(headline).toBe(forCoin)
  })

  test('an exact output is bounded by what it may cost', async () => {
    const terms = { amountOut: least, amountInMaximum: sold }
    const along = {
      ...terms,
      currencyOut: zeroAddress,
      path: [usdc, dai].map((intermediateCurrency) => ({ intermediateCurrency, ...pool })),
      minHopPriceX36: [],
    }
    for (const swap of [
      ['SWAP_EXACT_OUT_SINGLE', { ...single, ...terms }],
      ['SWAP_EXACT_OUT', along],
    ])
      expect(
        (await v4([swap, ['SETTLE', usdc, 0, true], ['TAKE', zeroAddress, sender, least]])).headline,
      ).toBe('Swap at most 5,000 USDC for at least 1.2 ETH on Uniswap')
  })

  test('whoever takes from the pools is judged', async () => {
    const settled = [sell, ['SETTLE', usdc, 0, true]]
    const rest = ['TAKE_ALL', zeroAddress, 0]
    expect((await v4([...settled, ['TAKE', zeroAddress, thief, 0]])).warnings).toEqual(['grave diverted'])
    expect((await v4([...settled, ['TAKE', zeroAddress, itself, 0]])).warnings).toEqual(['grave unclaimed'])
    expect((await v4([...settled, ['TAKE_PORTION', zeroAddress, thief, 5000], rest])).warnings).toEqual([
      'grave diverted',
    ])
    expect((await v4([...settled, ['TAKE_PORTION', zeroAddress, clerk, 25], rest])).warnings).toEqual([])
  })

  test("the other version's layout is refused, since the router would read other amounts from it", async () => {
    const to = routerSdk.UNIVERSAL_ROUTER_ADDRESS(version === '2.0' ? '2.1.1' : '2.0', 1)
    expect((await review([['V4_SWAP', sell]], { version, to })).warnings).toEqual(['grave unreadable'])
  })
})

describe('commands that no SDK would write', () => {
  const raw = (codes, inputs) =>
    reviewCall(
      callOf(routerSdk.UNIVERSAL_ROUTER_ADDRESS('2.0', 1), routerArtifact.abi, 'execute', [codes, inputs]),
    )
  const { inputs } = plan([v3(sender), ['SWEEP', weth, thief, 0]])

  test('an unknown command is shown, and no total is claimed', async () => {
    const { headline, lines, warnings } = await raw('0x0014', [inputs[0], '0xabcd'])
    expect([headline, warnings]).toEqual([
      'Run 2 commands on Uniswap, with 1 unknown step',
      ['caution unseen'],
    ])
    expect(lines.slice(-2)).toEqual(['Unknown command 0x14', 'Its data: 0xabcd'])
  })

  test('a bit that the router ignores hides no command', async () => {
    expect((await raw('0x00c4', inputs)).lines).toContain(`To: ${thief}`)
  })

  test('a short input, which the router would read past, is grave', async () => {
    expect((await raw('0x0004', [inputs[0], inputs[1].slice(0, 66)])).warnings).toEqual(['grave unreadable'])
  })
})
