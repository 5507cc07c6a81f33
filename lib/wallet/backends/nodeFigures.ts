import { minute } from '../../core/constants'
import { readAll } from '../../node/lens'
import { balanceOf } from '../../node/tokens'
import type { Balances, Holding, Sourced } from '../../protocol/backend'
import { belongsTo } from '../../protocol/proposals'
import type { AddedSafe } from '../../protocol/safes'
import { nodeOf, type Wallet } from '../wallet'

/** Longer than a gateway's cache and its indexing together. */
const lagOfBackends = 5 * minute
const mostReread = 300

const executedLately = ({ store }: Wallet, safe: AddedSafe): boolean =>
  store.proposals
    .all()
    .some(
      (proposal) =>
        belongsTo(proposal, safe) &&
        'at' in proposal.status &&
        Date.now() - proposal.status.at < lagOfBackends,
    )

async function reread(wallet: Wallet, safe: AddedSafe, holdings: Holding[]): Promise<Holding[]> {
  const tokens = holdings.flatMap(({ token }) => token ?? []).slice(0, mostReread)
  const balances = await readAll(
    nodeOf(wallet, safe.chainId),
    tokens.map((token) => balanceOf(token, safe.safe)),
  ).catch(() => [])
  return holdings.map((holding) => ({
    ...holding,
    balance: (holding.token ? balances[tokens.indexOf(holding.token)] : undefined) ?? holding.balance,
  }))
}

/** The watched tokens that a backend left out. */
async function watched(wallet: Wallet, safe: AddedSafe, listed: Holding[]): Promise<Holding[]> {
  const missing = wallet.store.tokens
    .all()
    .filter(
      ({ chainId, address }) => chainId === safe.chainId && !listed.some(({ token }) => token === address),
    )
  const balances = await readAll(
    nodeOf(wallet, safe.chainId),
    missing.map(({ address }) => balanceOf(address, safe.safe)),
  ).catch(() => [])
  return missing.flatMap(({ address, symbol, decimals }, index) =>
    balances[index] === undefined
      ? []
      : [{ token: address, name: symbol, symbol, decimals, balance: balances[index] }],
  )
}

/** A backend's list, with the node's figures wherever the backend may be behind. */
export async function withNodeFigures(
  wallet: Wallet,
  safe: AddedSafe,
  told: Sourced<Balances>,
): Promise<Balances> {
  const mayBeBehind = told.source !== 'local' && (told.problem !== undefined || executedLately(wallet, safe))
  const { holdings } = told.data
  const [listed, extra] = await Promise.all([
    mayBeBehind ? reread(wallet, safe, holdings) : holdings,
    watched(wallet, safe, holdings),
  ])
  return { ...told.data, holdings: [...listed, ...extra] }
}
