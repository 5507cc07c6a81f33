import { type Address, type Hex, padHex, zeroAddress } from 'viem'
import { second } from '../../core/constants'
import { isKind } from '../../core/errors'
import { uniqueBy } from '../../core/lists'
import { getLogs, type LogFilter } from '../../node/chain'
import { readAll } from '../../node/lens'
import type { Node } from '../../node/node'
import { approvedFor } from '../../node/probeOthers'
import { scanLogs } from '../../node/scanLogs'
import { grantedAmount, heldOfNft } from '../../node/tokens'
import { safeTopics } from '../../safe/events'
import { assetKey } from '../../safe/flows'
import { type NftApproval, nftApprovedIn } from '../../safe/nftApprovals'
import { grantIn } from '../../safe/tokenEvents'
import { type Grant, grantKey, permit2, tokenTopics } from '../../safe/tokens'
import { tokensOf } from '../backends/backendsOf'
import { type Engine, nodeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'

/** `next` is the block to go on from. `isNarrow` says that the node would search known tokens only. */
export type Allowances = {
  found: { grant: Grant; amount: bigint }[]
  /** Single NFTs that someone may take. */
  nfts: NftApproval[]
  /** Given once, by a token that does not say whether it still stands. */
  unreadable: Grant[]
  next?: bigint
  isNarrow: boolean
}

const timePerPage = 5 * second

/** An approval ends when the NFT leaves, and one that was burnt has no owner to tell. */
async function standingNfts(
  node: Node,
  safe: Address,
  seen: NftApproval[],
): Promise<{ standing: NftApproval[]; unreadable: Grant[] }> {
  const nfts = uniqueBy(seen, assetKey)
  const [held, spenders] = await Promise.all([
    readAll(
      node,
      nfts.map(({ token, id }) => heldOfNft(token, 'erc721', id, safe)),
    ),
    readAll(
      node,
      nfts.map(({ token, id }) => approvedFor(token, id)),
    ),
  ])
  return {
    standing: nfts.flatMap((nft, index) => {
      const spender = spenders[index]
      return held[index] !== 0n && spender && spender !== zeroAddress ? [{ ...nft, spender }] : []
    }),
    unreadable: nfts.flatMap(({ token, spender }, index) =>
      held[index] && !spenders[index] && spender !== zeroAddress ? [{ kind: 'erc20', token, spender }] : [],
    ),
  }
}

/** Events say where to look, and the tokens say what still stands. */
export async function findAllowances(
  engine: Engine,
  input: { safe: string; from?: bigint },
): Promise<Allowances> {
  const { chainId, safe, state } = await refreshSafe(engine, input.safe)
  const node = nodeOf(engine, chainId)
  const anywhere: LogFilter = {
    topics: [
      [tokenTopics.approval, tokenTopics.approvalForAll, tokenTopics.permit2Approval],
      padHex(safe.toLowerCase() as Hex),
    ],
  }
  const isNarrow = await getLogs(node, anywhere, state.block, state.block).then(
    () => false,
    (error: unknown) => isKind(error, 'node-refused') || Promise.reject(error),
  )
  const filters = [
    isNarrow ? { ...anywhere, address: [permit2 as Hex, ...tokensOf(engine, chainId)] } : anywhere,
    { address: safe, topics: [safeTopics.setup] },
  ]
  const deadline = Date.now() + timePerPage
  const seen: Grant[] = []
  const seenNfts: NftApproval[] = []
  let next: bigint | undefined
  for await (const { from, logs } of scanLogs(node, filters, 0n, input.from ?? state.block)) {
    for (const log of logs) {
      seen.push(...[grantIn(log, safe) ?? []].flat())
      seenNfts.push(...[nftApprovedIn(log, safe) ?? []].flat())
    }
    next = from === 0n || logs.some(({ topics }) => topics[0] === safeTopics.setup) ? undefined : from - 1n
    if (next === undefined || Date.now() > deadline) break
  }
  const grants = uniqueBy(seen, grantKey)
  const amounts = await readAll(
    node,
    grants.map((grant) => grantedAmount(grant, safe)),
  )
  const nfts = await standingNfts(node, safe, seenNfts)
  return {
    found: grants.flatMap((grant, index) => (amounts[index] ? [{ grant, amount: amounts[index] }] : [])),
    nfts: nfts.standing,
    unreadable: [...grants.filter((_, index) => amounts[index] === undefined), ...nfts.unreadable],
    next,
    isNarrow,
  }
}
