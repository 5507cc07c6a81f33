import type { ReactNode } from 'react'
import { markedName } from '../../core/chains'
import { count, reveal } from '../../core/text'
import { type Alarm, openAlarms } from '../../domain/watchdog/alarms'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { useChain, useRow, useRows } from '../state/tables'
import { perform } from '../state/worker'
import { AlarmDetails, AlarmSentence } from './AlarmDetails'

const mostShown = 5

function Banner({ alarm: { id, safe: safeId, finding } }: { alarm: Alarm }): ReactNode {
  const safe = useRow('safes', safeId)
  const network = markedName(useChain(safe?.chainId ?? 0))
  return (
    safe && (
      <li className="card stack">
        <Notice tone={finding.kind === 'unchecked' ? 'warn' : 'bad'}>
          <div className="small">{reveal(`${safe.name} on ${network}`)}</div>
          <strong>
            <AlarmSentence safe={safe} finding={finding} />
          </strong>
        </Notice>
        <AlarmDetails safe={safe} finding={finding} />
        <div>
          {/* The second click of a double click lands on the next alarm, which nobody has read. */}
          <Button onClick={({ detail }) => detail > 1 || perform('acknowledgeAlarms', { ids: [id] })}>
            Acknowledge
          </Button>
        </div>
      </li>
    )
  )
}

/** The open alarms in full, of one Safe or of all. A change of control can only be acknowledged where it is seen. */
export function AlarmBanners({ safe }: { safe?: string }): ReactNode {
  const alarms = openAlarms(useRows('alarms')).filter((alarm) => alarm.safe === (safe ?? alarm.safe))
  const ofModules = alarms.filter(({ finding }) => finding.kind === 'module').map(({ id }) => id)
  if (alarms.length === 0) return null
  return (
    <div className="stack">
      <ul className="stack" aria-label="Alarms">
        {alarms.slice(0, mostShown).map((alarm) => (
          <Banner key={alarm.id} alarm={alarm} />
        ))}
      </ul>
      {alarms.length > mostShown && (
        <div className="row wrap spread">
          <span className="muted">{count(alarms.length - mostShown, 'more alarm')} will follow these.</span>
          {ofModules.length > 1 && (
            <Button onClick={() => perform('acknowledgeAlarms', { ids: ofModules })}>
              Acknowledge all {ofModules.length} acts of modules
            </Button>
          )}
        </div>
      )}
    </div>
  )
}
