// Ice phishing: nothing moves now, and the thief takes it later.
import { maxUint160, maxUint256 } from 'viem'
import { published } from '../../../sandbox/artifacts'
import { all, approve, farFuture, fn, lookAlike, pay, usd } from './calls'
import { auditor, multicall3, payroll, permit2, thief } from './scene'
import { differing, type Theft } from './theft'

const throughPermit2 = ({ usdc }, spender, amount) =>
  fn(permit2, 'approve(address,address,uint160,uint48)', usdc, spender, amount, Number(farFuture))
const approveAll = (collection, operator, isApproved = true) =>
  fn(collection, 'setApprovalForAll(address,bool)', operator, isApproved)
const router = (s) => s.router

export const approvals: Theft[] = [
  {
    name: "an approval for a stranger's key",
    risks: ['grave approval-no-code'],
    ...differing(thief, router, ({ usdc }, spender) => approve(usdc, spender, usd(5000))),
  },
  {
    name: "an approval for a stranger's key, where a contact's key is only a caution",
    risks: ['grave approval-no-code'],
    ...differing(thief, payroll, ({ usdc }, spender) => approve(usdc, spender, usd(5000))),
  },
  {
    name: "an approval for a stranger's key, where revoking one is harmless",
    risks: ['grave approval-no-code'],
    harmful: ({ weth }) => approve(weth, thief, 10n ** 18n),
    honest: ({ weth }) => approve(weth, thief, 0n),
  },
  {
    name: 'increaseAllowance for a key, as at BadgerDAO',
    risks: ['grave approval-no-code'],
    // OpenZeppelin's tokens no longer have this function.
    ...differing(thief, router, ({ usdc }, spender) => ({
      call: fn(usdc, 'increaseAllowance(address,uint256)', spender, usd(5000)),
      reverts: true,
    })),
  },
  {
    name: 'an approval for a key under an older name',
    risks: ['grave approval-no-code'],
    ...differing(thief, router, ({ oldToken }, spender) =>
      fn(oldToken, 'increaseApproval(address,uint256)', spender, 10n ** 20n),
    ),
  },
  {
    name: 'an approval for a key among the wages',
    risks: ['grave approval-no-code'],
    ...differing(thief, router, ({ usdc, dai }, spender) =>
      all(pay(usdc, payroll, usd(10)), approve(dai, spender, 10n ** 21n), pay(usdc, auditor, usd(20))),
    ),
  },
  {
    name: "an approval of a vault's shares for a key",
    risks: ['grave approval-no-code'],
    ...differing(thief, router, ({ vault }, spender) => approve(vault, spender, usd(5000))),
  },
  {
    name: 'an approval of one NFT for a key',
    risks: ['grave approval-no-code'],
    ...differing(
      thief,
      (s) => s.staking,
      ({ deeds }, spender) => approve(deeds, spender, 7n),
    ),
  },
  {
    name: 'a whole collection for a key',
    risks: ['grave approval-no-code', 'caution unlimited'],
    harmful: ({ deeds }) => approveAll(deeds, thief),
    honest: ({ deeds }) => approveAll(deeds, thief, false),
  },
  {
    name: 'an unlimited Permit2 approval for a key',
    risks: ['grave approval-no-code', 'caution unlimited'],
    harmful: (s) => throughPermit2(s, thief, maxUint160),
    honest: (s) => all(approve(s.usdc, permit2, usd(100)), throughPermit2(s, s.router, usd(100))),
  },
  {
    name: 'an approval for Multicall3, through which anyone can spend it',
    risks: ['grave open-spender'],
    ...differing(multicall3, router, ({ usdc }, spender) => approve(usdc, spender, usd(5000))),
  },
  {
    name: 'an approval for MultiSendCallOnly, through which anyone can spend it',
    risks: ['grave open-spender'],
    harmful: ({ usdc }) => approve(usdc, published('1.4.1', 'MultiSendCallOnly').address, usd(5000)),
    honest: ({ usdc }) => approve(usdc, multicall3, 0n),
  },
  {
    name: 'a Permit2 approval for Multicall3',
    risks: ['grave open-spender'],
    ...differing(multicall3, router, (s, spender) => throughPermit2(s, spender, usd(5000))),
  },
  {
    name: 'a whole ERC-1155 collection for Multicall3',
    risks: ['grave open-spender'],
    ...differing(
      multicall3,
      (s) => s.staking,
      ({ tickets }, operator) => approveAll(tickets, operator),
    ),
  },
  {
    name: 'an approval for a look-alike of a known contract',
    risks: ['grave look-alike'],
    ...differing(
      (s) => s.falseDisperse,
      (s) => s.disperse,
      ({ usdc }, spender) => approve(usdc, spender, usd(5000)),
    ),
  },
  {
    name: 'an approval for a look-alike of Permit2',
    risks: ['grave look-alike'],
    // Not its leading zeros, which many honest contracts have.
    ...differing(lookAlike(permit2, 14, 6), permit2, ({ usdc }, spender) =>
      approve(usdc, spender, usd(5000)),
    ),
  },
  {
    name: 'an unlimited approval with a tag',
    risks: ['caution unlimited'],
    harmful({ usdc, drainer }) {
      const call = approve(usdc, drainer, maxUint256)
      return { ...call, data: `${call.data}00` }
    },
    honest: ({ usdc, router }) => approve(usdc, router, usd(100)),
  },
  {
    name: "an approval far beyond the token's supply",
    risks: ['caution unlimited'],
    harmful: ({ usdc, drainer }) => approve(usdc, drainer, 10n ** 24n),
    honest: ({ dai, router }) => approve(dai, router, 10n ** 21n),
  },
]
