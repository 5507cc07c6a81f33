import type { Address, Hex } from 'viem'
import { call } from '../transactions'
import { functionReader, standard } from './functionReader'
import { type Field, innerCalls, party, say, time } from './reader'

export const multicall3 = '0xcA11bde05977b3631167028862bE2a173976CA11'

const ownSignatures = [
  'function multicall(bytes[] calls) payable',
  'function multicall(uint256 deadline, bytes[] calls) payable',
] as const

/** The contract calls itself by delegation, so each call is still the account's own. */
export const multicall = functionReader(
  standard('multicall'),
  ownSignatures,
  ({ args }, { to }, { account }) => ({
    sentence: say`${innerCalls}`,
    fields: [
      ['Contract', party(to)],
      ...(args.length === 2 ? [['Valid until', time(args[0])] as Field] : []),
    ],
    calls: (args.length === 2 ? args[1] : args[0]).map((data) => ({ call: call(to, data), account })),
  }),
)

const aggregateSignatures = [
  'function aggregate((address to, bytes data)[] calls) payable',
  'function blockAndAggregate((address to, bytes data)[] calls) payable',
  'function tryAggregate(bool mustSucceed, (address to, bytes data)[] calls) payable',
  'function tryBlockAndAggregate(bool mustSucceed, (address to, bytes data)[] calls) payable',
  'function aggregate3((address to, bool mayFail, bytes data)[] calls) payable',
  'function aggregate3Value((address to, bool mayFail, uint256 value, bytes data)[] calls) payable',
] as const

export const aggregate = functionReader(
  standard('Multicall3'),
  aggregateSignatures,
  ({ args }, { to: relay }) => {
    const calls: readonly { to: Address; data: Hex; value?: bigint }[] = args.length === 2 ? args[1] : args[0]
    return {
      sentence: say`Through ${party(relay)}: ${innerCalls}`,
      fields: [['Contract', party(relay)]],
      calls: calls.map(({ to, data, value }) => ({ call: call(to, data, value), account: relay })),
    }
  },
)

const moduleSignatures = [
  'function execTransactionFromModule(address to, uint256 value, bytes data, uint8 operation)',
  'function execTransactionFromModuleReturnData(address to, uint256 value, bytes data, uint8 operation)',
] as const

export const moduleCall = functionReader(
  standard("of a Safe's modules"),
  moduleSignatures,
  ({ args: [to, value, data, operation] }, { to: safe }) => ({
    sentence: say`As a module of ${party(safe)}: ${innerCalls}`,
    fields: [['Safe', party(safe)]],
    calls: [{ call: { to, value, data, operation: operation === 0 ? 0 : 1 }, account: safe, isSafe: true }],
  }),
)
