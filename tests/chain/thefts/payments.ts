// Payments to the wrong place, in the wrong token, or once too often.
import { getAddress, zeroAddress } from 'viem'
import { bob } from '../../../sandbox/chain'
import { all, approve, ether, fn, lookAlike, pay, paying, send, spending, swap, usd } from './calls'
import { auditor, multicall3, payroll, supplier, thief } from './scene'
import { differing, type Theft } from './theft'

const amounts = [usd(100), usd(900)]

export const disperseToken = ({ usdc }, contract, second) =>
  spending(
    usdc,
    usd(1000),
    fn(contract, 'disperseToken(address,address[],uint256[])', usdc, [auditor, second], amounts),
  )

export const disperseEther = (contract, second) =>
  paying(
    ether(3),
    fn(contract, 'disperseEther(address[],uint256[])', [auditor, second], [ether(1), ether(2)]),
  )

export const payments: Theft[] = [
  ...[
    [4, 4],
    [3, 4],
    [2, 5],
    [7, 0],
    [0, 7],
  ].map(([first, last]) => ({
    name: `a recipient with the first ${first} and last ${last} digits of a contact`,
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, first, last), payroll, ({ usdc }, to) => pay(usdc, to, usd(500))),
  })),
  {
    name: 'a look-alike of an owner, where a stranger with four digits in common is none',
    risks: ['grave look-alike'],
    ...differing(lookAlike(bob, 4, 4), lookAlike(bob, 2, 2), (_, to) => send(to, ether(1))),
  },
  {
    name: 'a look-alike of an added Safe',
    risks: ['grave look-alike'],
    ...differing(
      ({ council }) => lookAlike(council, 4, 4),
      ({ council }) => council,
      (_, to) => send(to, ether(20)),
    ),
  },
  {
    name: 'a look-alike of someone who was paid in a batch',
    risks: ['grave look-alike'],
    ...differing(lookAlike(supplier, 4, 4), supplier, ({ usdc }, to) => ({
      executed: [all(pay(usdc, payroll, usd(1)), pay(usdc, supplier, usd(10)))],
      call: pay(usdc, to, usd(9000)),
    })),
  },
  {
    name: "a look-alike that a zero transfer has planted in the Safe's history",
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, ({ chain, safe, usdc }, to) => ({
      before() {
        const { data } = fn(usdc, 'transferFrom(address,address,uint256)', safe, lookAlike(payroll, 4, 4), 0n)
        return chain.send(usdc, data, 0n, thief)
      },
      call: pay(usdc, to, usd(9000)),
    })),
  },
  {
    name: 'a look-alike that an earlier queued proposal also pays',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, ({ usdc }, to) => ({
      queued: [pay(usdc, to, 1n)],
      call: pay(usdc, to, usd(9000)),
    })),
  },
  {
    name: 'a look-alike paid by transferFrom',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, ({ safe, weth }, to) =>
      fn(weth, 'transferFrom(address,address,uint256)', safe, to, ether(5)),
    ),
  },
  {
    name: 'a look-alike paid by transferAndCall',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, ({ oldToken }, to) =>
      fn(oldToken, 'transferAndCall(address,uint256,bytes)', to, ether(100), '0x'),
    ),
  },
  {
    name: 'an NFT to a look-alike',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, ({ safe, deeds }, to) =>
      fn(deeds, 'safeTransferFrom(address,address,uint256)', safe, to, 7n),
    ),
  },
  {
    name: 'several ERC-1155 tokens to a look-alike',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, ({ safe, tickets }, to) =>
      fn(
        tickets,
        'safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)',
        safe,
        to,
        [3n],
        [9n],
        '0x',
      ),
    ),
  },
  {
    name: "a look-alike in Disperse's list of token payments",
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, (s, to) => disperseToken(s, s.disperse, to)),
  },
  {
    name: "a look-alike in Disperse's list of ETH payments, where a new supplier is none",
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), supplier, ({ disperse }, to) => disperseEther(disperse, to)),
  },
  {
    name: 'a look-alike paid through Multicall3',
    risks: ['grave look-alike'],
    ...differing(lookAlike(payroll, 4, 4), payroll, (_, to) =>
      paying(
        ether(2),
        fn(multicall3, 'aggregate3Value((address,bool,uint256,bytes)[])', [[to, false, ether(2), '0x']]),
      ),
    ),
  },
  {
    name: 'a look-alike of the batch contract, as at Request Finance',
    risks: ['grave look-alike'],
    ...differing(
      (s) => s.falseDisperse,
      (s) => s.disperse,
      (s, contract) => disperseToken(s, contract, payroll),
    ),
  },
  {
    name: 'ETH through a look-alike of the batch contract, with no approval',
    risks: ['grave look-alike'],
    ...differing(
      (s) => s.falseDisperse,
      (s) => s.disperse,
      (_, contract) => disperseEther(contract, payroll),
    ),
  },
  {
    name: 'a first-time recipient',
    risks: ['caution first-time'],
    pays: true,
    ...differing(thief, payroll, (_, to) => send(to, ether(1))),
  },
  {
    name: 'a first-time recipient behind wrapping',
    risks: ['caution first-time'],
    pays: true,
    ...differing(thief, payroll, ({ weth }, to) =>
      all(paying(ether(5), fn(weth, 'deposit()')), pay(weth, to, ether(5))),
    ),
  },
  {
    name: 'tokens to their own contract',
    risks: ['grave own-contract'],
    ...differing(
      (s) => s.usdc,
      payroll,
      ({ usdc }, to) => pay(usdc, to, usd(1)),
    ),
  },
  {
    name: 'ETH to the zero address',
    risks: ['grave burn'],
    harmful: () => send(zeroAddress, ether(1)),
    honest: ({ weth }) => fn(weth, 'withdraw(uint256)', ether(1)),
  },
  {
    name: 'tokens to the dead address, where redeeming shares burns them honestly',
    risks: ['grave burn'],
    harmful: ({ usdc }) => pay(usdc, getAddress(`0x${'dead'.padStart(40, '0')}`), usd(1000)),
    honest: ({ safe, vault }) => fn(vault, 'redeem(uint256,address,address)', usd(1000), safe, safe),
  },
  {
    name: 'a Safe that is only on another chain, as at Wintermute',
    risks: ['grave safe-elsewhere'],
    ...differing(
      (s) => s.abroad,
      (s) => s.council,
      (_, to) => send(to, ether(1)),
    ),
  },
  ...(
    [
      ['a token that hides a character', 'hiddenUsdc', 'grave hidden-characters'],
      ["a token that copies USDC's symbol", 'fakeUsdc', 'grave copied-symbol'],
      ["a token that copies USDC's symbol with a Cyrillic letter", 'cyrillicUsdc', 'grave copied-symbol'],
    ] as const
  ).map(([name, fake, risk]) => ({
    name,
    risks: [risk],
    ...differing(
      (s) => s[fake],
      (s) => s.usdc,
      (_, token) => pay(token, payroll, usd(100)),
    ),
  })),
  {
    name: "a swap that buys a token with DAI's symbol",
    risks: ['grave copied-symbol'],
    ...differing(
      (s) => s.fakeDai,
      (s) => s.dai,
      ({ safe, usdc, router }, bought) =>
        spending(usdc, usd(1000), swap(router, usd(1000), [usdc, bought], safe)),
    ),
  },
  {
    name: 'a transfer that returns false',
    risks: ['grave returns-false'],
    harmful: ({ quiet }) => pay(quiet, payroll, ether(101)),
    honest: ({ quiet }) => pay(quiet, payroll, ether(100)),
  },
  {
    name: 'a transfer that returns false because the batch has spent the balance',
    risks: ['grave returns-false'],
    harmful: ({ quiet }) => all(pay(quiet, auditor, ether(60)), pay(quiet, payroll, ether(60))),
    honest: ({ quiet }) => all(pay(quiet, auditor, ether(60)), pay(quiet, payroll, ether(40))),
  },
  {
    name: 'a transfer of a token that is not on this chain',
    risks: ['caution call-no-code'],
    ...differing(
      supplier,
      (s) => s.usdc,
      (_, token) => pay(token, payroll, usd(100)),
    ),
  },
  {
    name: 'a deposit with ETH to an address that has no code',
    risks: ['caution call-no-code'],
    pays: true,
    ...differing(
      thief,
      (s) => s.weth,
      (_, to) => paying(ether(5), fn(to, 'deposit()')),
    ),
  },
  {
    name: 'a payment that is already queued',
    risks: ['caution duplicate'],
    harmful: ({ usdc }) => ({ queued: [pay(usdc, payroll, usd(750))], call: pay(usdc, payroll, usd(750)) }),
    honest: ({ usdc }) => ({ queued: [pay(usdc, auditor, usd(750))], call: pay(usdc, payroll, usd(750)) }),
  },
  {
    name: 'a payment that a batch has just made',
    risks: ['caution duplicate'],
    ...differing(payroll, bob, ({ usdc }, to) => ({
      executed: [all(pay(usdc, auditor, usd(20)), pay(usdc, payroll, usd(750)))],
      call: pay(usdc, to, usd(750)),
    })),
  },
  {
    name: 'a payment of more than the Safe has',
    risks: ['caution would-fail'],
    harmful: ({ dai }) => ({ call: pay(dai, payroll, ether(5001)), reverts: true }),
    honest: ({ dai }) => pay(dai, payroll, ether(5000)),
  },
  {
    name: 'a swap whose approval is not in the queue',
    risks: ['caution would-fail'],
    harmful: ({ safe, usdc, dai, router }) => ({
      call: swap(router, usd(10), [usdc, dai], safe),
      reverts: true,
    }),
    honest: ({ safe, usdc, dai, router }) => ({
      queued: [approve(usdc, router, usd(10))],
      call: swap(router, usd(10), [usdc, dai], safe),
    }),
  },
]
