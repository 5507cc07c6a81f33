import { Import } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { invalid } from '../../core/errors'
import { count } from '../../core/text'
import { FileButton, readFile } from '../kit/files'
import { Failure, Loading, Notice } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { Arrival } from './Arrival'
import { HomeLink } from './HomeLink'
import { useAddRoute } from './useAddRoute'
import { Way } from './Way'

type Imported = ResultOf<'importNames'>

const backupHead = /^\s*\{\s*"format"\s*:\s*"shards-backup"/
const teamHead = /^\s*\{\s*"format"\s*:\s*"shards-team"/

function ImportOutcome({ safes, names, warnings, renames = [] }: Imported): ReactNode {
  return (
    <Arrival>
      <Notice tone={safes > 0 ? 'good' : 'info'}>
        Imported {count(safes, 'Safe')} and {count(names, 'name')}.
        {safes === 0 &&
          warnings.length === 0 &&
          ' The file lists no Safe, so add yours by its address above.'}
        {renames.length > 0 && ` Kept your own name for ${count(renames.length, 'address', 'addresses')}.`}
      </Notice>
      {warnings.length > 0 && <Notice tone="warn">{warnings.join('\n')}</Notice>}
      {safes > 0 && <HomeLink />}
    </Arrival>
  )
}

export function ImportWay(): ReactNode {
  const [imported, setImported] = useState<Imported>()
  const importing = useAction()
  const take = useAddRoute('import', (file: File) =>
    importing.run(async () => {
      setImported(undefined)
      const text = await readFile(file)
      if (backupHead.test(text))
        throw invalid('This is a Shards backup. Choose it under “Restore a Shards backup”.')
      if (teamHead.test(text)) throw invalid('This is a team file. Choose it under “Join a team”.')
      setImported(await command('importNames', { text, keepsNames: true }))
    }),
  )
  return (
    <Way
      icon={Import}
      title="Import from Safe{Wallet}"
      text="Brings your Safes and names. In Safe{Wallet}, open Settings, then Data, and download the data export. Drop that file here."
      action={<FileButton label="Choose export" onFile={take} />}
      onFile={take}
    >
      {importing.busy && <Loading>Checking each Safe on its network…</Loading>}
      {importing.error && (
        <Arrival>
          <Failure error={importing.error} />
        </Arrival>
      )}
      {imported && <ImportOutcome {...imported} />}
    </Way>
  )
}
