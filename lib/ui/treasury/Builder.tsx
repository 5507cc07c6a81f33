import { type ReactNode, useState } from 'react'
import { useRoute } from 'wouter'
import { invalid } from '../../core/errors'
import { parseJson } from '../../core/json'
import { moved } from '../../core/lists'
import { uint } from '../../core/schemas'
import { count, quote } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import type { Row } from '../../domain/tables'
import { readBatch, writeBatch } from '../../formats/batch'
import { sameCalls } from '../../safe/transactions'
import { Button } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Field } from '../kit/Field'
import { download, dropTarget, FileButton, readFile } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { OrderedCalls } from '../queue/OrderedCalls'
import { requestReview } from '../state/requestReview'
import { useStoredRows } from '../state/stored'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { CallForm } from './CallForm'
import { SavedDrafts } from './SavedDrafts'
import { useBatch } from './useBatch'

type Draft = Row<'drafts'>

/** Asked before calls are lost. */
type Question = { title: string; verb: string; loss: string; proceed(): Promise<void> }

export function Builder({ safe }: { safe: AddedSafe }): ReactNode {
  const nonce = uint.safeParse(useRoute('/safes/:chainId/:safe/builder/:nonce')[1]?.nonce).data
  const { rows, isLoading, error } = useStoredRows('drafts', { group: safe.id })
  if (error && rows.length === 0) return <Failure error={error} />
  return !isLoading && <Workbench key={nonce} safe={safe} nonce={nonce} drafts={rows} />
}

function unusedName(drafts: Draft[]): string {
  let number = 1
  while (drafts.some(({ name }) => name === `Batch ${number}`)) number++
  return `Batch ${number}`
}

function Workbench({ safe, nonce, drafts }: { safe: AddedSafe; nonce?: bigint; drafts: Draft[] }): ReactNode {
  // A replacement is a batch of its own, and leaves the one in hand as it is.
  const batchId = nonce === undefined ? safe.id : `${safe.id}/${nonce}`
  const { calls, methods, setCalls, sendToReview } = useBatch(batchId, safe.id, drafts)
  const [name, setName] = useState('')
  const [warnings, setWarnings] = useState<string[]>([])
  const [question, setQuestion] = useState<Question>()
  const action = useAction()
  const saved = drafts.filter((draft) => draft.name)

  function replaceBatch(verb: string, next: Pick<Draft, 'name' | 'calls' | 'methods'>): void {
    async function proceed(): Promise<void> {
      await setCalls(next.calls, next.methods)
      setName(next.name)
      setWarnings([])
    }
    const loss = `The batch of ${count(calls.length, 'call')} is in no draft, and will be lost.`
    if (calls.length === 0 || saved.some((draft) => sameCalls(draft.calls, calls))) void action.run(proceed)
    else setQuestion({ title: 'Drop the unsaved batch?', verb, loss, proceed })
  }

  function save(): void {
    const title = name.trim() || unusedName(saved)
    const id = `${safe.id} ${title}`
    const proceed = (): Promise<void> =>
      command('saveDraft', { id, safe: safe.id, name: title, calls, methods })
    const earlier = saved.find((draft) => draft.id === id)
    if (!earlier || sameCalls(earlier.calls, calls)) void action.run(proceed)
    else
      setQuestion({
        title: `Replace the draft ${quote(earlier.name)}?`,
        verb: 'Replace',
        loss: `Its ${count(earlier.calls.length, 'call')} will be lost. To keep both, use another name.`,
        proceed,
      })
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
      await setCalls([...calls, ...batch.calls], batch.methods)
    })

  // Once signed, the batch leaves the builder, so that the next one cannot pay it again. It stays among the drafts.
  async function review(): Promise<void> {
    await command('saveDraft', {
      id: `${safe.id} reviewed`,
      safe: safe.id,
      name: 'Last reviewed batch',
      calls,
      methods,
    })
    await sendToReview(() => requestReview(safe, calls, nonce, methods))
  }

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
              <Button kind="quiet" onClick={() => replaceBatch('Clear the batch', { name: '', calls: [] })}>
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
                  methods={methods.filter(({ to }) => to === call.to)}
                  note={`${call.to} ${call.data.slice(0, 10)}`}
                  index={index}
                  length={calls.length}
                  onMove={(to) => action.run(() => setCalls(moved(calls, index, to)))}
                  onRemove={() => action.run(() => setCalls(calls.toSpliced(index, 1)))}
                />
              )}
            />
            <div className="row wrap">
              <div className="grow">
                <Field label="Batch name" hideLabel placeholder="Name" value={name} onChange={setName} />
              </div>
              <Button onClick={save}>Save draft</Button>
              <Button
                onClick={() =>
                  download('batch.json', writeBatch(safe, name.trim() || 'Batch', calls, Date.now(), methods))
                }
              >
                Export
              </Button>
              <Button kind="primary" busy={action.busy} onClick={() => action.run(review)}>
                Review batch
              </Button>
            </div>
          </Section>
        )}
        <Section card title="Add a call">
          <CallForm chainId={safe.chainId} onAdd={(call, named) => setCalls([...calls, call], named)} />
        </Section>
        {saved.length > 0 && (
          <SavedDrafts drafts={saved} onLoad={(draft) => replaceBatch('Load the draft', draft)} />
        )}
        {question && (
          <Confirm
            title={question.title}
            verb={question.verb}
            onConfirm={question.proceed}
            onClose={() => setQuestion(undefined)}
          >
            <p>{question.loss}</p>
          </Confirm>
        )}
      </Page>
    </div>
  )
}
