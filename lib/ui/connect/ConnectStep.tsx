import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import type { Pairing } from '../../domain/signers'
import { Button } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { Field, Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { Qr } from '../kit/Qr'
import { useRow, useRows } from '../state/tables'
import type { Guide } from './guide'
import { ProjectIdForm } from './ProjectIdForm'
import { SignerPageNote } from './SignerPageNote'
import { WalletIcon } from './WalletIcon'
import { WalletWait } from './WalletWait'
import { entryOfAnnounced, type WalletEntry } from './wallets'

type Props = { wallet: WalletEntry; guide: Guide }

function Choose({ wallet, guide }: Props): ReactNode {
  const announced = useRows('announcements')
  return (
    <>
      <h3>Which wallet?</h3>
      <ul className="list">
        {announced.map(({ id, name, icon }) => (
          <li key={id}>
            <button type="button" className="item" onClick={() => guide.connect(wallet.id, { rdns: id })}>
              <WalletIcon wallet={wallet} icon={icon} /> <strong className="break">{reveal(name)}</strong>
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}

function Failed({
  wallet,
  guide,
  error,
}: Props & { error: Extract<Pairing['state'], { step: 'failed' }>['error'] }): ReactNode {
  if (error.kind === 'no-project-id' || error.kind === 'relay-refused')
    return <ProjectIdForm detail={error.message} onSaved={guide.retry} />
  const isMissing = error.kind === 'wallet-missing'
  return (
    <div className="stack centered">
      <WalletIcon wallet={wallet} size={52} />
      <h3>{isMissing ? `${wallet.name} is not installed` : `Could not connect ${wallet.name}`}</h3>
      <p role="alert" className="bad break">
        {error.message}
      </p>
      <div className="row">
        {isMissing && (
          <Button
            onClick={() =>
              guide.goTo(wallet.downloads ? { name: 'DOWNLOAD_OPTIONS', wallet: wallet.id } : { name: 'GET' })
            }
          >
            INSTALL
          </Button>
        )}
        <Button kind="primary" onClick={guide.retry}>
          RETRY
        </Button>
      </div>
      {wallet.downloads?.mobile && (
        <Button kind="quiet" onClick={() => guide.connect(wallet.id, { byPhone: true })}>
          Use {wallet.name} on a phone
        </Button>
      )}
    </div>
  )
}

export function ConnectStep({ wallet: listed, guide }: Props): ReactNode {
  const pairing = useRow('pairing', 'pairing')
  const state = pairing?.wallet === listed.id ? pairing.state : undefined
  const transport = state?.step === 'connecting' ? state.transport : undefined
  const announced = useRow('announcements', transport?.kind === 'tab' ? transport.rdns : pairing?.rdns)
  const wallet = announced ? entryOfAnnounced(announced) : listed
  const usesPage = useRows('exchanges').some(({ about, via }) => about === 'pairing' && via === 'tab')
  if (state?.step === 'failed') return <Failed wallet={wallet} guide={guide} error={state.error} />
  if (state?.step === 'choose') return <Choose wallet={wallet} guide={guide} />
  if (state?.step === 'scan')
    return (
      <div className="stack centered">
        <h3>Scan with {wallet.id === 'walletConnect' ? 'your phone' : wallet.name}</h3>
        <Qr text={state.uri} label="WalletConnect QR code" />
        {wallet.id === 'safe' && (
          <p className="small muted">In Safe{'{Wallet}'}, paste the link under WalletConnect.</p>
        )}
        <CopyButton text={state.uri} label="Copy link" />
      </div>
    )
  return (
    <div className="stack centered">
      <WalletIcon wallet={wallet} size={52} />
      <h3>Opening {wallet.name}...</h3>
      {state ? <WalletWait about="pairing" /> : <Button onClick={guide.retry}>RETRY</Button>}
      {usesPage && <SignerPageNote />}
    </div>
  )
}

export function EndpointForm({ guide }: { guide: Guide }): ReactNode {
  const [url, setUrl] = useState('http://127.0.0.1:1248')
  const pairing = useRow('pairing', 'pairing')
  const state = pairing?.wallet === 'rpc' ? pairing.state : undefined
  return (
    <Form onSubmit={() => guide.connect('rpc', { url })}>
      <h3>Connect to a wallet on this computer</h3>
      <Field
        label="Endpoint URL"
        hint="Frame listens on port 1248, and Clef on 8550."
        value={url}
        onChange={setUrl}
      />
      <Failure error={state?.step === 'failed' ? state.error.message : undefined} />
      <WalletWait about="pairing" />
      <Button kind="primary" type="submit" busy={state?.step === 'connecting'}>
        {state?.step === 'failed' ? 'RETRY' : 'Connect'}
      </Button>
    </Form>
  )
}
