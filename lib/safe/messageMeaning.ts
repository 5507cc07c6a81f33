import type { Address } from 'viem'
import type { Action } from './decode'
import type { Permit } from './readers/permits'
import type { Reading } from './readers/reader'
import type { SignIn } from './signIn'
import type { SafeTransaction } from './transactions'

export type MessageMeaning =
  | { kind: 'text'; text: string }
  | { kind: 'bytes' }
  | ({ kind: 'sign-in' } & SignIn)
  | ({ kind: 'permit'; order?: Reading } & Permit)
  | { kind: 'safe-transaction'; safe: Address; transaction: SafeTransaction; action: Action }
  | { kind: 'safe-message'; safe: Address }
  | ({ kind: 'read'; source: string; reading: Reading } & Signs)
  | ({ kind: 'typed'; name: string; takers?: Address[] } & Signs)

/** Signs of an allowance, which no reading takes away: addresses in fields that are named as spenders, and Permit2 as the verifier. */
export type Signs = { spenders?: Address[]; isForPermit2?: boolean }
