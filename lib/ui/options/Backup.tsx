import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { Button } from '../kit/Button'
import { download, FileButton, readFile } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { useRow } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { RestoreDialog } from './RestoreDialog'

export function Backup(): ReactNode {
  const action = useAction()
  const unreadable = useRow('problems', 'storage')
  const [restored, setRestored] = useState<number>()
  const [chosen, setChosen] = useState<{ text: string; preview: ResultOf<'previewRestore'> }>()
  const restore = (file: File): Promise<void> =>
    action.run(async () => {
      setRestored(undefined)
      // A backup may be larger than the limit for other files, and Shards has to open what it wrote.
      const text = await readFile(file, { anySize: true })
      setChosen({ text, preview: await command('previewRestore', { text }) })
    })
  const exportButton = (
    label: string,
    file: string,
    name: 'exportBackup' | 'exportUnreadable',
  ): ReactNode => (
    <div>
      <Button onClick={() => action.run(async () => download(file, await command(name)))}>
        <Download aria-hidden /> {label}
      </Button>
    </div>
  )
  return (
    <Page title="Backup" narrow>
      <Section card title="Export">
        <p className="muted">
          Your Safes, names, proposals, signatures, drafts, sites and settings, in one file. It holds your API
          keys, but no private key.
        </p>
        {exportButton('Export backup', 'shards-backup.json', 'exportBackup')}
      </Section>
      <Section card title="Restore">
        <p className="muted">
          It is merged with what is here, and its settings and nodes replace yours. You see what changes
          before it does.
        </p>
        <div>
          <FileButton label="Restore a backup" onFile={restore} />
        </div>
      </Section>
      {unreadable && (
        <Section card title="Records that were set aside">
          <p className="muted break">
            {unreadable.message} They are in no backup, and may hold signatures or API keys.
          </p>
          {exportButton('Export them', 'shards-unreadable.json', 'exportUnreadable')}
        </Section>
      )}
      {chosen && (
        <RestoreDialog
          preview={chosen.preview}
          onConfirm={async () => setRestored(await command('restoreBackup', { text: chosen.text }))}
          onClose={() => setChosen(undefined)}
        />
      )}
      <Failure error={action.error} />
      {restored !== undefined && !action.error && (
        <Notice tone="good">Restored {count(restored, 'record')}.</Notice>
      )}
    </Page>
  )
}
