import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field } from '../kit/Field'
import { go, routes } from '../shell/routes'
import { useSafes } from '../state/tables'
import { perform } from '../state/worker'
import { CoinBalance, SafeLabel } from './SafeLabel'

export default function SwitcherDialog({
  current,
  onPick,
  onClose,
}: {
  current: AddedSafe
  onPick?(safe: AddedSafe): void
  onClose(): void
}): ReactNode {
  const safes = useSafes()
  const [search, setSearch] = useState('')
  const shown = safes.filter(({ name, safe }) =>
    `${name} ${safe}`.toLowerCase().includes(search.trim().toLowerCase()),
  )

  function pick(safe: AddedSafe): void {
    perform('saveSettings', { currentSafe: safe.id })
    onPick?.(safe)
    onClose()
  }

  return (
    <Dialog title="Your Safes" onClose={onClose}>
      {safes.length > 6 && (
        <Field label="Search Safes" hideLabel placeholder="Search" value={search} onChange={setSearch} />
      )}
      <ul className="list">
        {shown.map((safe) => (
          <li key={safe.id}>
            <button
              type="button"
              className="item"
              aria-current={safe.id === current.id}
              onClick={() => pick(safe)}
            >
              <SafeLabel safe={safe} />
              <span className="small">
                <CoinBalance safe={safe} />
              </span>
            </button>
          </li>
        ))}
        {shown.length === 0 && <li className="item muted">No Safe matches.</li>}
      </ul>
      <Button
        onClick={() => {
          onClose()
          go(routes.addSafe)
        }}
      >
        <Plus aria-hidden /> Add a Safe
      </Button>
    </Dialog>
  )
}
