import type { Address } from 'viem'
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

export type Effects = {
  assets: AssetChange[]
  grants: { grant: Grant; amount: bigint }[]
  before: Control
  after: Control
  tokens: Tokens
  /** It touches more tokens than one simulation can read. */
  isPartial: boolean
}

export type Simulation =
  | { outcome: 'succeeds'; effects: Effects; queuedBefore: number; unknownBefore: number }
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
