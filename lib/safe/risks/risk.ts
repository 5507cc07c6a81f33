import type { Address, Hex } from 'viem'
import type { Action } from '../decode'
import type { Vocabulary } from '../describe'
import type { Elsewhere, Simulation } from '../effects'
import type { PastPayout } from '../lastPayout'
import type { SafeState } from '../state'

/**
 * A grave risk has to be accepted before signing. A note is no warning: it says what could not be checked. `subject` tells
 * apart the risks of one code, in addresses and figures, so that it does not change with a name or a wording.
 */
export type Risk = {
  code: string
  subject?: string
  level: 'grave' | 'caution' | 'note'
  title: string
  why: string
}

/** How an accepted risk is known. */
export const riskKey = ({ code, subject = '' }: Pick<Risk, 'code' | 'subject'>): string =>
  `${code} ${subject}`

/** What the node says of addresses. A key that delegates has code, and is still no contract. */
export type Parties = Record<Address, { hasCode: boolean; isContract: boolean; supply?: bigint } | undefined>

/** What only the chain or a backend can tell of recipients. */
export type RecipientFacts = {
  paidBefore: Address[]
  safesElsewhere: Record<Address, string | undefined>
  /** A sentence for each check that could not be made. */
  gaps?: string[]
  /** The payments of the last 30 days. */
  recent?: { token?: Address; id?: bigint; to: Address; amount: bigint; at: number }[]
  /** What the owners paid, by transaction. `lastUnread` is the highest nonce whose payments are not known. */
  history?: { payouts: PastPayout[]; lastUnread?: bigint }
}

export type RiskContext = {
  safe: Address
  /** Absent when no node was asked. */
  state?: SafeState
  words: Vocabulary
  /** The connected accounts. */
  mine: readonly Address[]
  /** Every address that the user has a name for. */
  named: readonly Address[]
  recipients?: RecipientFacts
  simulation?: Simulation
  parties?: Parties
  /** Well-known contracts. That earns them no trust, but an address must not merely resemble one. */
  famous?: readonly Address[]
  /** Tokens that are well known or that the user added, and others that the Safe holds. */
  tokens?: { trusted: readonly Address[]; held: readonly Address[] }
  /** The Safe's other transactions that can still run. */
  queue?: readonly { nonce: bigint; action: Action }[]
  /** Whether Shards holds the transaction or message that gives this hash. */
  isExplained(hash: Hex): boolean
}

type Make = (code: string, title: string, why: string, subject?: string) => Risk

const ofLevel =
  (level: Risk['level']): Make =>
  (code, title, why, subject) => ({ code, level, title, why, ...(subject && { subject }) })

export const grave = ofLevel('grave')
export const caution = ofLevel('caution')
export const note = ofLevel('note')

const knownSets = new WeakMap<RiskContext, Set<Address>>()

/** The Safe, its owners, the user's accounts and names, and whoever was paid before. */
export function knownIn(context: RiskContext): Set<Address> {
  const { safe, state, mine, named, recipients } = context
  const known =
    knownSets.get(context) ??
    new Set([safe, ...(state?.owners ?? []), ...mine, ...named, ...(recipients?.paidBefore ?? [])])
  knownSets.set(context, known)
  return known
}

const elsewhereIn = ({ simulation }: RiskContext): Elsewhere | undefined =>
  simulation?.outcome === 'succeeds' ? simulation.effects.elsewhere : undefined

/** True only where the node said so, and the simulation does not find a contract there by then. */
export const isPlainKey = (context: RiskContext, address: Address): boolean =>
  context.parties?.[address]?.isContract === false && !elsewhereIn(context)?.contracts.includes(address)

export const isCreated = (context: RiskContext, address: Address): boolean =>
  elsewhereIn(context)?.created.includes(address) === true

/** @deprecated It is now `RiskContext`. */
export type Circumstances = RiskContext
