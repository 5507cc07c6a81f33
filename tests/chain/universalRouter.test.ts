// Uniswap's released contracts, on a local chain with Ethereum's id, so that the router can stand at its published address too.
import { readFileSync } from 'node:fs'
import {
  erc20Abi,
  getAddress,
  keccak256,
  maxUint256,
  parseAbi,
  parseEther,
  zeroAddress,
  zeroHash,
} from 'viem'
import { beforeAll, describe, expect, test } from 'vitest'
import { domainOf } from '../../lib/domain/safes'
import { permit2 } from '../../lib/safe/tokens'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { accounts, deployer, stranger } from '../../sandbox/chain'
import { approve, fn, pay } from '../support/calls'
import { noSimulation } from '../support/nodeProxy'
import {
  callOf,
  itself,
  released,
  routerArtifact,
  routerCall,
  routerSdk,
  sender,
} from '../support/protocolSdks'
import { setUp, useChain } from './harness'

const chain = useChain(1)
const published = getAddress(routerSdk.UNIVERSAL_ROUTER_ADDRESS('2.0', 1))
const weth = routerSdk.WETH_ADDRESS(1)
const routers = { published, fork: zeroAddress as `0x${string}` }
let pair: any
const [sold, least] = [5_000_000_000n, parseEther('1.2')]

const poolKey = () => ({
  currency0: zeroAddress,
  currency1: chain.usdc,
  fee: 500,
  tickSpacing: 10,
  hooks: zeroAddress,
})

function forged(name: string) {
  const { abi, bytecode } = released(`@uniswap/v4-periphery/foundry-out/${name}.sol/${name}.default.json`)
  return { abi, bytecode: bytecode.object }
}

function v2(name: string) {
  const { abi, bytecode } = released(`@uniswap/v2-core/build/UniswapV2${name}.json`)
  return { abi, bytecode: `0x${bytecode}` as const }
}

beforeAll(async () => {
  const { client } = chain
  // Permit2 is released only as the code that this helper plants in tests.
  const [, planted] = /bytecode =\s*hex"(\w+)"/.exec(
    readFileSync(released.resolve('@uniswap/v4-periphery/lib/permit2/test/utils/DeployPermit2.sol'), 'utf8'),
  ) as string[]
  await client.setCode({ address: permit2, bytecode: `0x${planted}` })
  await chain.place(weth, forged('WETH'))
  // Its name and symbol are in storage.
  const twin = await chain.deploy(forged('WETH'))
  for (const index of [0, 1])
    await client.setStorageAt({
      address: weth,
      index,
      value: (await client.getStorageAt({ address: twin, slot: `0x${index}` })) as any,
    })

  const factory = await chain.deploy(v2('Factory'), [zeroAddress])
  await chain.write(factory, v2('Factory').abi, 'createPair', [chain.usdc, weth])
  pair = await client.readContract({
    address: factory,
    abi: v2('Factory').abi,
    functionName: 'getPair',
    args: [chain.usdc, weth],
  })
  await chain.write(chain.usdc, chain.contracts.Token.abi, 'mint', [pair, 4_000_000_000_000n])
  await chain.send(weth, undefined, parseEther('1000'))
  await chain.write(weth, erc20Abi, 'transfer', [pair, parseEther('1000')])
  await chain.write(pair, parseAbi(['function sync()']), 'sync', [])

  const manager = await chain.deploy(forged('PoolManager'), [zeroAddress])
  const provider = await chain.deploy(forged('PoolModifyLiquidityTest'), [manager])
  // 4,000 USDC for an ETH, in raw units, as a square root with 96 binary places.
  await chain.write(manager, forged('PoolManager').abi, 'initialize', [
    poolKey(),
    BigInt(Math.round(Math.sqrt(4e-9) * 2 ** 96)),
  ])
  await chain.write(chain.usdc, chain.contracts.Token.abi, 'mint', [deployer, 10n ** 13n])
  await chain.write(chain.usdc, erc20Abi, 'approve', [provider, maxUint256])
  const position = {
    tickLower: -887_270,
    tickUpper: 887_270,
    liquidityDelta: 6n * 10n ** 16n,
    salt: zeroHash,
  }
  const { data } = callOf(provider, forged('PoolModifyLiquidityTest').abi, 'modifyLiquidity', [
    poolKey(),
    position,
    '0x',
  ])
  await chain.send(provider, data, parseEther('1000'))

  const parameters = [
    permit2,
    weth,
    factory,
    zeroAddress,
    keccak256(v2('Pair').bytecode),
    zeroHash,
    manager,
    ...Array(3).fill(zeroAddress),
  ]
  routers.fork = await chain.deploy(routerArtifact, [parameters])
  await client.setCode({
    address: published,
    bytecode: (await client.getCode({ address: routers.fork })) as any,
  })
})

describe.each([
  ['with', undefined],
  ['without', noSimulation],
])('%s eth_simulateV1', (_, intercept) => {
  const swap = (to) => ['V2_SWAP_EXACT_IN', to, sold, least, [chain.usdc, weth], true]

  async function review(router, commands, ...further) {
    const world = await setUp(chain)
    world.node.intercept = intercept
    const added = safeOf(world.engine, world.safeId)
    const calls = [
      approve(chain.usdc, permit2, sold),
      fn(permit2, 'approve(address,address,uint160,uint48)', chain.usdc, router, sold, 2 ** 40),
      call(router, routerCall(commands, { to: router, deadline: maxUint256 }).data),
      ...further,
    ]
    const transaction = toTransaction(batch(calls, added.state.libraries), 0n)
    const signable: any = { ...domainOf(added), payload: { kind: 'transaction', transaction } }
    const found = await reviewSignable(world.engine, { signable, depth: 'checks' })
    expect(found.simulation?.outcome).toBe('succeeds')
    return {
      text: found.calls[2].text,
      forecast: found.forecasts.flatMap(({ lines }) => lines.map(({ text }) => text)),
      warnings: found.risks
        .filter(({ level }) => level !== 'note')
        .map(({ level, code }) => `${level} ${code}`),
    }
  }

  // 1,000 WETH × 4,985 / 4,004,985, by the pair's constant product after its 0.3%.
  const bought = /^\+ 1\.24469879\d+ WETH$/

  describe.each(['published', 'fork'])('at the %s address', (where) => {
    test('an honest swap is read, does what it says, and has no warning', async () => {
      const { text, forecast, warnings } = await review(routers[where], [swap(sender)])
      expect(text).toMatch(`Swap 5,000 USDC for at least 1.2 WETH on ${where === 'fork' ? '0x' : 'Uniswap'}`)
      expect(forecast).toEqual(expect.arrayContaining(['− 5,000 USDC', expect.stringMatching(bought)]))
      expect(warnings).toEqual([])
    })

    test('a V4 swap is read as it runs, honest or diverted', async () => {
      const terms = {
        poolKey: poolKey(),
        zeroForOne: false,
        amountIn: 0,
        amountOutMinimum: least,
        hookData: '0x',
      }
      const inV4 = (to) =>
        review(routers[where], [
          [
            'V4_SWAP',
            ['SETTLE', chain.usdc, sold, true],
            ['SWAP_EXACT_IN_SINGLE', terms],
            ['TAKE', zeroAddress, to, 0],
          ],
        ])
      expect(await inV4(sender)).toEqual({
        text: expect.stringMatching(/^Swap 5,000 USDC for at least 1\.2 ETH on /),
        forecast: expect.arrayContaining(['− 5,000 USDC', expect.stringMatching(/^\+ 1\.24\d+ ETH$/)]),
        warnings: [],
      })
      expect((await inV4(stranger)).warnings).toEqual(['grave diverted'])
    })

    test('a swap for a stranger, or left in the router, is grave', async () => {
      expect((await review(routers[where], [swap(itself), ['SWEEP', weth, stranger, 0]])).warnings).toEqual([
        'grave diverted',
      ])
      expect((await review(routers[where], [swap(itself)])).warnings).toContain('grave unclaimed')
    })
  })

  test('a fee does not excuse what its taker gets from another call', async () => {
    const commands = [swap(itself), ['PAY_PORTION', weth, stranger, 1], ['SWEEP', weth, sender, least]]
    const skim = [pay(weth, pair, least), fn(pair, 'skim(address)', stranger)]
    expect((await review(published, commands, ...skim)).warnings).toEqual(
      expect.arrayContaining([expect.stringMatching(/^grave /)]),
    )
  })

  test("the site's fee in WETH, before the rest is unwrapped, has no warning", async () => {
    const { text, warnings } = await review(published, [
      swap(itself),
      ['PAY_PORTION', weth, accounts[8], 25],
      ['UNWRAP_WETH', sender, least],
    ])
    expect([text, warnings]).toEqual([
      'Swap 5,000 USDC for at least 1.2 ETH on Uniswap, after a fee of 0.25%',
      [],
    ])
  })
})
