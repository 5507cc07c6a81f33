import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { readFile } from '../kit/files'
import { Failure, Loading, Notice } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { Arrival } from '../welcome/Arrival'
import { HomeLink } from '../welcome/HomeLink'
import { ImportDialog } from './ImportDialog'

/** Takes a team file through its preview to its import. `outcome` is all that is to be drawn of that. */
export function useTeamImport(): { open(file: File): Promise<void>; outcome: ReactNode } {
  const [chosen, setChosen] = useState<{ text: string; preview: ResultOf<'previewTeamFile'> }>()
  const [imported, setImported] = useState<string[]>()
  const reading = useAction()
  const open = (file: File): Promise<void> =>
    reading.run(async () => {
      setImported(undefined)
      const text = await readFile(file)
      setChosen({ text, preview: await command('previewTeamFile', { text }) })
    })
  const outcome = (
    <>
      {reading.busy && <Loading>Checking the file's signer on the chain…</Loading>}
      {reading.error && (
        <Arrival>
          <Failure error={reading.error} />
        </Arrival>
      )}
      {chosen && <ImportDialog {...chosen} onImported={setImported} onClose={() => setChosen(undefined)} />}
      {imported && !chosen && (
        <Arrival>
          <Notice tone="good">Imported the team file, with {count(imported.length, 'Safe')}.</Notice>
          <HomeLink />
        </Arrival>
      )}
    </>
  )
  return { open, outcome }
}
