import type { Address } from 'viem'
import { invalid } from '../../core/errors'
import { unique } from '../../core/lists'
import type { Asset, LedgerEntry } from '../../domain/books/ledger'
import {
  assetsIn,
  type Balances,
  type Period,
  reconcile,
  type Statement,
  sumsOf,
} from '../../domain/books/statement'
import type { AddedSafe } from '../../domain/safes'
import { balancesAt } from '../../node/balancesAt'
import { blockBefore } from '../../node/blockBefore'
import { assetKey } from '../../safe/flows'
import { tokensOf } from '../backends/backendsOf'
import { readBalances } from '../backends/readBalances'
import { carryOn } from '../diagnostics/log'
import { chainOf, type Engine, nodeOf, settingsOf } from '../engine'
import { describeTokens } from '../review/describeTokens'
import { refreshSafe } from '../safes/refreshSafe'
import { gatherEntries } from './gatherEntries'
import { wordEntries } from './wordEntries'

/** The tokens that have a line even if they did not move. */
async function heldTokens(engine: Engine, { id, chainId }: AddedSafe): Promise<Address[]> {
  const input = { safe: id, currency: settingsOf(engine).currency, showSpam: false }
  const told = await readBalances(engine, input).catch(carryOn(engine, 'Listing tokens for the books'))
  return unique([
    ...tokensOf(engine, chainId),
    ...(told?.data.holdings ?? []).flatMap(({ token }) => token ?? []),
  ])
}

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

/** One Safe's books for a period, checked against the node's balances at its two ends. */
export async function readStatement(engine: Engine, input: { safe: string } & Period): Promise<Statement> {
  const { from = 0, until = Number.MAX_SAFE_INTEGER } = input
  if (until <= from) throw invalid('The period ends before it begins.')
  const safe = await refreshSafe(engine, input.safe)
  const { chainId, state } = safe
  const node = nodeOf(engine, chainId)
  const [openingBlock, closingBlock = 0n, tokens] = await Promise.all([
    input.from === undefined ? undefined : blockBefore(node, from, state.block),
    blockBefore(node, until, state.block),
    heldTokens(engine, safe),
  ])
  const isClosingExact =
    (await balancesAt(node, { holder: safe.safe, assets: [], facts: {} }, closingBlock)) !== undefined
  const found = await gatherEntries(engine, safe, {
    from: (openingBlock ?? -1n) + 1n,
    since: from,
    ...(isClosingExact ? { to: closingBlock, until } : { to: state.block, until: Number.MAX_SAFE_INTEGER }),
    tokens,
  })
  const isWithin = ({ timestamp = from }: LedgerEntry): boolean => timestamp < until
  const entries = found.entries.filter(isWithin)

  const moved = found.entries.flatMap(({ movements }) => movements.flatMap(({ token }) => token ?? []))
  const facts = await describeTokens(engine, { chainId, tokens: unique([...tokens, ...moved]) })
  const held = tokens.flatMap((token): Asset[] => {
    const known = facts[token]
    return known?.standard === 'erc20'
      ? [{ token, symbol: known.symbol, decimals: known.decimals, isListed: true }]
      : []
  })
  const assets = assetsIn(found.entries, held)
  const at = async (block: bigint): Promise<Balances> =>
    (await balancesAt(node, { holder: safe.safe, assets, facts }, block)) ?? new Map()
  const [opening, closing] = await Promise.all([
    openingBlock === undefined ? new Map(assets.map((asset) => [assetKey(asset), 0n])) : at(openingBlock),
    isClosingExact
      ? at(closingBlock)
      : at(state.block).then((today) =>
          workedBack(
            safe.safe,
            today,
            found.entries.filter((entry) => !isWithin(entry)),
          ),
        ),
  ])
  const lines = reconcile(safe.safe, entries, assets, { opening, closing, isClosingExact })

  const { name: network, currency } = chainOf(engine, chainId)
  const unchecked = lines.some(({ isChecked }) => !isChecked)
    ? [
        'The node did not tell every balance of those dates, so some are worked out from the movements and are not checked. An archive node can tell them.',
      ]
    : []
  return {
    ...{ chainId, safe: safe.safe, name: safe.name, network, currency, lines },
    ...(await wordEntries(engine, safe, entries, facts)),
    openedAt: input.from,
    closedAt: closingBlock === state.block ? Math.min(until - 1, engine.clock.now()) : until - 1,
    gaps: [...found.gaps, ...unchecked],
  }
}
