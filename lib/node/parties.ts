import { type Address, parseAbi } from 'viem'
import type { Parties } from '../safe/risks/risk'
import { account, type Read, read, readAll } from './lens'
import type { Node } from './node'

const supplyAbi = parseAbi(['function totalSupply() view returns (uint256)'])

/** Whether each address is a contract, and the supply of each of `tokens`. */
export async function readParties(node: Node, addresses: Address[], tokens: Address[]): Promise<Parties> {
  const answers = await readAll<unknown>(node, [
    ...addresses.map(account),
    ...tokens.map((token) => read(token, supplyAbi, 'totalSupply')),
  ])
  const accounts = answers as (ReturnType<ReturnType<typeof account>['decode']> | undefined)[]
  const supplies = answers.slice(addresses.length) as (bigint | undefined)[]
  return Object.fromEntries(
    addresses.flatMap((address, index) => {
      const { codeHash, isContract } = accounts[index] ?? {}
      const supply = supplies[tokens.indexOf(address)]
      return isContract === undefined
        ? []
        : [[address, { hasCode: codeHash !== undefined, isContract, supply }]]
    }),
  )
}

/** The address that a getter with no arguments returns. */
export const addressFrom = (contract: Address, getter: string): Read<Address> =>
  read(
    contract,
    parseAbi([`function ${getter}() view returns (address)`] as string[]),
    getter,
  ) as Read<Address>
