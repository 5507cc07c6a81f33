import type { ReactNode } from 'react'
import type { Hex } from 'viem'
import type { Proposal } from '../../domain/proposals'
import type { Request } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import type { Signable } from '../../safe/hashes'
import type { Call } from '../../safe/transactions'

export type ReviewProps = {
  safe: AddedSafe
  signable: Signable
  hash: Hex
  /** Absent while this is a draft that nobody has signed. */
  proposal?: Proposal
  request?: Request
  /** Fields that limit a draft's unlimited approvals. They stand beside the warning. */
  limits?: ReactNode
  /** A draft's calls with those limits, unless one of them cannot be read. */
  calls?: Call[]
  /** A draft's note, and the field in which it is written. */
  note?: string
  noteField?: ReactNode
  /** Other controls that change a draft. */
  editor?: ReactNode
  /** Why the draft cannot be signed as it stands. */
  obstacle?: string
  /** The draft is not yet that of what the user has typed. */
  isDrafting?: boolean
  /** The way out: reject, close or skip. */
  leave?: ReactNode
}
