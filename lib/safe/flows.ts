// Where assets go, from a simulation's logs.
import { type Address, type Hex, zeroAddress } from 'viem'
import { addressInWord } from '../core/addresses'
import type { AssetChange } from './effects'
import type { Log } from './events'
import type { Asset, Payment } from './readers/reader'
import { coinInLogs, movementsIn } from './tokenEvents'
import { type Tokens, tokenTopics } from './tokens'

export type Balance = AssetChange & { party: Address }

export const assetKey = ({ token, id }: Asset): string => `${token ?? ''} ${id ?? ''}`
export const balanceKey = (balance: Asset & { party: Address }): string =>
  `${balance.party} ${assetKey(balance)}`

const wrapping: Record<Hex, 'mint' | 'burn' | undefined> = {
  /** Deposit(address,uint256) */
  '0xe1fffcc4923d04b559f4d29a8bfc6cda04eb5b0d3c460751c2402c5c5cc9109c': 'mint',
  /** Withdrawal(address,uint256) */
  '0x7fcf532c15f0a6db0bd6d0e038bea71d30d808c7d98cb3bf7268a95bf5081b65': 'burn',
}

/** Early NFTs index no argument of a transfer. */
const withIndexedParties = (log: Log): Log =>
  log.topics.length === 1 && log.topics[0] === tokenTopics.transfer && log.data.length === 2 + 3 * 64
    ? {
        ...log,
        topics: [tokenTopics.transfer, log.data.slice(0, 66) as Hex, `0x${log.data.slice(66, 130)}`],
        data: `0x${log.data.slice(130)}`,
      }
    : log

/** WETH logs no transfer when it is made or melted. */
function wrappingIn(
  { address: token, topics: [topic = '0x', holder, other], data }: Log,
  wrappers: Set<Address>,
): Payment[] {
  if (!wrapping[topic] || !holder || other || data.length !== 66 || !wrappers.has(token)) return []
  const ends = [zeroAddress, addressInWord(holder)] as const
  const [from, to] = wrapping[topic] === 'mint' ? ends : [ends[1], ends[0]]
  return [{ token, from, to, amount: BigInt(data) }]
}

/** What the logs claim to have moved, the coin included. */
export function transfersIn(logs: readonly Log[], tokens: Tokens): Payment[] {
  const logged = logs
    .map(withIndexedParties)
    .flatMap(movementsIn)
    .map(({ token, ...movement }): Payment => {
      if (token === coinInLogs) return movement
      const isEarlyNft = tokens[token]?.standard === 'erc721' && movement.id === undefined
      return { ...movement, token, ...(isEarlyNft && { id: movement.amount, amount: 1n }) }
    })
  const wrappers = new Set(logs.map(({ address }) => address).filter((address) => tokens[address]))
  for (const { token, from, to } of logged)
    if (token && (from === zeroAddress || to === zeroAddress)) wrappers.delete(token)
  return [...logged, ...logs.flatMap((log) => wrappingIn(log, wrappers))].filter(({ amount }) => amount > 0n)
}

/** Adds up the changes of each party and asset, and leaves out those that come to nothing. */
export function netOf(changes: readonly Balance[]): Balance[] {
  const sums = new Map<string, Balance>()
  for (const change of changes)
    sums.set(balanceKey(change), {
      ...change,
      amount: (sums.get(balanceKey(change))?.amount ?? 0n) + change.amount,
    })
  return [...sums.values()].filter(({ amount }) => amount !== 0n)
}

export const balancesOf = (transfers: readonly Payment[]): Balance[] =>
  netOf(
    transfers.flatMap(({ from, to, amount, token, id }) => [
      { party: from, token, id, amount: -amount },
      { party: to, token, id, amount },
    ]),
  )
