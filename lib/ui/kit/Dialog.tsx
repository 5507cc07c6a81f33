import { Dialog as Base } from '@base-ui/react/dialog'
import { ChevronLeft, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from './Button'

type Props = {
  title: string
  className?: string
  /** A stray click beside it does not close it. */
  staysOpen?: boolean
  onClose(): void
  onBack?(): void
  children: ReactNode
}

export function Dialog({ title, className = '', staysOpen, onClose, onBack, children }: Props): ReactNode {
  return (
    <Base.Root open disablePointerDismissal={staysOpen} onOpenChange={(open) => open || onClose()}>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Popup className={`dialog stack ${className}`}>
          <div className="row">
            {onBack && (
              <IconButton label="Back" onClick={onBack}>
                <ChevronLeft />
              </IconButton>
            )}
            <Base.Title className="grow break">{title}</Base.Title>
            <IconButton label="Close" onClick={onClose}>
              <X />
            </IconButton>
          </div>
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  )
}
