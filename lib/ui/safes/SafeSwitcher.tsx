import { ChevronsUpDown } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { SafeLabel } from './SafeLabel'

const SwitcherDialog = lazy(() => import('./SwitcherDialog'))

export function SafeSwitcher({
  safe,
  onPick,
}: {
  safe: AddedSafe
  onPick?(safe: AddedSafe): void
}): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <button type="button" className="item switcher" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="unseen">Switch Safe:</span>
        <SafeLabel safe={safe} />
        <ChevronsUpDown aria-hidden />
      </button>
      <Suspense>
        {isOpen && <SwitcherDialog current={safe} onPick={onPick} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  )
}
