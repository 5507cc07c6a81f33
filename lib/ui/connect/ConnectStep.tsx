import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import { texts } from '../../core/texts'
import { Button } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { ExternalLink } from '../kit/ExternalLink'
import { Field, Form } from '../kit/Field'
import { Failure, Loading } from '../kit/Notice'
import { Qr } from '../kit/Qr'
import { optionsUrl } from '../shell/routes'
import { useRow, useRows } from '../state/tables'
import type { Guide } from './ConnectDialog'
import { WalletIcon } from './WalletIcon'
import type { WalletEntry } from './wallets'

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
              <WalletIcon wallet={wallet} icon={icon} /> <strong className="clip">{reveal(name)}</strong>
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}

function Failed({ wallet, guide, error }: Props & { error: string }): ReactNode {
  const isMissing = error === texts.connectorNotFound
  return (
    <div className="stack centered">
      <WalletIcon wallet={wallet} size={52} />
      <h3>{isMissing ? `${wallet.name} is not installed` : `Could not connect ${wallet.name}`}</h3>
      <p role="alert" className="bad break">
        {error}
      </p>
      {error === texts.noProjectId && (
        <p className="muted">
          Get a free id at <ExternalLink href="https://dashboard.reown.com">dashboard.reown.com</ExternalLink>{' '}
          and enter it in{' '}
          <a href={optionsUrl('/wallets')} target="_blank" rel="noopener">
            the options
          </a>
          . Other wallets work without one.
        </p>
      )}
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

export function ConnectStep({ wallet, guide }: Props): ReactNode {
  const pairing = useRow('pairing', 'pairing')
  const state = pairing?.wallet === wallet.id ? pairing.state : undefined
  if (state?.step === 'failed') return <Failed wallet={wallet} guide={guide} error={state.error.message} />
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
      {state ? (
        <Loading>Confirm the connection in the wallet</Loading>
      ) : (
        <Button onClick={guide.retry}>RETRY</Button>
      )}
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
      <Button kind="primary" type="submit" busy={state?.step === 'connecting'}>
        {state?.step === 'failed' ? 'RETRY' : 'Connect'}
      </Button>
    </Form>
  )
}
