import { encodeFunctionData, parseAbi } from 'viem'
import { call } from '../../lib/safe/transactions'

/** A call of the function with this signature, encoded by viem. */
export const fn = (to, signature: string, ...args) =>
  call(to, encodeFunctionData({ abi: parseAbi([`function ${signature}`] as string[]), args } as any))

export const pay = (token, to, amount) => fn(token, 'transfer(address,uint256)', to, amount)
export const approve = (token, spender, amount) => fn(token, 'approve(address,uint256)', spender, amount)
