import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { texts } from '../../core/texts'
import type { Connection } from '../../domain/signers'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Failure, Notice, Tag } from '../kit/Notice'
import { useEnabledChains } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'
import { useIsUnsupported } from './ConnectButton'
import { showDialog } from './showDialog'
import { CancelWait, WalletWait } from './WalletWait'

export function NetworkDialog({ connection }: { connection: Connection }): ReactNode {
  const chains = useEnabledChains().filter(({ rehearsal }) => !rehearsal)
  const isUnsupported = useIsUnsupported(connection)
  const switching = useAction()
  const switchTo = (chainId: number): Promise<void> =>
    switching.run(() =>
      command('switchNetwork', { connection: connection.id, chainId }).then(() => showDialog(undefined)),
    )
  return (
    <Dialog title="Switch Networks" onClose={() => showDialog(undefined)}>
      {isUnsupported && <Notice tone="warn">{texts.wrongNetwork}</Notice>}
      {connection.canSwitch ? (
        <>
          <Failure error={switching.error} />
          <WalletWait about={connection.id} cancel={<CancelWait about={connection.id} />} />
          <ul className="list">
            {chains.map(({ id, name }) => (
              <li key={id}>
                <button
                  type="button"
                  className="item"
                  aria-current={id === connection.chainId}
                  onClick={() => switchTo(id)}
                >
                  <strong className="grow">{reveal(name)}</strong>
                  {id === connection.chainId && <Tag tone="good">Connected</Tag>}
                </button>
              </li>
            ))}
          </ul>
        </>
      ) : (
        <Notice>{texts.cannotSwitch}</Notice>
      )}
      <Button onClick={() => perform('disconnectWallet', { connection: connection.id })}>Disconnect</Button>
    </Dialog>
  )
}
