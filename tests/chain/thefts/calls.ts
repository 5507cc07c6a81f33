// Calls are encoded with viem alone, so that a fault in Shards' encoders cannot hide one in its readers.
import { concatHex, encodeFunctionData, encodePacked, getAddress, parseAbi, parseUnits, size } from 'viem'
import { published } from '../../../sandbox/artifacts'

export const usd = (amount: number) => parseUnits(String(amount), 6)
export const ether = (amount: number) => parseUnits(String(amount), 18)
export const farFuture = 4_000_000_000n

export const send = (to, value = 0n, data = '0x'): any => ({ to, value, data, operation: 0 })
export const fn = (to, signature: string, ...args) =>
  send(to, 0n, encodeFunctionData({ abi: parseAbi([`function ${signature}`] as string[]), args } as any))
export const paying = (value, call) => ({ ...call, value })
export const delegated = (call) => ({ ...call, operation: 1 })

export const pay = (token, to, amount) => fn(token, 'transfer(address,uint256)', to, amount)
export const approve = (token, spender, amount) => fn(token, 'approve(address,uint256)', spender, amount)
export const handOver = (contract, to) => fn(contract, 'transferOwnership(address)', to)
export const grantRole = (contract, role, to) => fn(contract, 'grantRole(bytes32,address)', role, to)
export const upgrade = (proxy, logic) => fn(proxy, 'upgradeToAndCall(address,bytes)', logic, '0x')
export const addOwner = (safe, owner, threshold) =>
  fn(safe, 'addOwnerWithThreshold(address,uint256)', owner, threshold)

export const swap = (router, amount, path, to) =>
  fn(
    router,
    'swapExactTokensForTokens(uint256,uint256,address[],address,uint256)',
    amount,
    1n,
    path,
    to,
    farFuture,
  )

export const batchThrough = (library, calls) =>
  delegated(
    fn(
      library,
      'multiSend(bytes)',
      concatHex(
        calls.map(({ operation, to, value, data }) =>
          encodePacked(
            ['uint8', 'address', 'uint256', 'uint256', 'bytes'],
            [operation, to, value, BigInt(size(data)), data],
          ),
        ),
      ),
    ),
  )

export const all = (...calls) => batchThrough(published('1.4.1', 'MultiSend').address, calls)

/** Approves the contract that `call` goes to, then makes the call. */
export const spending = (token, amount, call) => all(approve(token, call.to, amount), call)

export const multicall = (...calls) =>
  fn(
    calls[0].to,
    'multicall(bytes[])',
    calls.map(({ data }) => data),
  )

/** Another address with the same `first` and `last` digits, and no other digit in common. */
export function lookAlike(address: string, first: number, last: number) {
  const digits = Array.from(address.slice(2), (digit, index) =>
    index < first || index >= 40 - last ? digit : ((Number.parseInt(digit, 16) + 5) % 16).toString(16),
  )
  return getAddress(`0x${digits.join('')}`.toLowerCase())
}
