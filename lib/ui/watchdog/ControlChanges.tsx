import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { partNames } from '../../domain/watchdog/words'
import type { ControlChange } from '../../safe/control'
import { ContractAddress } from '../details/Details'
import { Tag } from '../kit/Notice'
import './watchdog.css'

type SideProps = { chainId: number; label: string; own: Address[]; other: Address[]; mark?: string }

function Side({ chainId, label, own, other, mark }: SideProps): ReactNode {
  return (
    <div className="stack tight">
      <span className="small muted">{label}</span>
      {own.length === 0 && <span>None</span>}
      {own.map((address) => (
        <div key={address} className="row">
          <div className="grow">
            <ContractAddress chainId={chainId} address={address} />
          </div>
          {mark && !other.includes(address) && <Tag tone="bad">{mark}</Tag>}
        </div>
      ))}
    </div>
  )
}

type Props = { chainId: number; changes: readonly ControlChange[]; isOfTeamFile?: boolean }

/** Each part that differs, as it was and as it is. */
export function ControlChanges({ chainId, changes, isOfTeamFile }: Props): ReactNode {
  const [first, second] = isOfTeamFile ? ['In the team file', 'On the chain'] : ['Before', 'After']
  const marks = isOfTeamFile ? ['Missing', 'Not expected'] : ['Removed', 'New']
  return changes.map((change) => {
    const [lost, gained] = change.of === 'owners' || change.of === 'modules' ? marks : []
    return (
      <fieldset key={change.of} className="control-change">
        <legend>{partNames[change.of]}</legend>
        {change.of === 'threshold' ? (
          <>
            <p>
              <span className="small muted">{first}</span> <strong>{change.before}</strong>
            </p>
            <p>
              <span className="small muted">{second}</span> <strong>{change.after}</strong>
            </p>
          </>
        ) : (
          <>
            <Side chainId={chainId} label={first} own={change.before} other={change.after} mark={lost} />
            <Side chainId={chainId} label={second} own={change.after} other={change.before} mark={gained} />
          </>
        )}
      </fieldset>
    )
  })
}
