import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { quote } from '../../core/text'
import { Button } from '../kit/Button'
import { useAnswer } from '../state/useAnswer'

type Props = { chainId: number; name: string; onChoose(address: Address): void }

/** Asks who is meant by a name that is a contact's and also an ENS name. For any other name it shows nothing. */
export function NameQuestion({ chainId, name, onChoose }: Props): ReactNode {
  const contest = useAnswer('findNameContest', { chainId, text: name }).data
  if (!contest) return null
  const choice = (label: string, address: Address): ReactNode => (
    <div key={address} className="row wrap">
      <span className="mono break grow">{address}</span>
      <Button onClick={() => onChoose(address)}>{label}</Button>
    </div>
  )
  return (
    <fieldset className="card stack">
      <legend className="unseen">Who is {quote(name)}?</legend>
      <p role="status">
        {quote(name)} is a contact,{' '}
        {contest.holder
          ? 'and ENS gives another address for it.'
          : 'and may be an ENS name too, which could not be looked up.'}{' '}
        Which do you mean?
      </p>
      {contest.contacts.map((address) => choice('Use my contact', address))}
      {contest.holder && choice('Use the ENS name', contest.holder)}
    </fieldset>
  )
}
