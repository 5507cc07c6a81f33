import { X } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { second } from '../../core/constants'
import type { SavedApp } from '../../domain/apps'
import { Button, IconButton } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { perform } from '../state/worker'
import type { Contact } from './contact'

const patience = 5 * second

type Props = {
  app: SavedApp
  error?: string
  /** The frame has loaded something that is no web page, such as the browser's refusal. */
  isBlank: boolean
  contact: Contact
  usesProvider: boolean
  onRetry(): void
}

/** True once `isSo` has held for a while. */
function useLasting(isSo: boolean): boolean {
  const [hasLasted, setLasted] = useState(false)
  useEffect(() => {
    if (!isSo) return
    const timer = setTimeout(() => setLasted(true), patience)
    return () => {
      clearTimeout(timer)
      setLasted(false)
    }
  }, [isSo])
  return isSo && hasLasted
}

function Line({
  tone,
  text,
  children,
}: {
  tone: 'info' | 'warn'
  text: string
  children: ReactNode
}): ReactNode {
  return (
    <Notice tone={tone}>
      <div className="row spread">
        {text}
        {children}
      </div>
    </Notice>
  )
}

/** Says why an app may not be working, and what to do about it. */
export function FrameNotice({ app, error, isBlank, contact, usesProvider, onRetry }: Props): ReactNode {
  const [isDismissed, setDismissed] = useState(false)
  const isBlocked = useLasting(isBlank)
  const isSilent = useLasting(contact === 'none' && !usesProvider)
  const hasOnlyAsked = useLasting(contact === 'asked')
  const dismiss = (onClick: () => void): ReactNode => (
    <IconButton label="Dismiss" onClick={onClick}>
      <X />
    </IconButton>
  )
  if (error || isBlocked)
    return (
      <Line tone="warn" text={`This app did not load. ${error ?? ''}`}>
        <Button onClick={onRetry}>Try again</Button>
      </Line>
    )
  if (isSilent && !isDismissed)
    return (
      <Line
        tone="warn"
        text="This app has not spoken to Shards. Many apps accept only Safe{Wallet} as their host, and work in a tab of their own."
      >
        {dismiss(() => setDismissed(true))}
      </Line>
    )
  // Shards cannot see whether the reply was taken, so this is a hint, and is dismissed for good.
  return (
    hasOnlyAsked &&
    !app.isHintDismissed && (
      <Line
        tone="info"
        text="If this app does not show your Safe, pick Shards in its list of wallets, or open it in a tab. Some apps take a Safe only from Safe{Wallet}."
      >
        {dismiss(() => perform('saveApp', { id: app.id, name: app.name, isHintDismissed: true }))}
      </Line>
    )
  )
}
