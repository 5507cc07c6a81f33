import type { Address } from 'viem'
import { isKind } from '../core/errors'
import { unique } from '../core/lists'
import type { Asset } from '../domain/books/ledger'
import type { Balances } from '../domain/books/statement'
import { assetKey } from '../safe/flows'
import type { Tokens } from '../safe/tokens'
import { account, mapRead, type Read, readAll, readAtOnce } from './lens'
import type { Node } from './node'
import { pinTo } from './send'
import { balanceOf, heldOfNft } from './tokens'

/** What `holder` had of each asset after `block`. Nothing if the node no longer has that block's state. */
export async function balancesAt(
  node: Node,
  { holder, assets, facts }: { holder: Address; assets: readonly Asset[]; facts: Tokens },
  block: bigint,
): Promise<Balances | undefined> {
  const pinned = pinTo(node, block)
  const hasState = await readAtOnce(pinned, []).then(Boolean, (error: unknown) =>
    isKind(error, 'not-possible', 'node-refused') ? false : Promise.reject(error),
  )
  if (!hasState) return undefined
  const isSingle = ({ token, id }: Asset): boolean =>
    id !== undefined && facts[token as Address]?.standard !== 'erc1155'
  const questionFor = (asset: Asset): Read<bigint> => {
    const { token, id } = asset
    if (!token) return mapRead(account(holder), ({ balance }) => balance)
    return id === undefined
      ? balanceOf(token, holder)
      : heldOfNft(token, isSingle(asset) ? 'erc721' : 'erc1155', id, holder)
  }
  const tokens = unique(assets.flatMap(({ token }) => token ?? []))
  const [amounts, accounts] = await Promise.all([
    readAll(pinned, assets.map(questionFor)),
    readAll(pinned, tokens.map(account)),
  ])
  // Nobody holds a token that is not deployed yet, or an NFT that is not minted.
  const isDeployed = (token?: Address): boolean =>
    Boolean(accounts[tokens.indexOf(token as Address)]?.codeHash)
  return new Map(
    assets.flatMap((asset, index) => {
      const amount = amounts[index] ?? (isSingle(asset) || !isDeployed(asset.token) ? 0n : undefined)
      return amount === undefined ? [] : [[assetKey(asset), amount]]
    }),
  )
}
