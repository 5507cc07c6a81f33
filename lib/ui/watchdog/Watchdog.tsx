import { ShieldCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { type Alarm, isOpen } from '../../domain/watchdog/alarms'
import { viewOf } from '../../domain/watchdog/checkpoints'
import { compareControl } from '../../safe/control'
import { PartyName } from '../addresses/PartyName'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { Page, Section } from '../kit/Layout'
import { Empty, Failure, Loading, Notice, Tag } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { optionsUrl, routes } from '../shell/routes'
import { useStoredRows } from '../state/stored'
import { useChain } from '../state/tables'
import { AlarmBanners } from './AlarmBanners'
import { AlarmDetails, AlarmSentence } from './AlarmDetails'
import { ControlChanges } from './ControlChanges'
import { useCheck } from './useCheck'

const pageSize = 50

const statusNames: Record<Alarm['status'], string> = {
  open: 'Open',
  acknowledged: 'Acknowledged',
  noted: 'You signed this',
  over: 'Over',
}

function Schedule({ safe }: { safe: AddedSafe }): ReactNode {
  const { name, enabled } = useChain(safe.chainId)
  if (!enabled)
    return (
      <Notice tone="warn">
        {reveal(name)} is turned off under <a href={optionsUrl('/networks')}>Networks</a>, so this Safe is not
        watched.
      </Notice>
    )
  if (!safe.notify)
    return (
      <Notice tone="warn">
        “Notify me” is off under <a href={`#${routes.safe(safe, 'details')}`}>Overview</a>, so it is checked
        only while a page of Shards shows it.
      </Notice>
    )
  return (
    <p className="muted">It checks when the browser starts, and every five minutes while the browser runs.</p>
  )
}

function Standing({ safe }: { safe: AddedSafe }): ReactNode {
  const { ago, isOverdue, gap } = useCheck(safe)
  return (
    <Section card title="Checks" actions={<Tag tone={isOverdue ? 'warn' : 'good'}>Last checked {ago}</Tag>}>
      <p>
        Shards raises an alarm when this Safe's owners, threshold, modules, guards, fallback handler or
        singleton change, when a module acts, and when a new proposal has a grave risk. What you sign in this
        browser is only noted.
      </p>
      <Schedule safe={safe} />
      {gap && <Notice tone="warn">{gap}</Notice>}
    </Section>
  )
}

function Expectation({ safe }: { safe: AddedSafe }): ReactNode {
  const { chainId, expected } = safe
  if (!expected) return null
  const changes = compareControl(expected.control, viewOf(safe).control)
  const isSame = changes.length === 0
  return (
    <Section
      card
      title="Team file"
      actions={<Tag tone={isSame ? 'good' : 'warn'}>{isSame ? 'The chain agrees' : 'The chain differs'}</Tag>}
    >
      <p>
        Signed by <PartyName chainId={chainId} address={expected.signer} /> on{' '}
        {new Date(expected.signedAt).toLocaleDateString()}.
        {!isSame && ' If these changes were meant, have an owner sign a new team file.'}
      </p>
      <ControlChanges chainId={chainId} changes={changes} isOfTeamFile />
    </Section>
  )
}

function Past({ safe }: { safe: AddedSafe }): ReactNode {
  const [limit, setLimit] = useState(pageSize)
  const { rows, isLoading, error } = useStoredRows('alarms', { group: safe.id, limit })
  const past = rows.filter((alarm) => !isOpen(alarm))
  return (
    <Section title="Earlier">
      <Failure error={error} />
      {isLoading && past.length === 0 && <Loading>Loading earlier alarms…</Loading>}
      {!isLoading && !error && past.length === 0 && (
        <Empty icon={ShieldCheck} title="Nothing yet">
          Alarms that you acknowledge, and changes that you sign, are kept here.
        </Empty>
      )}
      {past.map(({ id, finding, status, at }) => (
        <div key={id} className="card">
          <Disclosure
            summary={
              <span className="break">
                <AlarmSentence safe={safe} finding={finding} />{' '}
                <span className="muted">{new Date(at).toLocaleDateString()}</span>{' '}
                <Tag>{statusNames[status]}</Tag>
              </span>
            }
          >
            <AlarmDetails safe={safe} finding={finding} />
          </Disclosure>
        </div>
      ))}
      {rows.length >= limit && (
        <div>
          <Button onClick={() => setLimit(limit + pageSize)}>Show more</Button>
        </div>
      )}
    </Section>
  )
}

export function Watchdog({ safe }: { safe: AddedSafe }): ReactNode {
  return (
    <Page title="Settings" narrow>
      <Freshness safe={safe} />
      <AlarmBanners safe={safe.id} />
      <Standing safe={safe} />
      <Expectation safe={safe} />
      <Past safe={safe} />
    </Page>
  )
}
