import { Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useRoute } from 'wouter'
import { invalid } from '../../core/errors'
import { parseJson } from '../../core/json'
import { moved } from '../../core/lists'
import { uint } from '../../core/schemas'
import { count, reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import type { Row } from '../../domain/tables'
import { readBatch, writeBatch } from '../../formats/batch'
import type { Call } from '../../safe/transactions'
import { Button, IconButton } from '../kit/Button'
import { Field } from '../kit/Field'
import { download, dropTarget, FileButton, readFile } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { OrderedCalls } from '../queue/OrderedCalls'
import { requestReview } from '../state/requestReview'
import { useStoredRows } from '../state/stored'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'
import { CallForm } from './CallForm'

export function Builder({ safe }: { safe: AddedSafe }): ReactNode {
  const { rows, isLoading, error } = useStoredRows('drafts', { group: safe.id })
  if (error && rows.length === 0) return <Failure error={error} />
  return !isLoading && <Workbench safe={safe} drafts={rows} />
}

function Workbench({ safe, drafts }: { safe: AddedSafe; drafts: Row<'drafts'>[] }): ReactNode {
  const nonce = uint.safeParse(useRoute('/safes/:chainId/:safe/builder/:nonce')[1]?.nonce).data
  // The batch in hand is itself a draft, with no name, so that leaving the page loses nothing.
  const [calls, setCallsHere] = useState<Call[]>(drafts.find(({ id }) => id === safe.id)?.calls ?? [])
  const [name, setName] = useState('')
  const [warnings, setWarnings] = useState<string[]>([])
  const action = useAction()

  function setCalls(next: Call[]): void {
    setCallsHere(next)
    perform('saveDraft', { id: safe.id, safe: safe.id, name: '', calls: next })
  }

  const load = (file: File): Promise<void> =>
    action.run(async () => {
      const batch = readBatch(parseJson(await readFile(file)))
      if (batch.chainId !== safe.chainId)
        throw invalid(
          `This batch is for chain ${batch.chainId}, but the Safe is on chain ${safe.chainId}. Its addresses may mean nothing here, so it was not loaded.`,
        )
      setWarnings([
        ...(batch.safe && batch.safe !== safe.safe
          ? [`This batch was made for another Safe, ${batch.safe}.`]
          : []),
        ...batch.warnings,
        ...(calls.length > 0
          ? [`Its calls were added after the ${count(calls.length, 'call')} already here.`]
          : []),
      ])
      setName(batch.name ?? '')
      setCalls([...calls, ...batch.calls])
    })

  // The batch leaves the builder, so that the next one cannot pay it again by accident. It stays among the drafts.
  async function review(): Promise<void> {
    await command('saveDraft', {
      id: `${safe.id} reviewed`,
      safe: safe.id,
      name: 'Last reviewed batch',
      calls,
    })
    await requestReview(safe, calls, nonce)
    perform('removeDraft', { id: safe.id })
  }

  const title = name.trim() || 'Batch'
  const saved = drafts.filter((draft) => draft.name)
  return (
    <div {...dropTarget(load)}>
      <Page title="Transaction builder" narrow actions={<FileButton label="Import a batch" onFile={load} />}>
        {nonce !== undefined && <Notice>This will replace the transaction at nonce {String(nonce)}.</Notice>}
        <Failure error={action.error} />
        {warnings.length > 0 && <Notice tone="warn">{warnings.join('\n')}</Notice>}
        {calls.length > 0 && (
          <Section
            title={`Batch of ${count(calls.length, 'call')}`}
            actions={
              <Button
                kind="quiet"
                onClick={() => {
                  setCalls([])
                  setWarnings([])
                }}
              >
                Clear
              </Button>
            }
          >
            <VirtualList
              label="Calls"
              items={calls}
              render={(call, index) => (
                <OrderedCalls
                  safe={safe}
                  calls={[call]}
                  note={`${call.to} ${call.data.slice(0, 10)}`}
                  index={index}
                  length={calls.length}
                  onMove={(to) => setCalls(moved(calls, index, to))}
                  onRemove={() => setCalls(calls.toSpliced(index, 1))}
                />
              )}
            />
            <div className="row wrap">
              <div className="grow">
                <Field label="Batch name" hideLabel placeholder="Name" value={name} onChange={setName} />
              </div>
              <Button
                onClick={() =>
                  action.run(() =>
                    command('saveDraft', { id: `${safe.id} ${title}`, safe: safe.id, name: title, calls }),
                  )
                }
              >
                Save draft
              </Button>
              <Button onClick={() => download('batch.json', writeBatch(safe, title, calls, Date.now()))}>
                Export
              </Button>
              <Button kind="primary" onClick={() => action.run(review)}>
                Review batch
              </Button>
            </div>
          </Section>
        )}
        <Section card title="Add a call">
          <CallForm chainId={safe.chainId} onAdd={(call) => setCalls([...calls, call])} />
        </Section>
        {saved.length > 0 && (
          <Section title="Saved drafts">
            <ul className="list">
              {saved.map((draft) => (
                <li key={draft.id} className="item">
                  <strong className="grow clip">{reveal(draft.name)}</strong>
                  <Button
                    kind="quiet"
                    onClick={() => {
                      setCalls(draft.calls)
                      setName(draft.name)
                    }}
                  >
                    Load {count(draft.calls.length, 'call')}
                  </Button>
                  <IconButton
                    label={`Delete ${reveal(draft.name)}`}
                    onClick={() => perform('removeDraft', draft)}
                  >
                    <Trash2 />
                  </IconButton>
                </li>
              ))}
            </ul>
          </Section>
        )}
      </Page>
    </div>
  )
}
