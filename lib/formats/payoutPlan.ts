import type { Address } from 'viem'
import { looksLikeAddress } from '../core/addresses'
import { parseAmount } from '../core/amounts'
import { invalid, messageOf } from '../core/errors'
import { lookUp } from '../core/json'
import { unique } from '../core/lists'
import { quote } from '../core/text'
import type { Memo, Paid } from '../safe/payouts'
import { nftTransfer, type Tokens, type Transfer } from '../safe/tokens'
import { placesIn, roundDown, sumOf } from './decimals'
import type { Payout, ReadRow } from './payoutSheet'

/** What has to be asked of the chain. It depends on the tokens and names, and not on the number of rows. */
export type PayoutQuestions = {
  assets: { token: Address; id?: bigint }[]
  names: string[]
  symbols?: string[]
}

export type PayoutFacts = {
  tokens: Tokens
  held: Record<string, bigint>
  /** The keys of the assets whose token does not tell the Safe's balance. */
  unreadable?: string[]
  addresses: Record<string, Address | undefined>
  /** Why a name has no address. */
  unresolved?: Record<string, string>
  /** The names that are a contact's and, in ENS, perhaps someone else's. */
  contested?: string[]
  /** For each symbol, the assets of the Safe that have it. `isTrusted` marks the coin, and a well-known or watched token. */
  symbols?: Record<string, { token?: Address; isTrusted: boolean }[]>
  network?: { shortName: string; name: string }
  coinDecimals: number
  gasBudget: bigint
}

/** `cut` is what was rounded off, in whole tokens. */
export type PlannedRow = {
  line: number
  transfer?: Transfer
  memo?: string
  cut?: string
  problem?: string
  repeats?: number
}
export type Total = { token?: Address; id?: bigint; amount: bigint; held: bigint }

export const assetKey = ({ token, id }: { token?: Address; id?: bigint }): string =>
  `${token ?? 'coin'} ${id ?? ''}`

export function questionsOf(rows: readonly ReadRow[]): PayoutQuestions {
  const payouts = rows.flatMap(({ payout }) => payout ?? [])
  const assets = payouts.flatMap(({ token, id }) =>
    token ? [{ token, id: id === null ? undefined : BigInt(id) }] : [],
  )
  return {
    assets: [...new Map(assets.map((asset) => [assetKey(asset), asset])).values()],
    names: unique(payouts.map(({ to }) => to).filter((to) => !looksLikeAddress(to))),
    symbols: unique(payouts.flatMap(({ symbol }) => symbol ?? [])),
  }
}

function withToken(payout: Payout, facts: PayoutFacts): Payout {
  const { symbol, type } = payout
  if (!symbol) return payout
  const [only, other] = lookUp(facts.symbols ?? {}, symbol) ?? []
  if (!only)
    throw invalid(
      `The Safe holds no token that Shards knows as ${quote(symbol)}. Use its address, or add it under Assets.`,
    )
  if (other)
    throw invalid(`The Safe holds several assets called ${quote(symbol)}. Choose one, or use the address.`)
  if (only.token && type === 'native') throw invalid(`${quote(symbol)} is a token, but the type says native.`)
  return { ...payout, type: only.token ? 'erc20' : 'native', token: only.token ?? null }
}

/** Nothing if the amount fits its token. */
function roundingOf(
  { type, token, amount }: Payout,
  facts: PayoutFacts,
): { kept: string; cut: string } | undefined {
  const known = token ? facts.tokens[token] : { decimals: facts.coinDecimals }
  if (type === 'nft' || !amount || !known || !('decimals' in known) || placesIn(amount) <= known.decimals)
    return undefined
  const rounding = roundDown(amount, known.decimals)
  if (rounding.kept === '0') throw invalid(`${quote(amount)} is less than the smallest amount of this token.`)
  return rounding
}

function transferOf({ type, token, to: receiver, amount, id }: Payout, facts: PayoutFacts): Transfer {
  if (!type) throw invalid('no column names the asset.')
  const to = looksLikeAddress(receiver) ? (receiver as Address) : lookUp(facts.addresses, receiver)
  if (!to)
    throw invalid(
      lookUp(facts.unresolved ?? {}, receiver) ?? `${quote(receiver)} is not an ENS name with an address.`,
    )
  if (!token) return { standard: 'coin', to, amount: parseAmount(amount ?? '', facts.coinDecimals) }
  const known = facts.tokens[token]
  if (!known || (type === 'erc20') !== (known.standard === 'erc20'))
    throw invalid(`${token} is not ${type === 'nft' ? 'an NFT' : 'an ERC-20 token'} on this network.`)
  if (known.standard === 'erc20')
    return { standard: 'erc20', token, to, amount: parseAmount(amount ?? '', known.decimals) }
  if (known.standard === 'erc1155')
    return { standard: 'erc1155', token, to, id: BigInt(id ?? 0), amount: parseAmount(amount ?? '1', 0) }
  if (amount !== null && amount !== '1') throw invalid('there is only one of this NFT.')
  return nftTransfer(known, { token, to, id: BigInt(id ?? 0) })
}

export function planPayouts(
  rows: readonly ReadRow[],
  facts: PayoutFacts,
  { roundsDown = false }: { roundsDown?: boolean } = {},
): { rows: PlannedRow[]; totals: Total[] } {
  const totals = new Map<string, Total>()
  const firstLines = new Map<string, number>()
  const planned = rows.map(({ line, payout, network, problem }): PlannedRow => {
    if (!payout) return { line, problem }
    try {
      if (network && network !== facts.network?.shortName)
        throw invalid(
          `This address is marked for ${quote(network)}, but the Safe is on ${facts.network?.name ?? 'another network'}.`,
        )
      const named = withToken(payout, facts)
      const rounding = roundsDown ? roundingOf(named, facts) : undefined
      const transfer = transferOf({ ...named, amount: rounding?.kept ?? named.amount }, facts)
      const asset = {
        token: 'token' in transfer ? transfer.token : undefined,
        id: 'id' in transfer ? transfer.id : undefined,
      }
      const key = assetKey(asset)
      if (facts.unreadable?.includes(key))
        throw invalid(
          `The token at ${asset.token} does not tell the Safe's balance, so this cannot be checked.`,
        )
      totals.set(key, {
        ...asset,
        held: facts.held[key] ?? 0n,
        amount: (totals.get(key)?.amount ?? 0n) + ('amount' in transfer ? transfer.amount : 1n),
      })
      const repeats = firstLines.get(`${key} ${transfer.to}`)
      firstLines.set(`${key} ${transfer.to}`, repeats ?? line)
      return { line, transfer, memo: payout.memo, cut: rounding?.cut, repeats }
    } catch (error) {
      return { line, problem: messageOf(error) }
    }
  })
  return { rows: planned, totals: [...totals.values()] }
}

export const paidOf = (transfer: Transfer): Paid => ({
  to: transfer.to,
  ...('token' in transfer && { token: transfer.token }),
  ...('id' in transfer && { id: transfer.id }),
  amount: 'amount' in transfer ? transfer.amount : 1n,
})

export const memosOf = (rows: readonly PlannedRow[]): Memo[] =>
  rows.flatMap(({ transfer, memo }) => (transfer && memo ? [{ ...paidOf(transfer), text: memo }] : []))

/** What rounding down takes off each asset, in whole tokens. */
export function cutsOf(rows: readonly PlannedRow[]): { token?: Address; rows: number; cut: string }[] {
  const cuts = rows.flatMap(({ transfer, cut }) =>
    transfer && cut ? [{ token: paidOf(transfer).token, cut }] : [],
  )
  return unique(cuts.map(({ token }) => token)).map((token) => {
    const own = cuts.filter((each) => each.token === token)
    return { token, rows: own.length, cut: sumOf(own.map(({ cut }) => cut)) }
  })
}

// High enough for a first payment to an address through a proxy token. Each part is also simulated in its review.
const gasOf: Record<Transfer['standard'], bigint> = {
  coin: 45_000n,
  erc20: 65_000n,
  erc721: 120_000n,
  erc1155: 90_000n,
}

export function splitByGas(transfers: readonly Transfer[], budget: bigint): Transfer[][] {
  const parts: Transfer[][] = []
  let left = 0n
  for (const transfer of transfers) {
    if (left < gasOf[transfer.standard]) {
      parts.push([])
      left = budget
    }
    left -= gasOf[transfer.standard]
    parts.at(-1)?.push(transfer)
  }
  return parts
}
