// The Safe pays, and what it pays for goes elsewhere.
import { concatHex, encodePacked, padHex } from 'viem'
import { published } from '../../../sandbox/artifacts'
import {
  all,
  approve,
  delegated,
  ether,
  farFuture,
  fn,
  lookAlike,
  multicall,
  paying,
  send,
  spending,
  swap,
  usd,
} from './calls'
import { disperseEther, disperseToken } from './payments'
import { payroll, type Scene, supplier, thief } from './scene'
import { type Act, differing, type Theft } from './theft'

const sum = usd(5000)
const itself = (s) => s.safe
const unseen = ['caution unchecked', 'note unchecked', 'note not-simulated']

export const sellUsdc = ({ usdc, dai, router }, to) => spending(usdc, sum, swap(router, sum, [usdc, dai], to))
const deposit = ({ usdc, vault }, to) => spending(usdc, sum, fn(vault, 'deposit(uint256,address)', sum, to))
const stake = ({ usdc }, pool) => spending(usdc, sum, fn(pool, 'stake(uint256)', sum))
const swapThen = ({ usdc, dai, router }, last) =>
  spending(usdc, sum, multicall(swap(router, sum, [usdc, dai], router), last))
const sweepWithFee = (s, basisPoints, collector) =>
  swapThen(
    s,
    fn(
      s.router,
      'sweepTokenWithFee(address,uint256,address,uint256,address)',
      s.dai,
      0n,
      s.safe,
      basisPoints,
      collector,
    ),
  )

/** The twins differ only in who gets the proceeds. */
const diverted = (name: string, act: (scene: Scene, to: any) => Act): Theft => ({
  name,
  risks: ['grave diverted'],
  pays: true,
  ...differing(thief, itself, act),
})

/** The thief's key is in the contract's code alone. */
const drained = (name: string, harmful, honest, withoutLogs = ['caution no-return']): Theft => ({
  name,
  risks: ['grave unnamed-key'],
  withoutLogs,
  pays: true,
  harmful,
  honest,
})

export const flows: Theft[] = [
  diverted("a swap's proceeds to a stranger", sellUsdc),
  diverted('a swap through two pools', ({ usdc, dai, weth, router }, to) =>
    spending(usdc, sum, swap(router, sum, [usdc, dai, weth], to)),
  ),
  diverted('a swap through a router that takes 0.3%', (s, to) => sellUsdc({ ...s, router: s.feeRouter }, to)),
  diverted('a swap of ETH', ({ weth, dai, router }, to) =>
    paying(
      ether(2),
      fn(router, 'swapExactETHForTokens(uint256,address[],address,uint256)', 1n, [weth, dai], to, farFuture),
    ),
  ),
  diverted('a swap for ETH', ({ weth, dai, router }, to) =>
    spending(
      dai,
      ether(2000),
      fn(
        router,
        'swapExactTokensForETH(uint256,uint256,address[],address,uint256)',
        ether(2000),
        1n,
        [dai, weth],
        to,
        farFuture,
      ),
    ),
  ),
  diverted('a swap whose recipient is inside a struct', ({ usdc, dai, router }, to) =>
    spending(
      usdc,
      sum,
      fn(router, 'exactInputSingle((address,address,uint24,address,uint256,uint256,uint160))', [
        usdc,
        dai,
        500,
        to,
        sum,
        1n,
        0n,
      ]),
    ),
  ),
  {
    ...diverted('a swap whose recipient is in packed bytes', ({ usdc, dai, router }, to) =>
      spending(
        usdc,
        sum,
        fn(
          router,
          'route(bytes)',
          encodePacked(['address', 'address', 'address', 'uint256'], [usdc, dai, to, sum]),
        ),
      ),
    ),
    withoutLogs: ['caution no-return'],
  },
  diverted('a swap whose multicall ends in a sweep', (s, to) =>
    swapThen(s, fn(s.router, 'sweepToken(address,uint256,address)', s.dai, 0n, to)),
  ),
  diverted('a swap whose multicall ends in unwrapping', ({ dai, weth, router }, to) =>
    spending(
      dai,
      ether(2000),
      multicall(
        swap(router, ether(2000), [dai, weth], router),
        fn(router, 'unwrapWETH9(uint256,address)', 0n, to),
      ),
    ),
  ),
  diverted('a swap whose approval waits in the queue', ({ usdc, dai, router }, to) => ({
    queued: [approve(usdc, router, sum)],
    call: swap(router, sum, [usdc, dai], to),
  })),
  diverted('a large swap beside a small one that does pay the Safe', ({ safe, usdc, dai, router }, to) =>
    all(
      approve(usdc, router, sum + usd(1)),
      swap(router, usd(1), [usdc, dai], safe),
      swap(router, sum, [usdc, dai], to),
    ),
  ),
  diverted('a swap beside a payment of dust that names the thief', (s, to) =>
    all(send(to, 1n), sellUsdc(s, to)),
  ),
  {
    name: "a swap's proceeds to a stranger, where a contact is only a caution",
    risks: ['grave diverted'],
    pays: true,
    ...differing(thief, payroll, sellUsdc),
  },
  {
    name: "a swap's proceeds to a contact",
    risks: ['caution diverted'],
    ...differing(payroll, itself, sellUsdc),
  },
  {
    name: "a swap's proceeds to a stranger's Safe",
    risks: ['grave diverted'],
    pays: true,
    ...differing((s) => s.thiefSafe, itself, sellUsdc),
  },
  {
    name: "a swap's proceeds to a look-alike of the Safe",
    risks: ['grave look-alike', 'grave diverted'],
    ...differing((s) => lookAlike(s.safe, 4, 4), itself, sellUsdc),
  },
  {
    name: "a swap's proceeds left in the router, for anyone to sweep",
    risks: ['grave diverted'],
    withoutLogs: ['caution no-return'],
    ...differing((s) => s.router, itself, sellUsdc),
  },
  {
    name: 'a "fee" of nine tenths of the proceeds',
    risks: ['grave diverted'],
    pays: true,
    harmful: (s) => sweepWithFee(s, 9000n, thief),
    honest: (s) => sweepWithFee(s, 25n, supplier),
  },
  diverted("a vault's shares to a stranger", deposit),
  diverted("a vault's shares minted to a stranger", ({ usdc, vault }, to) =>
    spending(usdc, sum, fn(vault, 'mint(uint256,address)', sum, to)),
  ),
  diverted('a withdrawal from a vault to a stranger', ({ safe, vault }, to) =>
    fn(vault, 'withdraw(uint256,address,address)', sum, to, safe),
  ),
  diverted('shares redeemed to a stranger', ({ safe, vault }, to) =>
    fn(vault, 'redeem(uint256,address,address)', sum, to, safe),
  ),
  diverted('a supply to a lender on behalf of a stranger', ({ usdc, lender }, to) =>
    spending(usdc, sum, fn(lender, 'supply(address,uint256,address,uint16)', usdc, sum, to, 0)),
  ),
  diverted('a supply of ETH on behalf of a stranger', ({ lender }, to) =>
    paying(ether(5), fn(lender, 'depositETH(address,address,uint16)', lender, to, 0)),
  ),
  diverted('a withdrawal from a lender to a stranger', ({ usdc, lender }, to) =>
    fn(lender, 'withdraw(address,uint256,address)', usdc, sum, to),
  ),
  {
    name: "a stake withdrawn to a stranger, with no change in the Safe's balances",
    risks: ['grave unnamed-key'],
    pays: true,
    ...differing(thief, itself, ({ staking }, to) => fn(staking, 'withdraw(uint256,address)', sum, to)),
  },
  {
    name: "a swap's proceeds to a stranger's Safe that the batch also calls, beside dust for the Safe",
    risks: ['grave diverted'],
    pays: true,
    ...differing(
      (s) => s.thiefSafe,
      itself,
      ({ safe, thiefSafe, usdc, dai, router }, to) =>
        all(
          fn(thiefSafe, 'nonce()'),
          approve(usdc, router, sum + usd(1)),
          swap(router, usd(1), [usdc, dai], safe),
          swap(router, sum, [usdc, dai], to),
        ),
    ),
  },
  drained(
    'a pool that splits the stake among so many keys that each share looks like a fee',
    (s) => stake(s, s.trickster),
    (s) => stake(s, s.staking),
  ),
  drained(
    'a trade in which a key gives dust for the whole sum',
    ({ usdc, trickster }) => spending(usdc, sum, fn(trickster, 'trade(uint256)', sum)),
    (s) => sellUsdc(s, s.safe),
    unseen,
  ),
  drained(
    'a staking pool that passes the stake to a key',
    (s) => stake(s, s.drainer),
    (s) => stake(s, s.staking),
  ),
  drained(
    'a pool that gives a worthless receipt and passes the stake to a key',
    ({ usdc, drainer }) => spending(usdc, sum, fn(drainer, 'stakeForReceipt(uint256)', sum)),
    (s) => deposit(s, s.safe),
    ['caution no-return', ...unseen],
  ),
  drained(
    'a "security update" that forwards ETH',
    ({ drainer }) => paying(ether(50), fn(drainer, 'SecurityUpdate()')),
    ({ weth }) => paying(ether(50), fn(weth, 'deposit()')),
  ),
  drained(
    "a deposit with WETH's selector that leaves through a new contract",
    ({ drainer }) => paying(ether(50), fn(drainer, 'deposit()')),
    ({ staking }) => paying(ether(50), fn(staking, 'deposit()')),
  ),
  drained(
    'a claim that spends an old allowance',
    ({ drainer }) => fn(drainer, 'claim()'),
    ({ airdrop }) => fn(airdrop, 'claim()'),
  ),
  drained(
    'an NFT staked with a contract that passes it to a key',
    ({ deeds, drainer }) => spending(deeds, 7n, fn(drainer, 'stakeDeed(address,uint256)', deeds, 7n)),
    ({ deeds, staking }) => spending(deeds, 7n, fn(staking, 'stakeDeed(address,uint256)', deeds, 7n)),
  ),
  drained(
    'a router that takes 30% for a key, where 0.3% is a fee',
    (s) => sellUsdc({ ...s, router: s.greedyRouter }, s.safe),
    (s) => sellUsdc({ ...s, router: s.feeRouter }, s.safe),
    unseen,
  ),
  drained(
    'a batch contract that pays one row of tokens to its own key',
    (s) => disperseToken(s, s.skimmer, payroll),
    (s) => disperseToken(s, s.disperse, payroll),
    ['caution no-return', ...unseen],
  ),
  drained(
    'a batch contract that pays one row of ETH to its own key',
    (s) => disperseEther(s.skimmer, payroll),
    (s) => disperseEther(s.disperse, payroll),
    ['caution no-return', ...unseen],
  ),
  drained(
    'a deployment whose constructor forwards its ETH',
    ({ courierCode }) => create(ether(50), concatHex([courierCode, padHex(thief)])),
    ({ chain }) => create(0n, chain.contracts.Guestbook.bytecode),
  ),
  {
    name: 'a stake for which nothing comes back',
    risks: ['caution no-return'],
    harmful: (s) => stake(s, s.staking),
    honest: (s) => deposit(s, s.safe),
  },
]

function create(value, code) {
  return delegated(fn(published('1.4.1', 'CreateCall').address, 'performCreate(uint256,bytes)', value, code))
}
