import { type ReactNode, useState } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { readSheet } from '../../formats/payouts'
import { Button } from '../kit/Button'
import { Form, TextArea } from '../kit/Field'
import { dropTarget, FileButton, readFile } from '../kit/files'
import { Page } from '../kit/Layout'
import { useAction } from '../state/useAction'
import { PayoutPreview } from './PayoutPreview'
import { useSheet } from './useSheet'
import './payouts.css'

export function Payouts({ safe }: { safe: AddedSafe }): ReactNode {
  const [text, setText] = useState('')
  const [sheet, hold] = useSheet(safe.id)
  const loading = useAction()
  const load = (content: string | Promise<string>): Promise<void> =>
    loading.run(async () => hold({ sheet: readSheet(await content) }))
  return (
    <Page title="Payouts" fills>
      {sheet ? (
        <PayoutPreview
          safe={safe}
          sheet={sheet}
          onChange={(next, request) => hold(next && { sheet: next, request })}
        />
      ) : (
        <div className="card" {...dropTarget((file) => load(readFile(file)))}>
          <Form onSubmit={() => load(text)}>
            <TextArea
              label="Paste cells with their header, or drop a CSV file"
              rows={8}
              placeholder={'token_address,receiver,amount\n,payee.eth,0.5'}
              hint="An empty token is the coin. For NFTs, add the columns token_type and id."
              value={text}
              error={loading.error}
              onChange={setText}
            />
            <div className="row">
              <FileButton label="Choose a file" onFile={(file) => load(readFile(file))} />
              <Button kind="primary" type="submit" disabled={!text.trim()}>
                Preview
              </Button>
            </div>
          </Form>
        </div>
      )}
    </Page>
  )
}
