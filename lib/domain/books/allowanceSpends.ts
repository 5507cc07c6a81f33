import { type Address, parseAbi, parseEventLogs, type RpcLog, zeroAddress } from 'viem'
import type { Log } from '../../safe/events'
import type { Movement } from './ledger'
import type { Expected } from './ownLogs'

const events = [
  'event ExecuteAllowanceTransfer(address indexed safe, address delegate, address token, address to, uint96 value, uint16 nonce)',
  'event PayAllowanceTransfer(address indexed safe, address delegate, address token, address to, uint96 value)',
] as const

/** What the Allowance module logs right after it has had the Safe pay. Only the module that the Safe itself names is believed. */
export function allowanceSpendIn(
  log: Log | undefined,
  { safe, module }: { safe: Address; module: Address },
): { beneficiary: Address; coin: Movement[]; expected: Expected[] } | undefined {
  if (log?.address !== module) return undefined
  const [event] = parseEventLogs({ abi: parseAbi(events), logs: [log as unknown as RpcLog], args: { safe } })
  if (!event) return undefined
  const { delegate, token, to, value } = event.args
  const beneficiary = delegate
  if (token !== zeroAddress) return { beneficiary, coin: [], expected: [{ token, to }] }
  return to === safe
    ? { beneficiary, coin: [], expected: [{ to }] }
    : { beneficiary, coin: [{ from: safe, to, amount: value }], expected: [] }
}
