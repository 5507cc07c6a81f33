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
import { callsFor } from '../../formats/batchContent'
import { sameCalls } from '../../safe/transactions'
import { Button } from '../kit/Button'
import { Field } from '../kit/Field'
import { download, dropTarget, FileButton, readFile } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { OrderedCalls } from '../queue/OrderedCalls'
import { offerToRestore } from '../state/offerToRestore'
import { requestReview } from '../state/requestReview'
import { useStoredRows } from '../state/stored'
import { useCopiedId } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { CallForm } from './CallForm'
import { SavedBatches } from './SavedBatches'
import { useBatch } from './useBatch'

type SavedBatch = Row<'drafts'>

export function Builder({ safe }: { safe: AddedSafe }): ReactNode {
  const nonce = uint.safeParse(useRoute('/safes/:chainId/:safe/builder/:nonce')[1]?.nonce).data
  const { rows, isLoading, error } = useStoredRows('drafts', { group: safe.id })
  if (error && rows.length === 0) return <Failure error={error} />
  return !isLoading && <Workbench key={nonce} safe={safe} nonce={nonce} drafts={rows} />
}

function unusedName(drafts: SavedBatch[]): string {
  let number = 1
  while (drafts.some(({ name }) => name === `Batch ${number}`)) number++
  return `Batch ${number}`
}

function Workbench({
  safe,
  nonce,
  drafts,
}: {
  safe: AddedSafe
  nonce?: bigint
  drafts: SavedBatch[]
}): ReactNode {
  const chainId = useCopiedId(safe.chainId)
  // A replacement is a batch of its own, and leaves the one in hand as it is.
  const batchId = nonce === undefined ? safe.id : `${safe.id}/${nonce}`
  const { calls, methods, setCalls, dropCalls, sendToReview } = useBatch(batchId, safe.id, drafts)
  const [name, setName] = useState('')
  const [warnings, setWarnings] = useState<string[]>([])
  const action = useAction()
  const saved = drafts.filter((draft) => draft.name)

  async function replaceBatch(
    text: string,
    next: Pick<SavedBatch, 'name' | 'calls' | 'methods'>,
  ): Promise<void> {
    const removal = await dropCalls(next.calls, next.methods)
    setName(next.name)
    setWarnings([])
    if (calls.length > 0 && !sameCalls(calls, next.calls)) offerToRestore(text, removal, () => setName(name))
  }

  const clear = (): Promise<void> =>
    replaceBatch(`Cleared the batch of ${count(calls.length, 'call')}.`, { name: '', calls: [] })

  const loadDraft = (draft: SavedBatch): Promise<void> =>
    replaceBatch(
      `Loaded ${quote(draft.name)} in place of the batch of ${count(calls.length, 'call')}.`,
      draft,
    )

  const removeCall = async (index: number): Promise<void> =>
    offerToRestore(`Removed call ${index + 1}.`, await dropCalls(calls.toSpliced(index, 1)))

  async function save(): Promise<void> {
    const title = name.trim() || unusedName(saved)
    const id = `${safe.id} ${title}`
    const earlier = saved.find((draft) => draft.id === id)
    await command('saveBatch', { id, safe: safe.id, name: title, calls, methods })
    if (earlier && !sameCalls(earlier.calls, calls))
      offerToRestore(
        `Replaced the draft ${quote(title)}, which had ${count(earlier.calls.length, 'call')}.`,
        {
          of: 'drafts',
          row: earlier,
          left: calls,
        },
      )
  }

  const load = (file: File): Promise<void> =>
    action.run(async () => {
      const batch = readBatch(parseJson(await readFile(file)))
      if (batch.chainId !== chainId)
        throw invalid(
          `This batch is for chain ${batch.chainId}, but the Safe is on chain ${chainId}. Its addresses may mean nothing here, so it was not loaded.`,
        )
      const added = callsFor(batch, safe.safe, safe.state.libraries)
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
      await setCalls([...calls, ...added], batch.methods)
    })

  // Once signed, the batch leaves the builder, so that the next one cannot pay it again. It stays among the drafts.
  async function review(): Promise<void> {
    await command('saveBatch', {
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
        {warnings.length > 0 && (
          <Notice tone="warn">
            <span className="break">{warnings.join('\n')}</span>
          </Notice>
        )}
        {calls.length > 0 && (
          <Section
            title={`Batch of ${count(calls.length, 'call')}`}
            actions={
              <Button kind="quiet" onClick={() => action.run(clear)}>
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
                  onRemove={() => action.run(() => removeCall(index))}
                />
              )}
            />
            <div className="row wrap">
              <div className="grow">
                <Field label="Batch name" hideLabel placeholder="Name" value={name} onChange={setName} />
              </div>
              <Button onClick={() => action.run(save)}>Save draft</Button>
              <Button
                onClick={() =>
                  action.run(async () =>
                    download(
                      'batch.json',
                      writeBatch({ ...safe, chainId }, name.trim() || 'Batch', calls, Date.now(), methods),
                    ),
                  )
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
          <CallForm safe={safe} onAdd={(call, named) => setCalls([...calls, call], named)} />
        </Section>
        {saved.length > 0 && (
          <SavedBatches drafts={saved} onLoad={(draft) => action.run(() => loadDraft(draft))} />
        )}
      </Page>
    </div>
  )
}
