import { LogOut } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatBriefly } from '../../core/amounts'
import { explorerLink } from '../../core/chains'
import { briefAddress, count, reveal } from '../../core/text'
import type { Connection } from '../../domain/signers'
import { Button } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { Dialog } from '../kit/Dialog'
import { ExternalLink } from '../kit/ExternalLink'
import { Identicon } from '../kit/Identicon'
import { Failure, Notice } from '../kit/Notice'
import { useChain, useCurrentSafe, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { useAnswer } from '../state/useAnswer'
import { command } from '../state/worker'
import { useIdentity } from './ConnectButton'
import { RecentTransactions } from './RecentTransactions'
import { showDeviceAccounts, showDialog } from './showDialog'
import { CancelWait, WalletWait } from './WalletWait'

export function AccountDialog({ connection }: { connection: Connection }): ReactNode {
  const connections = useRows('connections')
  const { id, transport } = connection
  const current = useCurrentSafe()
  const chain = useChain(connection.chainId ?? current?.chainId ?? 1)
  const { address, label, avatar } = useIdentity(connection)
  const balance = useAnswer('readBalance', { chainId: chain.id, address })
  const explorer = explorerLink(chain, 'address', address)
  const action = useAction()
  return (
    <Dialog title="Account" onClose={() => showDialog(undefined)}>
      {connections.length > 1 && (
        <div className="tabs">
          {connections.map((each) => (
            <button
              key={each.id}
              type="button"
              aria-pressed={each.id === id}
              onClick={() => showDialog({ name: 'account', connection: each.id })}
            >
              {reveal(each.name)}
              {each.transport.kind === 'device' && ` ${briefAddress(each.transport.account)}`}
            </button>
          ))}
        </div>
      )}
      <div className="stack tight centered">
        {avatar ? (
          <img className="identicon" src={avatar} width={64} height={64} alt="" />
        ) : (
          <Identicon address={address} size={64} />
        )}
        <h3 title={address}>{label}</h3>
        <p className="muted">
          {balance.data === undefined
            ? balance.error
              ? 'Balance unknown'
              : 'Reading the balance…'
            : `${formatBriefly(balance.data, chain.currency.decimals, 4)} ${chain.currency.symbol}`}
          {connection.chainId === undefined && ` on ${reveal(chain.name)}`}
        </p>
        <p className="small muted">
          {reveal(connection.name)}
          {connection.accounts.length > 1 && ` · ${count(connection.accounts.length, 'account')}`}
          {transport.kind === 'device' && ` · ${transport.path}`}
        </p>
      </div>
      {connection.status === 'disconnected' && (
        <Notice tone="warn">This wallet is locked or not running. Shards asks it again when you sign.</Notice>
      )}
      <Failure error={action.error} />
      <WalletWait about={id} cancel={<CancelWait about={id} />} />
      <div className="row">
        <CopyButton grow text={address} label="Copy Address" />
        <Button grow onClick={() => action.run(() => command('disconnectWallet', { connection: id }))}>
          <LogOut aria-hidden /> Disconnect
        </Button>
      </div>
      <div className="row wrap spread">
        {transport.kind === 'device' ? (
          <Button kind="quiet" onClick={() => showDeviceAccounts(transport.device)}>
            Choose accounts
          </Button>
        ) : (
          <Button kind="quiet" onClick={() => showDialog({ name: 'network', connection: id })}>
            {connection.chainId ? `Network: ${chain.name}` : 'Network'}
          </Button>
        )}
        {(transport.kind === 'tab' || transport.kind === 'port') && (
          <Button
            kind="quiet"
            onClick={() => action.run(() => command('chooseAccounts', { connection: id }))}
          >
            Choose accounts
          </Button>
        )}
        <Button kind="quiet" onClick={() => showDialog({ name: 'connect' })}>
          Connect another wallet
        </Button>
      </div>
      <RecentTransactions chainId={connection.chainId} accounts={connection.accounts} />
      {explorer && <ExternalLink href={explorer}>View more on Explorer</ExternalLink>}
    </Dialog>
  )
}
