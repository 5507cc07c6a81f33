import type { Address } from 'viem'
import type { Log } from './events'
import type { Handover } from './readers/reader'
import type { Grant, Tokens } from './tokens'

/** The part of a Safe's state that decides who controls it. */
export type Control = {
  owners: Address[]
  threshold: number
  modules: Address[]
  singleton?: Address
  guard?: Address
  moduleGuard?: Address
  fallbackHandler?: Address
}

/** `token` is absent for the coin, and `id` marks an NFT. `amount` is negative for what leaves. */
export type AssetChange = { token?: Address; id?: bigint; amount: bigint }

/** What a transaction does beyond the account that makes it. */
export type Elsewhere = {
  /** What each other party gains or loses in all. */
  balances: (AssetChange & { party: Address })[]
  /** With no logs, `balances` has only the parties that could be guessed, and `senders`, `minted` and `events` are empty. */
  hasLogs: boolean
  /** The parties that passed anything on, and the tokens of which any were newly made. */
  senders: Address[]
  minted: Address[]
  /** The contracts among all parties, and those that the transaction creates. */
  contracts: Address[]
  created: Address[]
  handovers: Handover[]
  /** Those that none of the other lists accounts for. */
  events: Log[]
  /** The tokens that answered a call with false. */
  refusing: Address[]
}

export type Effects = {
  assets: AssetChange[]
  grants: { grant: Grant; amount: bigint }[]
  before: Control
  after: Control
  tokens: Tokens
  /** It touches more tokens than one simulation can read. */
  isPartial: boolean
  elsewhere?: Elsewhere
}

export type Simulation = Outcome & {
  /** What it would do if the transactions before it were rejected, as any of them may be. */
  withoutQueue?: Effects
}

type Outcome =
  | {
      outcome: 'succeeds'
      effects: Effects
      queuedBefore: number
      unknownBefore: number
      failingBefore?: number
    }
  | { outcome: 'fails'; reason: string }
  /** The node says that it would not revert, and nothing more. */
  | { outcome: 'runs' }
  | { outcome: 'unknown'; reason: string }

export const controlNames: Record<keyof Control, string> = {
  singleton: 'singleton',
  owners: 'owners',
  threshold: 'threshold',
  modules: 'modules',
  guard: 'guard',
  moduleGuard: 'module guard',
  fallbackHandler: 'fallback handler',
}

export const changedControls = ({ before, after }: Effects): (keyof Control)[] =>
  (Object.keys(controlNames) as (keyof Control)[]).filter(
    (name) => [before[name]].flat().sort().join() !== [after[name]].flat().sort().join(),
  )
