import { memo, type ReactNode, useMemo } from 'react'
import { isKind } from '../../core/errors'
import { parseJson } from '../../core/json'
import { reveal, shorten } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { Disclosure } from '../kit/Disclosure'
import { Tag } from '../kit/Notice'
import { type Exchange, errorOf, isSend, nameOf } from './exchangeLog'
import { JsonTree } from './JsonTree'
import { ReadInWords } from './ReadInWords'
import { SendInWords } from './SendInWords'

type Props = { exchange: Exchange; safe: AddedSafe }

/** What was cut, or is nested too deep, is shown as text. */
function treeOf(json: string): unknown {
  try {
    return parseJson(json)
  } catch (error) {
    if (isKind(error, 'invalid-input')) return json
    throw error
  }
}

function Particulars({ exchange, safe }: Props): ReactNode {
  const { at, origin, call, params, reply, dropped } = exchange
  const tree = useMemo(() => treeOf(params ?? 'null'), [params])
  const label = dropped ? 'Message' : 'Parameters'
  return (
    <>
      <p className="muted">
        At {new Date(at).toLocaleTimeString()} from {origin}
        {call && ', in an rpcCall'}
      </p>
      {['eth_call', 'eth_estimateGas'].includes(nameOf(exchange)) && (
        <ReadInWords chainId={safe.chainId} params={tree} />
      )}
      {tree !== null && (
        <div>
          <strong>{label}</strong>
          <JsonTree label={label} value={tree} />
        </div>
      )}
      {reply && (reply.success || exchange.revert) && (
        <div>
          <strong>{reply.success ? 'Reply' : 'The error that the app got'}</strong>
          <JsonTree label="Reply" value={reply.success ? reply.data : reply.error} />
        </div>
      )}
    </>
  )
}

export const ExchangeRow = memo(function ExchangeRow({ exchange, safe }: Props): ReactNode {
  const { via, params, reply, dropped, milliseconds } = exchange
  const error = errorOf(exchange)
  return (
    <li className="exchange">
      <Disclosure
        summary={
          <>
            <span className="exchange-name">{reveal(nameOf(exchange))}</span> {!dropped && <Tag>{via}</Tag>}{' '}
            <Tag tone={error ? 'bad' : undefined}>
              {dropped ? 'no reply' : reply ? `${milliseconds} ms` : 'waiting'}
            </Tag>
          </>
        }
      >
        <Particulars exchange={exchange} safe={safe} />
      </Disclosure>
      {isSend(exchange) && params && <SendInWords exchange={exchange} safe={safe} />}
      {dropped && params && <p className="mono">{reveal(shorten(params, 140))}</p>}
      {error && <p className="bad">{reveal(shorten(error, 500))}</p>}
    </li>
  )
})
