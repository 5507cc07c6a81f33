import type { ReactNode } from 'react'
import { count, reveal } from '../../core/text'
import { type Finding, openAlarms } from '../../domain/watchdog/alarms'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { RehearsalTag } from '../rehearsal/RehearsalTag'
import { go, routes } from '../shell/routes'
import { useRow, useRows } from '../state/tables'

const titles: Record<Finding['kind'], (safe: string) => string> = {
  control: (safe) => `Control of ${safe} has changed.`,
  module: (safe) => `A module has acted for ${safe}.`,
  proposal: (safe) => `A new proposal for ${safe} has a grave risk.`,
  'team-file': (safe) => `${safe} differs from the team file.`,
  unchecked: (safe) => `${safe} has not been checked for more than a day.`,
}

/** Stands on every screen that has no room for the alarms themselves, until they are acknowledged. */
export function AlarmLine(): ReactNode {
  const [first, ...others] = openAlarms(useRows('alarms'))
  const safe = useRow('safes', first?.safe)
  if (!first || !safe) return null
  return (
    <aside className="alarm-line" aria-label="Watchdog">
      <Notice tone={first.finding.kind === 'unchecked' ? 'warn' : 'bad'}>
        <div className="row wrap spread">
          <strong className="break">
            <RehearsalTag safe={safe.id} /> {titles[first.finding.kind](reveal(safe.name))}
            {others.length > 0 && ` ${count(others.length, 'more alarm')}.`}
          </strong>
          <Button onClick={() => go(routes.home)}>Show alarms</Button>
        </div>
      </Notice>
    </aside>
  )
}
