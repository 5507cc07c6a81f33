import { type Hex, toEventSelector } from 'viem'
import { addressInWord } from '../core/addresses'
import type { Log } from './events'
import type { Handover } from './readers/reader'

/** For each event, the right that it gives, and which of its arguments is the party that gains it. */
const handovers: Record<string, [Handover['right'], number]> = {
  'OwnershipTransferred(address,address)': ['ownership', 1],
  'OwnershipTransferStarted(address,address)': ['ownership', 1],
  'AdminChanged(address,address)': ['ownership', 1],
  'NewPendingAdmin(address)': ['ownership', 0],
  'RoleGranted(bytes32,address,address)': ['role', 1],
  'Upgraded(address)': ['code', 0],
  'BeaconUpgraded(address)': ['code', 0],
}

const otherEvents = [
  'CallExecuted(bytes32,uint256,address,uint256,bytes)',
  'CallSalt(bytes32,bytes32)',
  'CallScheduled(bytes32,uint256,address,uint256,bytes,bytes32,uint256)',
  'Cancelled(bytes32)',
  'Deposit(address,address,uint256,uint256)',
  'Deposit(address,uint256)',
  'ExecuteTransaction(bytes32,address,uint256,string,bytes,uint256)',
  'Initialized(uint64)',
  'MinDelayChange(uint256,uint256)',
  'Paused(address)',
  'ProposalCreated(uint256,address,address[],uint256[],string[],bytes[],uint256,uint256,string)',
  'QueueTransaction(bytes32,address,uint256,string,bytes,uint256)',
  'RoleRevoked(bytes32,address,address)',
  'Swap(address,address,int256,int256,uint160,uint128,int24)',
  'Swap(address,uint256,uint256,uint256,uint256,address)',
  'Sync(uint112,uint112)',
  'Unpaused(address)',
  'VoteCast(address,uint256,uint8,uint256,string)',
  'Withdraw(address,address,address,uint256,uint256)',
  'Withdrawal(address,uint256)',
  'AddDelegate(address,address)',
  'RemoveDelegate(address,address)',
  'SetAllowance(address,address,address,uint96,uint16)',
  'ResetAllowance(address,address,address)',
  'DeleteAllowance(address,address,address)',
  'ExecuteAllowanceTransfer(address,address,address,address,uint96,uint16)',
  'ApproveHash(bytes32,address)',
  'SafeReceived(address,uint256)',
  'ExecutionSuccess(bytes32,uint256)',
  'ExecutionFailure(bytes32,uint256)',
]

let signatures: Map<Hex | undefined, string> | undefined

/** The signature of a well-known event. */
export function signatureOfEvent(topic: Hex | undefined): string | undefined {
  signatures ??= new Map(
    [...Object.keys(handovers), ...otherEvents].map((each) => [toEventSelector(each), each]),
  )
  return signatures.get(topic)
}

/** The right that a log says was given. Versions of one event index different arguments, but always the first ones. */
export function handoverIn({ address, topics: [topic, ...indexed], data }: Log): Handover | undefined {
  const [right, position = 0] = handovers[signatureOfEvent(topic) ?? ''] ?? []
  const word = [...indexed, ...(data.slice(2, 130).match(/.{64}/g) ?? []).map((digits) => `0x${digits}`)][
    position
  ]
  // An offer to the zero address withdraws the one before.
  if (word && BigInt(word) === 0n && /Started|Pending/.test(signatureOfEvent(topic) ?? '')) return undefined
  return right && word ? { right, over: address, party: addressInWord(word) } : undefined
}
