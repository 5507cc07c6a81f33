import type { ReactNode } from 'react'
import { assetAmount, nameIn, type Vocabulary } from '../../safe/describe'
import type { Limit } from '../../safe/spendingLimits'
import { FullAddress } from '../addresses/FullAddress'
import { LargeAmount } from '../kit/Amount'
import { Button } from '../kit/Button'
import { Fact, Facts } from '../kit/Facts'
import { Tag } from '../kit/Notice'
import { amountLeft, assetOf, dateAndTime, howOften } from './wording'

type Props = {
  chainId: number
  limit: Limit
  words: Vocabulary
  isOn: boolean
  /** Given if the limit is the user's own. */
  onSend?(): void
  onChange(): void
  onRemove(): void
}

export function LimitRow({ chainId, limit, words, isOn, onSend, onChange, onRemove }: Props): ReactNode {
  const { spender, token, amount, spent, minutes, resetsAt } = limit
  const which = `the ${assetOf(words, limit)} limit of ${nameIn(words, spender)}`
  return (
    <li className="card stack">
      <div className="row wrap">
        <div className="grow">
          <LargeAmount chainId={chainId} token={token} text={`${amountLeft(words, limit)} left`} />
        </div>
        {!isOn && <Tag tone="warn">Off</Tag>}
      </div>
      <FullAddress chainId={chainId} address={spender} note={onSend && 'Your account'} />
      <Facts>
        <Fact label="Limit">
          {assetAmount(words, limit, amount)} {howOften(minutes)}
        </Fact>
        <Fact label="Spent">{assetAmount(words, limit, spent)}</Fact>
        <Fact label="Resets">{resetsAt ? dateAndTime(resetsAt * 1000) : 'Never'}</Fact>
      </Facts>
      {token && (
        <p className="small muted">
          Token <span className="mono">{token}</span>
        </p>
      )}
      <div className="row wrap">
        {isOn && onSend && (
          <Button aria-label={`Send from ${which}`} onClick={onSend}>
            Send
          </Button>
        )}
        <Button aria-label={`Change ${which}`} onClick={onChange}>
          Change
        </Button>
        <Button kind="quiet" aria-label={`Remove ${which}`} onClick={onRemove}>
          Remove
        </Button>
      </div>
    </li>
  )
}
