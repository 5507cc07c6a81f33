import { type ReactNode, useRef, useState } from 'react'
import { count, reveal } from '../../core/text'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Disclosure } from '../kit/Disclosure'
import { Section } from '../kit/Layout'
import { Failure, Loading, Notice, Tag } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'
import { ControlChanges } from '../watchdog/ControlChanges'
import { Consents } from './Consents'
import { contentsOf } from './contents'

type Preview = ResultOf<'previewTeamFile'>

const mostListed = 500

function SafeItem({
  safe: { chainId, safe, name, network, isNew, problem, differences },
}: {
  safe: Preview['safes'][number]
}): ReactNode {
  return (
    <li className="stack tight">
      <div className="row wrap">
        <strong className="break">{reveal(name)}</strong>
        <span className="muted break">on {reveal(network)}</span>
        <Tag>{isNew ? 'New here' : 'Already added'}</Tag>
        <Tag tone={problem ? 'warn' : 'good'}>{problem ? 'Not checked' : 'The signer is an owner'}</Tag>
      </div>
      <span className="mono">{safe}</span>
      {problem && <span className="small muted break">{problem}</span>}
      {differences.length > 0 && (
        <div className="stack">
          <Notice tone="warn">This Safe has changed since the file was signed. Ask its owners why.</Notice>
          <ControlChanges chainId={chainId} changes={differences} isOfTeamFile />
        </div>
      )}
    </li>
  )
}

function Entries({
  noun,
  entries,
}: {
  noun: string
  entries: { name: string; address: string }[]
}): ReactNode {
  return (
    entries.length > 0 && (
      <Disclosure summary={count(entries.length, `new ${noun}`)}>
        <ul className="stack">
          {entries.slice(0, mostListed).map(({ name, address }, index) => (
            <li key={index} className="stack tight">
              <span className="break">{reveal(name)}</span> <span className="mono">{address}</span>
            </li>
          ))}
          {entries.length > mostListed && <li className="muted">and {entries.length - mostListed} more</li>}
        </ul>
      </Disclosure>
    )
  )
}

function Additions({ preview: { names, tokens, abis, descriptors } }: { preview: Preview }): ReactNode {
  return (
    <Section title="What it adds">
      <Entries noun="name" entries={names} />
      <Entries noun="token" entries={tokens.map(({ symbol, address }) => ({ name: symbol, address }))} />
      {abis + descriptors > 0 && (
        <p>{contentsOf({ ABI: abis, descriptor: descriptors })}, to put calls into words.</p>
      )}
      <p className="muted">
        Each Safe's expected owners and modules, which the watchdog compares with the chain.
      </p>
    </Section>
  )
}

type Props = { text: string; preview: Preview; onImported(safes: string[]): void; onClose(): void }

export function ImportDialog({ text, preview: first, onImported, onClose }: Props): ReactNode {
  const [preview, setPreview] = useState(first)
  const [accepted, setAccepted] = useState<string[]>([])
  const latest = useRef(accepted)
  const checking = useAction()
  const importing = useAction()
  const { signer, signedAt, isOlder, isFromOutsider, safes, consents } = preview

  // An accepted node lets more be checked, so the preview is made anew.
  function accept(keys: string[]): void {
    setAccepted(keys)
    latest.current = keys
    importing.clearError()
    void checking.run(async () => {
      const next = await command('previewTeamFile', { text, accepted: keys })
      if (latest.current === keys) setPreview(next)
    })
  }

  async function take(): Promise<void> {
    onImported(await command('importTeamFile', { text, accepted }))
    onClose()
  }

  return (
    <Dialog title="Import this team file?" className="broad" onClose={onClose}>
      <div className="stack tight">
        <span className="muted">Signed on {new Date(signedAt).toLocaleString()} by</span>
        <FullAddress chainId={safes[0]?.chainId ?? 1} address={signer} />
      </div>
      <Notice>
        Anyone can make a Safe and sign a file for it. Check with your team that this signer and these Safes
        are theirs.
      </Notice>
      {isFromOutsider && (
        <Notice tone="warn">
          This signer owns none of the Safes that you already have. The file's names and tokens would be
          trusted for those Safes too, so read them first.
        </Notice>
      )}
      {isOlder && (
        <Notice tone="warn">You have already imported a later team file. This one may be out of date.</Notice>
      )}
      <Section title="Safes">
        <ul className="stack">
          {safes.map((safe) => (
            <SafeItem key={`${safe.chainId} ${safe.safe}`} safe={safe} />
          ))}
        </ul>
      </Section>
      <Additions preview={preview} />
      <Consents consents={consents} accepted={accepted} onChange={accept} />
      {checking.busy && <Loading>Checking the file's signer on the chain…</Loading>}
      <Failure error={importing.error ?? checking.error} />
      <div className="row">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          kind="primary"
          grow
          busy={importing.busy}
          disabled={checking.busy || Boolean(checking.error)}
          onClick={() => importing.run(take)}
        >
          Import
        </Button>
      </div>
    </Dialog>
  )
}
