import { ArchiveRestore } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { FileButton, readFile } from '../kit/files'
import { Failure, Loading, Notice } from '../kit/Notice'
import { RestoreDialog } from '../options/RestoreDialog'
import { useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { Arrival } from './Arrival'
import { HomeLink } from './HomeLink'
import { useAddRoute } from './useAddRoute'
import { Way } from './Way'

export function RestoreWay(): ReactNode {
  const hasSafes = useSafes().length > 0
  const [chosen, setChosen] = useState<{ text: string; preview: ResultOf<'previewRestore'> }>()
  const [restored, setRestored] = useState<number>()
  const reading = useAction()
  const take = useAddRoute('restore', (file: File) =>
    reading.run(async () => {
      setRestored(undefined)
      // A backup may be larger than the limit for other files.
      const text = await readFile(file, { anySize: true })
      setChosen({ text, preview: await command('previewRestore', { text }) })
    }),
  )
  return (
    <Way
      icon={ArchiveRestore}
      title="Restore a Shards backup"
      text="Brings everything from another browser: Safes, names, proposals and settings. Drop the backup file here."
      action={<FileButton label="Choose backup" onFile={take} />}
      onFile={take}
    >
      {reading.busy && <Loading>Reading the backup…</Loading>}
      {reading.error && (
        <Arrival>
          <Failure error={reading.error} />
        </Arrival>
      )}
      {chosen && (
        <RestoreDialog
          preview={chosen.preview}
          onConfirm={async () => setRestored(await command('restoreBackup', { text: chosen.text }))}
          onClose={() => setChosen(undefined)}
        />
      )}
      {restored !== undefined && !chosen && (
        <Arrival>
          <Notice tone="good">
            Restored {count(restored, 'record')}.
            {!hasSafes && ' The backup holds no Safe, so add yours by its address above.'}
          </Notice>
          {hasSafes && <HomeLink />}
        </Arrival>
      )}
    </Way>
  )
}
