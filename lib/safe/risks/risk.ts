import type { Address, Hex } from 'viem'
import type { Vocabulary } from '../describe'
import type { Simulation } from '../effects'
import type { SafeState } from '../state'

/** A grave risk has to be acknowledged before signing. A note is no warning: it says what could not be checked. */
export type Risk = { code: string; level: 'grave' | 'caution' | 'note'; title: string; why: string }

/** What only the chain or a backend can tell of recipients. */
export type RecipientFacts = {
  paidBefore: Address[]
  safesElsewhere: Record<Address, string | undefined>
  /** A sentence for each check that could not be made. */
  gaps?: string[]
}

export type Circumstances = {
  safe: Address
  state: SafeState
  words: Vocabulary
  /** The connected accounts. */
  mine: readonly Address[]
  /** Every address that the user has a name for. */
  named: readonly Address[]
  recipients?: RecipientFacts
  simulation?: Simulation
  /** Whether Shards holds the transaction or message that gives this hash. */
  isExplained(hash: Hex): boolean
}

export const grave = (code: string, title: string, why: string): Risk => ({
  code,
  level: 'grave',
  title,
  why,
})
export const caution = (code: string, title: string, why: string): Risk => ({
  code,
  level: 'caution',
  title,
  why,
})
