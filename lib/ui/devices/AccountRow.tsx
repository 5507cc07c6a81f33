import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { reveal } from '../../core/text'
import { Button } from '../kit/Button'
import { Identicon } from '../kit/Identicon'
import { Tag } from '../kit/Notice'
import type { Found } from './useAccounts'

type Props = {
  found: Found
  /** The names of the added Safes that it owns. */
  safes: string[]
  isChosen: boolean
  onChoose(isChosen: boolean): void
  /** Gives nothing if the user did not confirm the address. */
  show?(path: string): Promise<Address | undefined>
}

const outcomes = {
  showing: <Tag tone="info">Compare it on the device</Tag>,
  confirmed: <Tag tone="good">Confirmed on the device</Tag>,
  unconfirmed: <Tag tone="bad">Not confirmed on the device</Tag>,
}

export function AccountRow({ found: { path, account }, safes, isChosen, onChoose, show }: Props): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof outcomes>()
  async function showOnDevice(): Promise<void> {
    setOutcome('showing')
    const isConfirmed = (await show?.(path)) === account
    setOutcome(isConfirmed ? 'confirmed' : 'unconfirmed')
    if (!isConfirmed) onChoose(false)
  }
  return (
    <li className="item wordy device-account">
      <label className="row grow">
        <input type="checkbox" checked={isChosen} onChange={(event) => onChoose(event.target.checked)} />
        <Identicon address={account} size={24} />
        <span className="stack tight grow">
          <span className="mono">{account}</span>
          <span className="row wrap small muted">
            {path}
            {safes.length > 0 && <Tag tone="good">Owner of {reveal(safes.join(', '))}</Tag>}
            <span role="status">{outcome && outcomes[outcome]}</span>
          </span>
        </span>
      </label>
      {show && (
        <Button kind="quiet" busy={outcome === 'showing'} onClick={showOnDevice}>
          Show on device
        </Button>
      )}
    </li>
  )
}
