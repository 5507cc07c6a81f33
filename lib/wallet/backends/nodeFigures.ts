import type { Address } from 'viem'
import { minute } from '../../core/constants'
import { messageOf } from '../../core/errors'
import type { Balances, Holding, Sourced } from '../../domain/backend'
import { belongsTo } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { readAll } from '../../node/lens'
import { balanceOf } from '../../node/tokens'
import { carryOn } from '../diagnostics/log'
import { type Engine, nodeOf } from '../engine'

/** Longer than a gateway's cache and its indexing together. */
const lagOfBackends = 5 * minute
const mostReread = 300

const executedLately = ({ store }: Engine, safe: AddedSafe): boolean =>
  store.proposals
    .all()
    .some(
      (proposal) =>
        belongsTo(proposal, safe) &&
        'at' in proposal.status &&
        Date.now() - proposal.status.at < lagOfBackends,
    )

type Figures = { balances: Map<Address, bigint | undefined>; nodeProblem?: string }

async function readFigures(engine: Engine, safe: AddedSafe, tokens: Address[]): Promise<Figures> {
  try {
    const answers = await readAll(
      nodeOf(engine, safe.chainId),
      tokens.map((token) => balanceOf(token, safe.safe)),
    )
    return { balances: new Map(tokens.map((token, index) => [token, answers[index]])) }
  } catch (error) {
    await carryOn(engine, 'Reading balances', 'node-unreachable', 'rate-limited')(error)
    return { balances: new Map(), nodeProblem: messageOf(error) }
  }
}

/** A backend's list, with the node's figures wherever the backend may be behind, and the watched tokens that it left out. */
export async function withNodeFigures(
  engine: Engine,
  safe: AddedSafe,
  told: Sourced<Balances>,
): Promise<Balances> {
  const { holdings, unreadableTokens = [] } = told.data
  const mayBeBehind = told.source !== 'local' && (told.problem !== undefined || executedLately(engine, safe))
  const doubted = mayBeBehind ? holdings.flatMap(({ token }) => token ?? []).slice(0, mostReread) : []
  const missing = engine.store.tokens
    .all()
    .filter(
      ({ chainId, address }) => chainId === safe.chainId && !holdings.some(({ token }) => token === address),
    )
  const { balances, nodeProblem } = await readFigures(engine, safe, [
    ...doubted,
    ...missing.map(({ address }) => address),
  ])

  const corrected = holdings.map(
    (holding): Holding => ({
      ...holding,
      balance: (holding.token && balances.get(holding.token)) ?? holding.balance,
    }),
  )
  const unread = unreadableTokens.filter(({ token }) => !missing.some(({ address }) => address === token))
  for (const { address: token, symbol, decimals } of missing) {
    const balance = balances.get(token)
    if (balance === undefined) unread.push({ token, symbol })
    else corrected.push({ token, name: symbol, symbol, decimals, balance })
  }
  return { ...told.data, holdings: corrected, unreadableTokens: unread, nodeProblem }
}
