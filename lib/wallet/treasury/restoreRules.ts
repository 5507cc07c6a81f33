// A backup is older than what is here, so none of its rows may undo what has happened since.
import { isIntact } from '../../domain/proposals'
import type { Row } from '../../domain/tables'
import type { AnyRow } from '../../storage/schemas'
import { mergeSignatures } from '../proposals/addSignatures'
import type { BackupTables } from './backupFile'

type Rule<T> = { rule(restored: T, known: T | undefined): T }['rule']

const keepKnown = <T>(restored: T, known: T = restored): T => known
/** For what a backup is mostly made to bring back. The preview names each change. */
const takeRestored = <T>(restored: T): T => restored

const rules: { [Name in keyof BackupTables]: Rule<Row<Name>> } = {
  settings: takeRestored,
  chains: takeRestored,
  // From the older mark, the Safe's events are searched again for what became of the backup's proposals.
  safes: (restored, known = restored) => ({
    ...known,
    name: restored.name,
    notify: restored.notify,
    settled: restored.settled.nonce < known.settled.nonce ? restored.settled : known.settled,
  }),
  proposals(restored, known) {
    if (known)
      return {
        ...(isIntact(known) ? known : restored),
        signatures: mergeSignatures(known.signatures, restored.signatures),
      }
    // It may have been discarded since, so it does not go to co-owners by itself.
    const mayPost = restored.status.step === 'open' && restored.sharing.step === 'unlisted'
    return mayPost ? { ...restored, sharing: { step: 'held' } } : restored
  },
  plans: (restored, known) =>
    known ?? {
      ...restored,
      steps: restored.steps.map((step) => (step.proposal ? step : { ...step, isRestored: true })),
    },
  contacts: (restored, known) => ({ ...restored, names: { ...restored.names, ...known?.names } }),
  sites: keepKnown,
  apps: keepKnown,
  transactions: keepKnown,
  tokens: keepKnown,
  bundles: keepKnown,
  drafts: keepKnown,
  rosters: keepKnown,
  keyProofs: keepKnown,
  // A file's word that an ABI was verified is not taken.
  abis: (restored, known) => known ?? { ...restored, verifiedBy: undefined },
  descriptors: keepKnown,
}

export const mergeRestored = (
  table: keyof BackupTables,
  restored: AnyRow,
  known: AnyRow | undefined,
): AnyRow => (rules[table] as Rule<AnyRow>)(restored, known)
