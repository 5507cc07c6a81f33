// What is open is loaded at every wake and mirrored to every screen. The rest is archived, and read when it is asked for.
import { allNetworks } from '../core/schemas'
import { safeIdOf } from '../safe/state'
import { isClosed } from './limitPayments'
import { isFinal, type Proposal } from './proposals'
import type { Row, TableName } from './tables'
import { isOpen } from './watchdog/alarms'

/** `list` gives a group's rows, the highest `order` first. */
export type Place = { group: string; order: number }

type Filing<T> = { placeOf(row: T): Place; isMirrored(row: T): boolean }

/** A team's address book is at hand, so that names show at once. A larger one is asked for each name. */
const mostNamesAtHand = 500

export const groupOfProposals = (safe: string, kind: Proposal['payload']['kind']): string => `${safe} ${kind}`

const onDemand = { isMirrored: () => false }

const filings = {
  proposals: {
    placeOf: (proposal) => ({
      group: groupOfProposals(safeIdOf(proposal), proposal.payload.kind),
      order:
        proposal.payload.kind === 'transaction'
          ? Number(proposal.payload.transaction.nonce)
          : proposal.createdAt,
    }),
    isMirrored: (proposal) => !isFinal(proposal),
  },
  limitPayments: {
    placeOf: (payment) => ({ group: safeIdOf(payment), order: payment.createdAt }),
    isMirrored: (payment) => !isClosed(payment),
  },
  alarms: { placeOf: ({ safe, at }) => ({ group: safe, order: at }), isMirrored: isOpen },
  contacts: {
    placeOf: ({ id }) => ({ group: '', order: id }),
    isMirrored: ({ id, names }) => id === allNetworks || Object.keys(names).length <= mostNamesAtHand,
  },
  plans: { ...onDemand, placeOf: ({ createdAt }) => ({ group: '', order: createdAt }) },
  drafts: { ...onDemand, placeOf: ({ safe }) => ({ group: safe, order: 0 }) },
  rosters: { ...onDemand, placeOf: ({ safe, savedAt }) => ({ group: safe, order: savedAt }) },
  abis: { ...onDemand, placeOf: ({ chainId }) => ({ group: '', order: -chainId }) },
  descriptors: { ...onDemand, placeOf: () => ({ group: '', order: 0 }) },
  bundles: { ...onDemand, placeOf: () => ({ group: '', order: 0 }) },
} satisfies { [Name in TableName]?: Filing<Row<Name>> }

export type ArchivedTable = keyof typeof filings

export const archivedTables = Object.keys(filings) as ArchivedTable[]

export const isArchived = (table: string): table is ArchivedTable => Object.hasOwn(filings, table)

const filingOf = (table: ArchivedTable): Filing<never> => filings[table]

export const placeOf = <Name extends ArchivedTable>(table: Name, row: Row<Name>): Place =>
  filingOf(table).placeOf(row as never)

/** Whether screens are sent this row unasked. */
export const isMirrored = <Name extends TableName>(table: Name, row: Row<Name>): boolean =>
  !isArchived(table) || filingOf(table).isMirrored(row as never)
