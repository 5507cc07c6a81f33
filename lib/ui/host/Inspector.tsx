import { Download } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { toJson } from '../../core/json'
import { reveal, shorten } from '../../core/text'
import { IconButton } from '../kit/Button'
import { Code } from '../kit/Code'
import { CopyButton } from '../kit/Copy'
import { Disclosure } from '../kit/Disclosure'
import { Field } from '../kit/Field'
import { download } from '../kit/files'
import { Tag } from '../kit/Notice'
import type { Exchange } from './appChannel'

const mostShown = 100
const redrawEvery = 300

const errorOf = ({ reply, dropped }: Exchange): string | undefined =>
  dropped ?? (reply?.success === false ? reply.error : undefined)

/** It reads the log on a timer, so that a flood of messages costs no drawing. */
export function Inspector({ log }: { log: Exchange[] }): ReactNode {
  const [exchanges, setExchanges] = useState([...log])
  const [filter, setFilter] = useState('')
  useEffect(() => {
    const timer = setInterval(() => setExchanges([...log]), redrawEvery)
    return () => clearInterval(timer)
  }, [log])
  const matching = exchanges.filter((exchange) =>
    `${exchange.method ?? 'dropped'} ${errorOf(exchange) ?? ''} ${exchange.params ?? ''}`
      .toLowerCase()
      .includes(filter.toLowerCase()),
  )
  return (
    <section className="inspector stack" aria-label="Inspector">
      <div className="row">
        <div className="grow">
          <Field label="Filter messages" hideLabel placeholder="Filter" value={filter} onChange={setFilter} />
        </div>
        <CopyButton iconOnly label="Copy messages" text={() => toJson(matching, 2)} />
        <IconButton
          label="Export messages"
          onClick={() => download('app-messages.json', toJson(matching, 2))}
        >
          <Download />
        </IconButton>
      </div>
      {matching.length === 0 && <p className="muted">No messages.</p>}
      <ul className="stack">
        {matching
          .slice(-mostShown)
          .reverse()
          .map((exchange) => (
            <li key={exchanges.indexOf(exchange)}>
              <Disclosure
                summary={
                  <>
                    {reveal(exchange.method ?? 'Dropped')}{' '}
                    <Tag tone={errorOf(exchange) ? 'bad' : undefined}>
                      {exchange.dropped
                        ? 'no reply'
                        : exchange.reply
                          ? `${exchange.milliseconds} ms`
                          : 'waiting'}
                    </Tag>
                  </>
                }
              >
                <Code>{reveal(shorten(toJson(exchange, 2), 20_000))}</Code>
              </Disclosure>
              {errorOf(exchange) && <p className="small bad break">{reveal(errorOf(exchange) ?? '')}</p>}
            </li>
          ))}
      </ul>
    </section>
  )
}
