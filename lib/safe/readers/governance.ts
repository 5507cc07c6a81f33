// OpenZeppelin's and Compound's timelocks and governors.
import { type Address, concatHex, type Hex, keccak256, sliceHex, toHex, zeroAddress, zeroHash } from 'viem'
import { type Call, call } from '../transactions'
import { functionReader, standard } from './functionReader'
import {
  amountOf,
  bytes,
  duration,
  type Field,
  type InnerCall,
  innerCalls,
  party,
  type Reading,
  say,
  text,
  time,
} from './reader'

/** Compound hashes a function's signature exactly as it is written, and puts that before the data. */
const withSelector = (signature: string, data: Hex): Hex =>
  signature ? concatHex([sliceHex(keccak256(toHex(signature)), 0, 4), data]) : data

function callsOf(
  targets: readonly Address[],
  values: readonly bigint[],
  data: readonly Hex[],
  signatures: readonly string[] = [],
): Call[] {
  return targets.map((to, index) =>
    call(to, withSelector(signatures[index] ?? '', data[index] ?? '0x'), values[index]),
  )
}

const madeBy = (account: Address, calls: Call[], isLater: boolean): InnerCall[] =>
  calls.map((each) => ({ call: each, account, isLater }))

const schedule = (timelock: Address, calls: Call[], ...fields: Field[]): Reading => ({
  sentence: say`Schedule in the timelock ${party(timelock)}: ${innerCalls}`,
  fields: [['Timelock', party(timelock)], ...fields],
  calls: madeBy(timelock, calls, true),
})

const execute = (timelock: Address, calls: Call[], ...fields: Field[]): Reading => ({
  sentence: say`Have the timelock ${party(timelock)} ${innerCalls}`,
  fields: [['Timelock', party(timelock)], ...fields],
  calls: madeBy(timelock, calls, false),
})

// What is cancelled never runs, so it is not judged.
const cancel = (timelock: Address, ...fields: Field[]): Reading => ({
  sentence: say`Cancel an operation of the timelock ${party(timelock)}`,
  fields: [['Timelock', party(timelock)], ...fields],
})

const after = (predecessor: Hex): Field[] =>
  predecessor === zeroHash ? [] : [['Only after', bytes(predecessor)]]

const timelockSignatures = [
  'function schedule(address to, uint256 value, bytes data, bytes32 predecessor, bytes32 salt, uint256 delay)',
  'function scheduleBatch(address[] to, uint256[] values, bytes[] data, bytes32 predecessor, bytes32 salt, uint256 delay)',
  'function execute(address to, uint256 value, bytes data, bytes32 predecessor, bytes32 salt) payable',
  'function executeBatch(address[] to, uint256[] values, bytes[] data, bytes32 predecessor, bytes32 salt) payable',
  'function cancel(bytes32 id)',
  'function updateDelay(uint256 delay)',
  'function queueTransaction(address to, uint256 value, string signature, bytes data, uint256 eta)',
  'function executeTransaction(address to, uint256 value, string signature, bytes data, uint256 eta) payable',
  'function cancelTransaction(address to, uint256 value, string signature, bytes data, uint256 eta)',
] as const

export const timelock = functionReader(
  standard('of timelocks'),
  timelockSignatures,
  ({ functionName, args }, { to }) => {
    switch (functionName) {
      case 'schedule':
        return schedule(
          to,
          [call(args[0], args[2], args[1])],
          ['Delay', duration(args[5])],
          ...after(args[3]),
        )
      case 'scheduleBatch':
        return schedule(
          to,
          callsOf(args[0], args[1], args[2]),
          ['Delay', duration(args[5])],
          ...after(args[3]),
        )
      case 'queueTransaction':
        return schedule(
          to,
          [call(args[0], withSelector(args[2], args[3]), args[1])],
          ['Not before', time(args[4])],
        )
      case 'execute':
        return execute(to, [call(args[0], args[2], args[1])])
      case 'executeBatch':
        return execute(to, callsOf(args[0], args[1], args[2]))
      case 'executeTransaction':
        return execute(
          to,
          [call(args[0], withSelector(args[2], args[3]), args[1])],
          ['Not before', time(args[4])],
        )
      case 'cancel':
        return cancel(to, ['Operation', bytes(args[0])])
      case 'cancelTransaction':
        return cancel(
          to,
          ['Its target', party(args[0])],
          ['It pays', amountOf(undefined, args[1])],
          ['Its data', bytes(withSelector(args[2], args[3]))],
          ['Not before', time(args[4])],
        )
      case 'updateDelay':
        return {
          sentence: say`Set the delay of the timelock ${party(to)} to ${duration(args[0])}`,
          fields: [['Timelock', party(to)]],
        }
    }
  },
)

const governorSignatures = [
  'function propose(address[] to, uint256[] values, bytes[] data, string description)',
  'function propose(address[] to, uint256[] values, string[] signatures, bytes[] data, string description)',
  'function queue(address[] to, uint256[] values, bytes[] data, bytes32 description)',
  'function execute(address[] to, uint256[] values, bytes[] data, bytes32 description) payable',
  'function castVote(uint256 proposal, uint8 support)',
  'function castVoteWithReason(uint256 proposal, uint8 support, string reason)',
] as const

const choices = ['Vote against', 'Vote for', 'Abstain on']

export const governor = functionReader(
  standard('of governors'),
  governorSignatures,
  ({ functionName, args }, { to }, scene) => {
    const fields: Field[] = [['Governor', party(to)]]
    if (functionName === 'castVote' || functionName === 'castVoteWithReason') {
      const [proposal, support, reason] = args
      return {
        sentence: say`${choices[support] ?? `Vote ${support} on`} proposal ${text(proposal)} of ${party(to)}`,
        fields: [
          ...fields,
          ['Proposal', bytes(String(proposal))],
          ...(reason ? [['Reason', text(reason)] as Field] : []),
        ],
      }
    }
    const calls =
      args.length === 5 ? callsOf(args[0], args[1], args[3], args[2]) : callsOf(args[0], args[1], args[2])
    if (functionName === 'propose')
      fields.push(["The proposer's description", text(args.length === 5 ? args[4] : args[3])])
    const timelock = scene.addressFrom(to, 'timelock')
    const verb = { propose: 'Propose to', queue: 'Queue a proposal of', execute: 'Execute a proposal of' }[
      functionName
    ]
    return {
      sentence: say`${verb} the governor ${party(to)}: ${innerCalls}`,
      fields,
      calls: madeBy(timelock && timelock !== zeroAddress ? timelock : to, calls, functionName !== 'execute'),
    }
  },
)
