import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { Button } from '../kit/Button'
import { download, FileButton } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function Backup(): ReactNode {
  const action = useAction()
  const [restored, setRestored] = useState<number>()
  // A backup may be larger than the limit for other files, and Shards has to open what it wrote.
  const restore = (file: File): Promise<void> =>
    action.run(async () => setRestored(await command('restoreBackup', { text: await file.text() })))
  return (
    <Page title="Backup" narrow>
      <Section card title="Export">
        <p className="muted">
          Your Safes, names, proposals, signatures, drafts, sites and settings, in one file. It holds your API
          keys, but no private key.
        </p>
        <div>
          <Button
            onClick={() =>
              action.run(async () => download('shards-backup.json', await command('exportBackup')))
            }
          >
            <Download aria-hidden /> Export backup
          </Button>
        </div>
      </Section>
      <Section card title="Restore">
        <p className="muted">
          It is merged with what is here, and its settings and nodes replace yours. Restore only a file of
          your own.
        </p>
        <div>
          <FileButton label="Restore a backup" onFile={restore} />
        </div>
      </Section>
      <Failure error={action.error} />
      {restored !== undefined && !action.error && (
        <Notice tone="good">Restored {count(restored, 'record')}.</Notice>
      )}
    </Page>
  )
}
