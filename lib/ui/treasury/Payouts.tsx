import { type ReactNode, useState } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { readSheet } from '../../formats/payouts'
import { Button } from '../kit/Button'
import { Form, TextArea } from '../kit/Field'
import { dropTarget, FileButton, readFile } from '../kit/files'
import { Page } from '../kit/Layout'
import { useChain } from '../state/tables'
import { useAction } from '../state/useAction'
import { PayoutPreview } from './PayoutPreview'
import { useSheet } from './useSheet'
import './payouts.css'

export function Payouts({ safe }: { safe: AddedSafe }): ReactNode {
  const [text, setText] = useState('')
  const { held, hold, withdraw } = useSheet(safe.id)
  const { currency } = useChain(safe.chainId)
  const loading = useAction()
  const load = (content: string | Promise<string>): Promise<void> =>
    loading.run(async () => hold({ sheet: readSheet(await content), answers: {} }))
  return (
    <Page title="Payouts" fills>
      {held ? (
        <PayoutPreview safe={safe} held={held} hold={hold} withdraw={withdraw} />
      ) : (
        <div className="card" {...dropTarget((file) => load(readFile(file)))}>
          <Form onSubmit={() => load(text)}>
            <TextArea
              label="Paste cells, or drop a CSV file"
              rows={8}
              placeholder={'token_address,receiver,amount\n,payee.eth,0.5'}
              hint={`An empty token means ${currency.symbol}. A plain list of addresses and amounts works too. For NFTs, add the columns token_type and id.`}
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
