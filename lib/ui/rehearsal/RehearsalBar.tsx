import type { ReactNode } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { download } from '../kit/files'
import { useChain } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { RehearsalLine } from './RehearsalLine'

/** The mark above a Safe's pages, with the way from the rehearsal to the real Safe. */
export function RehearsalBar({ safe }: { safe: AddedSafe }): ReactNode {
  const saving = useAction()
  const isCopy = useChain(safe.chainId).rehearsal?.copies !== undefined
  const save = async (): Promise<void> =>
    download('rehearsal.json', await command('exportRehearsal', { safe: safe.id }))
  return (
    <RehearsalLine chainId={safe.chainId}>
      {saving.error && <span role="alert">{saving.error}</span>}
      <Button busy={saving.busy} onClick={() => saving.run(save)}>
        {isCopy ? 'Save the batch for the real Safe' : 'Save the batch'}
      </Button>
    </RehearsalLine>
  )
}
