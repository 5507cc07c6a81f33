// Safe's Allowance module: what it keeps of a limit, and the calls that change one or spend from it.
import { type Address, encodeFunctionData, type Hex, maxUint96, parseAbi, zeroAddress } from 'viem'
import { type Call, call } from './transactions'

export const allowanceModuleAbi = /* @__PURE__ */ parseAbi([
  'function addDelegate(address spender)',
  'function setAllowance(address spender, address token, uint96 amount, uint16 minutes, uint32 sinceMinute)',
  'function resetAllowance(address spender, address token)',
  'function deleteAllowance(address spender, address token)',
  'function executeAllowanceTransfer(address safe, address token, address to, uint96 amount, address tipToken, uint96 tip, address spender, bytes signature)',
  'function getDelegates(address safe, uint48 start, uint8 size) view returns (address[] page, uint48 next)',
  'function getTokens(address safe, address spender) view returns (address[])',
  'function getTokenAllowance(address safe, address spender, address token) view returns (uint256[5])',
  'event ExecuteAllowanceTransfer(address indexed safe, address spender, address token, address to, uint96 amount, uint16 nonce)',
])

const abi = allowanceModuleAbi

export const largestLimit = maxUint96
export const longestPeriod = 0xffff

/** Names one of a Safe's limits. `token` is absent for the coin. */
export type LimitRef = { module: Address; spender: Address; token?: Address }

export type Limit = LimitRef & {
  amount: bigint
  /** In this period. It is above `amount` if the limit was lowered and not reset. */
  spent: bigint
  /** Between resets. With 0 it never resets. */
  minutes: number
  /** The chain's time, in seconds, at which this period ends. */
  resetsAt?: number
  /** Counts the payments from it. */
  nonce: number
}

export const leftOf = ({ amount, spent }: Limit): bigint => (spent < amount ? amount - spent : 0n)

export const isSameLimit = (a: LimitRef, b: LimitRef): boolean =>
  a.module === b.module && a.spender === b.spender && a.token === b.token

export const addSpenderCall = ({ module, spender }: LimitRef): Call =>
  call(module, encodeFunctionData({ abi, functionName: 'addDelegate', args: [spender] }))

const changeCall =
  (functionName: 'resetAllowance' | 'deleteAllowance') =>
  ({ module, spender, token = zeroAddress }: LimitRef): Call =>
    call(module, encodeFunctionData({ abi, functionName, args: [spender, token] }))

export const resetLimitCall = /* @__PURE__ */ changeCall('resetAllowance')
export const deleteLimitCall = /* @__PURE__ */ changeCall('deleteAllowance')

/** The module refuses a start in the future. Safe{Wallet} leaves the same margin. */
const minutesBack = 30

/** `now` is the chain's time in seconds. */
export function setLimitCall(
  { module, spender, token = zeroAddress, amount, minutes }: LimitRef & Pick<Limit, 'amount' | 'minutes'>,
  now: number,
): Call {
  const since = minutes === 0 ? 0 : Math.floor(now / 60) - minutesBack
  return call(
    module,
    encodeFunctionData({ abi, functionName: 'setAllowance', args: [spender, token, amount, minutes, since] }),
  )
}

export type Spending = LimitRef & { safe: Address; to: Address; amount: bigint }

/** With no signature the module takes the sender's word. That is tied to no nonce: sent twice, it pays twice. */
export const spendingRequest = ({
  module,
  safe,
  spender,
  token = zeroAddress,
  to,
  amount,
}: Spending): { from: Address; to: Address; data: Hex } => ({
  from: spender,
  to: module,
  data: encodeFunctionData({
    abi,
    functionName: 'executeAllowanceTransfer',
    args: [safe, token, to, amount, zeroAddress, 0n, spender, '0x'],
  }),
})
