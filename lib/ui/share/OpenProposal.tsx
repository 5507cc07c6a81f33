import { type ReactNode, useState } from 'react'
import { Button } from '../kit/Button'
import { Form, TextArea } from '../kit/Field'
import { dropTarget, FileButton, readFile } from '../kit/files'
import { Page } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function OpenProposal(): ReactNode {
  const [text, setText] = useState('')
  const [opened, setOpened] = useState<{ text: string; warnings: string[] }>()
  const opening = useAction()

  const open = (content: string | Promise<string>): Promise<void> =>
    opening.run(async () => {
      setOpened(undefined)
      const given = await content
      const { id, warnings } = await command('openShared', { text: given, onlyIfClean: true })
      if (warnings.length === 0) go(routes.proposal(id))
      else setOpened({ text: given, warnings })
    })
  const accept = (given: string): Promise<void> =>
    opening.run(async () => go(routes.proposal((await command('openShared', { text: given })).id)))

  return (
    <Page title="Open a proposal" narrow>
      <div className="card" {...dropTarget((file) => open(readFile(file)))}>
        <Form onSubmit={() => open(text)}>
          <TextArea
            label="Link from a co-owner"
            placeholder="web+shards:proposal#… or https://app.safe.global/transactions/tx?…"
            hint="A link from Shards, Safe{Wallet} or Eternal Safe, the Transaction Service's JSON or SafeTx typed data. Or drop its file here. Shards checks it against the chain, and merges its signatures with yours."
            value={text}
            onChange={setText}
          />
          <div className="row">
            <FileButton label="Choose a file" onFile={(file) => open(readFile(file))} />
            <Button kind="primary" type="submit" grow busy={opening.busy} disabled={!text.trim()}>
              Open
            </Button>
          </div>
        </Form>
      </div>
      <Failure error={opening.error} />
      {opened?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {opened && <Button onClick={() => accept(opened.text)}>Review it anyway</Button>}
    </Page>
  )
}
