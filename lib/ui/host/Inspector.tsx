import { Download, Pause, Play } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { toJson } from '../../core/json'
import type { AddedSafe } from '../../domain/safes'
import { Button, IconButton } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { Field } from '../kit/Field'
import { download } from '../kit/files'
import { ExchangeRow } from './ExchangeRow'
import { type Exchange, type ExchangeLog, errorOf, type Group, groups } from './exchangeLog'

const shownAtFirst: Record<Group, number> = { Requests: 10, Dropped: 5, Reads: 50 }
const redrawEvery = 300

function matches(exchange: Exchange, filter: string): boolean {
  const { method = 'dropped', via, params = '' } = exchange
  return [method, via, errorOf(exchange) ?? '', params].some((text) => text.toLowerCase().includes(filter))
}

function Exchanges({
  group,
  exchanges,
  safe,
}: {
  group: Group
  exchanges: Exchange[]
  safe: AddedSafe
}): ReactNode {
  const [most, setMost] = useState(shownAtFirst[group])
  if (exchanges.length === 0) return null
  return (
    <div>
      <h2>
        {group} <span className="muted">{exchanges.length}</span>
      </h2>
      <ul aria-label={group}>
        {exchanges
          .slice(-most)
          .reverse()
          .map((exchange) => (
            <ExchangeRow key={exchange.id} exchange={exchange} safe={safe} />
          ))}
      </ul>
      {exchanges.length > most && (
        <Button kind="quiet" onClick={() => setMost(most * 4)}>
          Show earlier
        </Button>
      )}
    </div>
  )
}

/** It reads the log on a timer, so that a flood of messages costs no drawing. */
export function Inspector({ log, safe }: { log: ExchangeLog; safe: AddedSafe }): ReactNode {
  const [logged, setLogged] = useState(log.read)
  const [filter, setFilter] = useState('')
  const [isPaused, setPaused] = useState(false)
  useEffect(() => {
    if (isPaused) return
    const timer = setInterval(() => setLogged(log.read()), redrawEvery)
    return () => clearInterval(timer)
  }, [log, isPaused])
  const shown = groups.map((group) => ({
    group,
    exchanges: logged[group].filter((exchange) => !filter || matches(exchange, filter.toLowerCase())),
  }))
  const all = shown.flatMap(({ exchanges }) => exchanges)
  const asFile = (): string =>
    toJson(
      all.toSorted((a, b) => a.at - b.at),
      2,
    )
  return (
    <section className="inspector stack" aria-label="Inspector">
      <div className="row">
        <div className="grow">
          <Field label="Filter messages" hideLabel placeholder="Filter" value={filter} onChange={setFilter} />
        </div>
        <IconButton label={isPaused ? 'Resume' : 'Pause'} onClick={() => setPaused(!isPaused)}>
          {isPaused ? <Play /> : <Pause />}
        </IconButton>
        <CopyButton iconOnly label="Copy messages" text={asFile} />
        <IconButton label="Export messages" onClick={() => download('app-messages.json', asFile())}>
          <Download />
        </IconButton>
      </div>
      {isPaused && <p className="muted">The list is paused. New messages are still answered and kept.</p>}
      {all.length === 0 && <p className="muted">{filter ? 'No message matches.' : 'No messages.'}</p>}
      {shown.map((each) => (
        <Exchanges key={each.group} {...each} safe={safe} />
      ))}
    </section>
  )
}
