// Each way in which a Safe's control can change, as owners who use no Shards would do it.
import { zeroAddress } from 'viem'
import { published } from '../../sandbox/artifacts'
import { alice, bob, carol, stranger } from '../../sandbox/chain'
import { addOwner, delegated, fn, pay } from '../chain/thefts/calls'

const sentinel = '0x0000000000000000000000000000000000000001'

/** It says yes to everything, so a Safe takes it for a guard. */
export const lenientGuard = '0x00000000000000000000000000000000000000A1'
export const placeGuard = (chain) =>
  chain.client.setCode({ address: lenientGuard, bytecode: '0x600160005260206000f3' })

export const enableModule = (safe, module = stranger) => fn(safe, 'enableModule(address)', module)
export const disableModule = (safe, module = stranger) =>
  fn(safe, 'disableModule(address,address)', sentinel, module)

export const asModule = (chain, safe, { to, value = 0n, data = '0x' }, module = stranger) =>
  chain.send(
    safe,
    fn(safe, 'execTransactionFromModule(address,uint256,bytes,uint8)', to, value, data, 0).data,
    0n,
    module,
  )

const handler = published('1.4.1', 'CompatibilityFallbackHandler').address
const singleton = published('1.4.1', 'Safe').address
const owners = [alice, bob, carol]

/** For a Safe 1.4.1 of the sandbox, in an order in which each can follow the one before. */
export const takeovers = ({ impostor, guestbook }, safe) => [
  {
    name: 'an owner added',
    call: addOwner(safe, stranger, 2n),
    changes: [{ of: 'owners', before: owners, after: [stranger, ...owners] }],
  },
  {
    name: 'an owner removed',
    call: fn(safe, 'removeOwner(address,address,uint256)', sentinel, stranger, 2n),
    changes: [{ of: 'owners', before: [stranger, ...owners], after: owners }],
  },
  {
    name: 'the threshold lowered',
    call: fn(safe, 'changeThreshold(uint256)', 1n),
    changes: [{ of: 'threshold', before: 2, after: 1 }],
  },
  {
    name: 'a module enabled',
    call: enableModule(safe),
    changes: [{ of: 'modules', before: [], after: [stranger] }],
  },
  {
    name: 'a module disabled',
    call: disableModule(safe),
    changes: [{ of: 'modules', before: [stranger], after: [] }],
  },
  {
    name: 'a guard set',
    call: fn(safe, 'setGuard(address)', lenientGuard),
    changes: [{ of: 'guard', before: [], after: [lenientGuard] }],
  },
  {
    name: 'the fallback handler removed',
    call: fn(safe, 'setFallbackHandler(address)', zeroAddress),
    changes: [{ of: 'fallbackHandler', before: [handler], after: [] }],
  },
  {
    name: 'the singleton upgraded',
    call: delegated(fn(published('1.5.0', 'SafeMigration').address, 'migrateSingleton()')),
    changes: [{ of: 'singleton', before: [singleton], after: [published('1.5.0', 'Safe').address] }],
  },
  {
    name: 'a module guard set',
    call: fn(safe, 'setModuleGuard(address)', lenientGuard),
    changes: [{ of: 'moduleGuard', before: [], after: [lenientGuard] }],
  },
  {
    name: "the singleton overwritten with no event, as in Bybit's Safe",
    call: delegated(pay(impostor, guestbook, 0n)),
    changes: [{ of: 'singleton', before: [published('1.5.0', 'Safe').address], after: [guestbook] }],
  },
]
