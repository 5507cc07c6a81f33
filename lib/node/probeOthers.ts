// The reads, just before and just after a simulated transaction, that are about others than the Safe, and about its NFTs.
import { type Address, parseAbi, zeroAddress } from 'viem'
import type { Effects } from '../safe/effects'
import type { Balance } from '../safe/flows'
import type { Asset, Handover } from '../safe/readers/reader'
import type { Tokens } from '../safe/tokens'
import { account, mapRead, type Read, read } from './lens'
import { balanceOf, heldOfNft } from './tokens'

export type Holding = Asset & { party: Address }

/** `approvals` are NFTs of which it matters who may take them. */
export type WatchedOthers = { holdings: Holding[]; accounts: Address[]; approvals: Required<Asset>[] }

const abi = parseAbi([
  'function owner() view returns (address)',
  'function pendingOwner() view returns (address)',
  'function getApproved(uint256 id) view returns (address)',
])

export const approvedFor = (token: Address, id: bigint): Read<Address> =>
  read(token, abi, 'getApproved', [id])

function held({ party, token, id }: Holding, tokens: Tokens): Read<bigint> {
  if (!token) return mapRead(account(party), ({ balance }) => balance)
  if (id === undefined) return balanceOf(token, party)
  return heldOfNft(token, tokens[token]?.standard === 'erc1155' ? 'erc1155' : 'erc721', id, party)
}

export const otherReads = (
  { holdings, accounts, approvals }: WatchedOthers,
  tokens: Tokens,
): Read<unknown>[] => [
  ...holdings.map((holding) => held(holding, tokens)),
  ...accounts.map((address) => mapRead(account(address), ({ isContract }) => isContract)),
  ...accounts.map((address) => read(address, abi, 'owner')),
  ...accounts.map((address) => read(address, abi, 'pendingOwner')),
  ...approvals.map(({ token, id }) => approvedFor(token, id)),
]

/** `balances` has each holding that could be read, also where it did not change. */
export type OthersCompared = Pick<Effects, 'grants'> & {
  balances: Balance[]
  contracts: Address[]
  created: Address[]
  handovers: Handover[]
}

export function compareOthers(
  { holdings, accounts, approvals }: WatchedOthers,
  before: readonly unknown[],
  after: readonly unknown[],
): OthersCompared {
  let next = 0
  const pairs = <Item, Answer>(items: Item[]): { item: Item; was?: Answer; is?: Answer }[] =>
    items.map((item) => ({ item, was: before[next] as Answer, is: after[next++] as Answer }))
  const figures = pairs<Holding, bigint>(holdings)
  const code = pairs<Address, boolean>(accounts)
  const owners = pairs<Address, Address>(accounts)
  const heirs = pairs<Address, Address>(accounts).filter(({ is }) => is !== zeroAddress)
  const takers = pairs<Required<Asset>, Address>(approvals)
  return {
    balances: figures.flatMap(({ item, was, is }) =>
      was === undefined || is === undefined ? [] : [{ ...item, amount: is - was }],
    ),
    contracts: code.filter(({ is }) => is).map(({ item }) => item),
    created: code.filter(({ was, is }) => is && !was).map(({ item }) => item),
    handovers: [...owners, ...heirs].flatMap(({ item, was, is }) =>
      was && is && was !== is ? [{ right: 'ownership' as const, over: item, party: is }] : [],
    ),
    grants: takers.flatMap(({ item: { token, id }, was, is }) =>
      is && is !== (was ?? zeroAddress)
        ? [{ grant: { kind: 'erc20' as const, token, spender: is }, amount: id }]
        : [],
    ),
  }
}
