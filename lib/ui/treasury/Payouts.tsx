import { type ReactNode, useState } from 'react'
import { invalid } from '../../core/errors'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { assertFileSize } from '../../formats/input'
import { holdsPayouts, readSheet } from '../../formats/payouts'
import type { Worksheet } from '../../formats/worksheet'
import { readWorksheets, warningsOfOthers } from '../../formats/worksheets'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Form, TextArea } from '../kit/Field'
import { dropTarget, FileButton } from '../kit/files'
import { Page } from '../kit/Layout'
import { useChain } from '../state/tables'
import { useAction } from '../state/useAction'
import { PayoutPreview } from './PayoutPreview'
import { Rosters } from './Rosters'
import { reusedSheet } from './reusedSheet'
import { useSheet } from './useSheet'
import './payouts.css'

export function Payouts({ safe }: { safe: AddedSafe }): ReactNode {
  const [text, setText] = useState('')
  const [choices, setChoices] = useState<Worksheet[]>()
  const { held, hold, withdraw } = useSheet(safe.id)
  const { currency } = useChain(safe.chainId)
  const loading = useAction()

  function open(worksheet: Worksheet, all: Worksheet[] = []): void {
    setChoices(undefined)
    const sheet = readSheet(worksheet)
    hold({
      sheet: { ...sheet, warnings: [...sheet.warnings, ...warningsOfOthers(worksheet, all)] },
      answers: {},
    })
  }

  const load = (file: File): Promise<void> =>
    loading.run(async () => {
      assertFileSize(file.size)
      const all = await readWorksheets(new Uint8Array(await file.arrayBuffer()))
      const lists = all.filter(holdsPayouts)
      const first = lists[0] ?? all[0]
      if (!first) throw invalid('This workbook has no sheet.')
      if (lists.length > 1) setChoices(lists)
      else open(first, all)
    })

  return (
    <Page title="Payouts" fills={Boolean(held)}>
      {held ? (
        <PayoutPreview safe={safe} held={held} hold={hold} withdraw={withdraw} />
      ) : (
        <>
          <div className="card" {...dropTarget(load)}>
            <Form onSubmit={() => loading.run(() => open({ text }))}>
              <TextArea
                label="Paste cells, or drop a CSV or xlsx file"
                rows={8}
                placeholder={`receiver,amount,token,memo\npayee.eth,0.5,${currency.symbol},March`}
                hint={`A receiver is an address, an ENS name or a contact. A token is an address or a symbol, and an empty one means ${currency.symbol}. A plain list of addresses and amounts works too. For NFTs, add the columns token_type and id.`}
                value={text}
                error={loading.error}
                onChange={setText}
              />
              <div className="row">
                <FileButton label="Choose a file" onFile={load} />
                <Button kind="primary" type="submit" busy={loading.busy} disabled={!text.trim()}>
                  Preview
                </Button>
              </div>
            </Form>
          </div>
          <Rosters
            safe={safe.id}
            onOpen={({ sheet, name }) => hold({ ...reusedSheet(sheet), roster: name })}
          />
        </>
      )}
      {choices && (
        <Dialog title="Which sheet do you want to pay?" onClose={() => setChoices(undefined)}>
          {choices.map((choice, index) => (
            <Button key={index} onClick={() => loading.run(() => open(choice))}>
              {reveal(choice.name ?? '')}
            </Button>
          ))}
        </Dialog>
      )}
    </Page>
  )
}
