import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useOtherWaits } from '../connect/WalletWait'
import { IconButton } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { UndoOffer, useUndoOffer } from '../kit/Undo'
import { useRow } from '../state/tables'
import { perform, useFailure } from '../state/worker'
import { optionsUrl } from './routes'

function Alert({ onDismiss, children }: { onDismiss(): void; children: ReactNode }): ReactNode {
  return (
    <Notice tone="bad">
      <div className="row spread top">
        <span>{children}</span>
        <IconButton label="Dismiss" onClick={onDismiss}>
          <X />
        </IconButton>
      </div>
    </Notice>
  )
}

/** What went wrong, is awaited or can be undone, with no screen of its own to say so. It floats, and so moves no button. */
export function Alerts(): ReactNode {
  const { message } = useFailure()
  const storage = useRow('problems', 'storage')
  const isUnreadable = storage && !storage.isDismissed
  const isUnsaved = useRow('unsaved', 'unsaved') !== undefined
  const waits = useOtherWaits()
  const offer = useUndoOffer()
  return (
    (offer || message || isUnsaved || isUnreadable || waits.length > 0) && (
      <aside className="alerts stack" aria-label="Notices">
        {waits}
        {isUnsaved && (
          <Notice tone="bad">
            The browser's storage refuses new data, so your latest signature or answer is not saved yet.
            Shards keeps it and tries again. Free some disk space before you close the browser.
          </Notice>
        )}
        {message && <Alert onDismiss={() => useFailure.setState({ message: undefined })}>{message}</Alert>}
        {isUnreadable && (
          <Alert onDismiss={() => perform('dismissUnreadable')}>
            {storage.message}{' '}
            <a href={optionsUrl('/backup')} target="_blank" rel="noopener">
              Save a copy
            </a>
          </Alert>
        )}
        {offer && <UndoOffer key={offer.id} offer={offer} />}
      </aside>
    )
  )
}
