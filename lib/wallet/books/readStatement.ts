import type { Address } from 'viem'
import { markedName } from '../../core/chains'
import { minute } from '../../core/constants'
import { invalid } from '../../core/errors'
import { unique } from '../../core/lists'
import type { Asset, LedgerEntry } from '../../domain/books/ledger'
import {
  type AssetLine,
  assetsIn,
  type Balances,
  type Period,
  reconcile,
  type Statement,
  sumsOf,
  withClaimsBorneOut,
} from '../../domain/books/statement'
import { wellKnownOn } from '../../domain/wellKnown'
import { balancesAt } from '../../node/balancesAt'
import { blockBefore } from '../../node/blockBefore'
import { getBlock } from '../../node/chain'
import { assetKey } from '../../safe/flows'
import { chainOf, copiedIdOf, type Engine, nodeOf } from '../engine'
import { describeTokens } from '../review/describeTokens'
import { refreshSafe } from '../safes/refreshSafe'
import { findTokens } from './findTokens'
import { gatherEntries } from './gatherEntries'
import { wordEntries } from './wordEntries'

/** For a node that has only today's state: today's balances, less all that moved after the period. */
function workedBack(safe: Address, today: Balances, later: readonly LedgerEntry[]): Balances {
  const sums = sumsOf(safe, later)
  return new Map(
    Array.from(today, ([key, amount]) => [
      key,
      amount - (sums.get(key)?.incoming ?? 0n) + (sums.get(key)?.outgoing ?? 0n),
    ]),
  )
}

const inUtc = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`

/** No built-in network goes this long without a block. */
const longestPause = 60 * minute

/** Why the balances may not be those of the period's two ends. */
function doubtsOf(
  safe: Address,
  { lines, entries, hasOldState }: { lines: AssetLine[]; entries: LedgerEntry[]; hasOldState: boolean },
): string[] {
  if (hasOldState)
    return lines.every(({ isChecked }) => isChecked)
      ? []
      : ['A token does not tell its balance, so its figures are not checked.']
  const hasClaims = [...sumsOf(safe, entries).values()].some(({ claimed }) => claimed > 0n)
  return [
    'The node has no state of those dates, so balances are worked out from the movements and are not checked. An archive node can tell them.',
    ...(hasClaims
      ? [
          'An unlisted token says that some of it left the Safe. That is not counted, so if the token is real its balances are wrong. Watch it under Assets, and check again.',
        ]
      : []),
  ]
}

/** One Safe's books for a period, checked against the node's balances at its two ends. */
export async function readStatement(engine: Engine, input: { safe: string } & Period): Promise<Statement> {
  const { from = 0, until = Number.MAX_SAFE_INTEGER } = input
  if (until <= from) throw invalid('The period ends before it begins.')
  const safe = await refreshSafe(engine, input.safe)
  const { chainId, state } = safe
  const node = nodeOf(engine, chainId)
  const newest = (await getBlock(node, state.block)).timestamp * 1000
  const now = Math.max(engine.clock.now(), newest)
  if (from > now) throw invalid('That period has not begun.')
  const [openingBlock, closingBlock = 0n] = await Promise.all([
    input.from === undefined ? undefined : blockBefore(node, from, state.block),
    blockBefore(node, until, state.block),
  ])
  const hasState = async (block: bigint | undefined): Promise<boolean> =>
    block === undefined ||
    (await balancesAt(node, { holder: safe.safe, assets: [], facts: {} }, block)) !== undefined
  const [isOpeningExact, isClosingExact, held] = await Promise.all([
    hasState(openingBlock),
    hasState(closingBlock),
    findTokens(engine, safe, openingBlock),
  ])
  const found = await gatherEntries(engine, safe, {
    ...held,
    from: (openingBlock ?? -1n) + 1n,
    since: from,
    ...(isClosingExact ? { to: closingBlock, until } : { to: state.block, until: Number.MAX_SAFE_INTEGER }),
  })
  const isWithin = ({ timestamp = from }: LedgerEntry): boolean => timestamp < until

  const tokens = unique([...held.tokens, ...found.moved.flatMap(({ token }) => token ?? [])])
  const facts = await describeTokens(engine, { chainId, tokens })
  const still = tokens.flatMap((token): Asset[] => {
    const known = facts[token]
    const isListed =
      held.listed.includes(token) ||
      found.moved.some((each) => each.isListed && each.token === token) ||
      wellKnownOn(copiedIdOf(engine, chainId))[token]?.token !== undefined
    return known?.standard === 'erc20'
      ? [{ token, symbol: known.symbol, decimals: known.decimals, isListed }]
      : []
  })
  const assets = assetsIn(found.entries, still)
  const at = async (block: bigint): Promise<Balances> =>
    (await balancesAt(node, { holder: safe.safe, assets, facts }, block)) ?? new Map()
  const later = found.entries.filter((entry) => !isWithin(entry))
  const [opening, closing] = await Promise.all([
    openingBlock === undefined ? new Map(assets.map((asset) => [assetKey(asset), 0n])) : at(openingBlock),
    isClosingExact ? at(closingBlock) : at(state.block).then((today) => workedBack(safe.safe, today, later)),
  ])
  const entries = withClaimsBorneOut(safe.safe, found.entries.filter(isWithin), { opening, closing })
  const lines = reconcile(safe.safe, entries, assets, { opening, closing, isClosingExact })

  const end = Math.min(until - 1, now)
  const isBehind = end - newest > longestPause
  const chain = chainOf(engine, chainId)
  return {
    ...{
      chainId,
      safe: safe.safe,
      name: safe.name,
      network: markedName(chain),
      currency: chain.currency,
      lines,
    },
    ...(await wordEntries(engine, safe, entries, facts)),
    openedAt: input.from,
    closedAt: isBehind ? newest : end,
    gaps: [
      ...(isBehind ? [`The node's newest block is of ${inUtc(newest)}, so the books end there.`] : []),
      ...found.gaps,
      ...(held.isAll
        ? []
        : [
            'A token that did not move in the period is listed only if Shards knows of it. Watch it under Assets.',
          ]),
      ...doubtsOf(safe.safe, {
        lines,
        entries: [...entries, ...later],
        hasOldState: isOpeningExact && isClosingExact,
      }),
    ],
  }
}
