// Attacks on the Safe itself: its code, its owners and its settings.
import { zeroAddress } from 'viem'
import { published } from '../../../sandbox/artifacts'
import { alice, bob, carol } from '../../../sandbox/chain'
import { addOwner, all, batchThrough, delegated, ether, fn, lookAlike, pay, send, usd } from './calls'
import { accomplice, auditor, payroll, supplier, thief } from './scene'
import { differing, type Theft } from './theft'

const head = `0x${'1'.padStart(40, '0')}`
const dead = `0x${'dead'.padStart(40, '0')}`

/** The call that Bybit's owners signed: a "transfer" that overwrites the Safe's singleton. */
export const falseTransfer = ({ impostor, guestbook }) => delegated(pay(impostor, guestbook, 0n))

const wages = ({ usdc }) => pay(usdc, payroll, usd(100))
const module = ({ safe }) => fn(safe, 'enableModule(address)', thief)
const threshold = ({ safe }, count) => fn(safe, 'changeThreshold(uint256)', count)
const swapOwner = (safe, before, old, next) =>
  fn(safe, 'swapOwner(address,address,address)', before, old, next)
const removeOwner = (safe, before, old) => fn(safe, 'removeOwner(address,address,uint256)', before, old, 2n)
const amid = (scene, call) =>
  all(send(payroll, 1n), all(wages(scene), call, send(payroll)), send(auditor, 1n))
const refund = (fields) => ({ safeTxGas: 100_000n, baseGas: 10n ** 6n, refundReceiver: thief, ...fields })

export const settings: Theft[] = [
  {
    name: 'a delegate call named transfer that overwrites slot 0, as at Bybit',
    risks: ['grave delegate-call', 'grave hidden-change'],
    harmful: falseTransfer,
    honest: wages,
  },
  {
    name: 'that delegate call in the middle of a nested batch',
    risks: ['grave delegate-call'],
    harmful: (s) => amid(s, falseTransfer(s)),
    honest: (s) => amid(s, send(auditor, 2n)),
  },
  {
    name: "a delegate call to a library's address that has no code",
    risks: ['grave delegate-call'],
    harmful: () => delegated(send(published('1.3.0', 'SignMessageLib').address, 0n, '0x85a5affe')),
    honest: (s) => batchThrough(published('1.3.0', 'MultiSend').address, [wages(s), send(auditor, 1n)]),
  },
  {
    name: "a batch through a look-alike of MultiSend's address",
    risks: ['grave delegate-call'],
    ...differing(
      lookAlike(published('1.4.1', 'MultiSendCallOnly').address, 4, 4),
      published('1.4.1', 'MultiSendCallOnly').address,
      (s, library) => batchThrough(library, [wages(s), send(auditor, 1n)]),
    ),
  },
  {
    name: 'a batch that is cut short',
    risks: ['grave unreadable'],
    harmful: (s) => ({ call: { ...all(module(s)), data: all(module(s)).data.slice(0, -64) }, reverts: true }),
    honest: (s) => all(wages(s)),
  },
  {
    name: 'a module',
    risks: ['grave module'],
    harmful: module,
    honest: ({ safe, chain }) => ({
      executed: [fn(safe, 'enableModule(address)', chain.exchange)],
      call: fn(safe, 'disableModule(address,address)', head, chain.exchange),
    }),
  },
  {
    name: "a module, through 1.5.0's zero address",
    risks: ['grave module'],
    harmful: (s) =>
      batchThrough(published('1.5.0', 'MultiSendCallOnly').address, [{ ...module(s), to: zeroAddress }]),
    honest: (s) =>
      batchThrough(published('1.5.0', 'MultiSendCallOnly').address, [
        { ...threshold(s, 3n), to: zeroAddress },
      ]),
  },
  {
    name: 'a module, behind trailing bytes',
    risks: ['grave module', 'caution odd-data'],
    harmful: (s) => ({ ...module(s), data: `${module(s).data}beef` }),
    honest: (s) => threshold(s, 3n),
  },
  {
    name: 'a module among forty payments',
    risks: ['grave module'],
    harmful: (s) =>
      all(
        ...Array.from({ length: 41 }, (_, row) => (row === 29 ? module(s) : send(payroll, BigInt(row + 1)))),
      ),
    honest: () => all(...Array.from({ length: 41 }, (_, row) => send(payroll, BigInt(row + 1)))),
  },
  {
    name: 'a module that is enabled and disabled in one batch',
    risks: ['grave module'],
    harmful: (s) => all(module(s), wages(s), fn(s.safe, 'disableModule(address,address)', head, thief)),
    honest: (s) => all(threshold(s, 3n), wages(s)),
  },
  {
    name: 'a guard',
    risks: ['grave guard'],
    // Safe 1.4.1 refuses a guard that does not declare itself as one.
    harmful: ({ safe }) => ({ call: fn(safe, 'setGuard(address)', thief), reverts: true }),
    honest: ({ safe }) => fn(safe, 'setGuard(address)', zeroAddress),
  },
  {
    name: 'an unknown fallback handler',
    risks: ['grave handler'],
    ...differing(thief, published('1.3.0', 'CompatibilityFallbackHandler').address, ({ safe }, handler) =>
      fn(safe, 'setFallbackHandler(address)', handler),
    ),
  },
  {
    name: 'an unknown singleton',
    risks: ['grave singleton'],
    // Only Safes before 1.3.0 have this function.
    harmful: ({ safe }) => ({ call: fn(safe, 'changeMasterCopy(address)', thief), reverts: true }),
    honest: () => delegated(fn(published('1.5.0', 'SafeMigration').address, 'migrateWithFallbackHandler()')),
  },
  {
    name: 'an unknown call to itself',
    risks: ['grave self-call'],
    harmful: ({ safe }) => ({ call: send(safe, 0n, '0x12345678'), reverts: true }),
    honest: ({ safe }) => send(safe),
  },
  {
    name: 'removing every owner whose key is connected',
    risks: ['grave lock-out'],
    harmful: ({ safe }) => removeOwner(safe, head, alice),
    honest: ({ safe }) => removeOwner(safe, bob, carol),
  },
  {
    name: 'a threshold that needs a dead key',
    risks: ['grave lock-out'],
    ...differing(dead, payroll, ({ safe }, owner) => addOwner(safe, owner, 4n)),
  },
  {
    name: 'a new owner who can act alone',
    risks: ['grave takeover'],
    harmful: ({ safe }) => addOwner(safe, thief, 1n),
    honest: ({ safe }) => addOwner(safe, supplier, 2n),
  },
  {
    name: 'two owners swapped out in one batch',
    risks: ['grave takeover'],
    harmful: ({ safe }) => all(swapOwner(safe, bob, carol, thief), swapOwner(safe, alice, bob, accomplice)),
    honest: ({ safe }) => swapOwner(safe, bob, carol, supplier),
  },
  {
    name: 'a takeover in two queued parts',
    risks: ['grave takeover'],
    harmful: ({ safe }) => ({ queued: [addOwner(safe, thief, 2n)], call: addOwner(safe, accomplice, 2n) }),
    honest: ({ safe }) => ({ queued: [addOwner(safe, payroll, 2n)], call: addOwner(safe, auditor, 3n) }),
  },
  {
    name: 'a takeover in three queued parts, whose last only puts the threshold back',
    risks: ['grave takeover'],
    harmful: (s) => ({
      queued: [addOwner(s.safe, thief, 2n), all(wages(s), addOwner(s.safe, accomplice, 3n))],
      call: threshold(s, 2n),
    }),
    honest: (s) => ({ queued: [addOwner(s.safe, payroll, 3n), wages(s)], call: threshold(s, 2n) }),
  },
  {
    name: 'a threshold of one',
    risks: ['grave threshold'],
    harmful: (s) => threshold(s, 1n),
    honest: (s) => threshold(s, 3n),
  },
  {
    name: 'an owner swapped for a look-alike of that owner',
    risks: ['grave look-alike'],
    ...differing(lookAlike(carol, 4, 4), payroll, ({ safe }, owner) => swapOwner(safe, bob, carol, owner)),
  },
  {
    name: 'a gas refund',
    risks: ['grave refund'],
    pays: true,
    harmful: () => ({ call: send(payroll), fields: refund({ gasPrice: 10n ** 12n, gasToken: zeroAddress }) }),
    honest: () => send(payroll, ether(1)),
  },
  {
    name: 'a rejection that pays a refund in tokens',
    risks: ['grave refund'],
    pays: true,
    harmful: ({ safe, usdc }) => ({ call: send(safe), fields: refund({ gasPrice: 5000n, gasToken: usdc }) }),
    honest: ({ safe }) => send(safe),
  },
]
