import { ArrowDown, ArrowUp, ShoppingBasket, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { moved } from '../../core/lists'
import { count } from '../../core/text'
import { basketOf, type RequestOf } from '../../protocol/requests'
import type { AddedSafe } from '../../protocol/safes'
import { batch, toTransaction } from '../../safe/transactions'
import { Button, IconButton } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty, Failure } from '../kit/Notice'
import { useReading } from '../review/useReading'
import { go, routes } from '../shell/routes'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, launch } from '../state/worker'

/** One line of a list of calls that the user can reorder. */
export function OrderedCalls({
  safe,
  calls,
  note,
  index,
  length,
  onMove,
  onRemove,
}: {
  safe: AddedSafe
  calls: RequestOf<'transaction'>['ask']['calls']
  note?: string
  index: number
  length: number
  onMove(to: number): void
  onRemove(): void
}): ReactNode {
  const { libraries } = safe.state
  const payload = useMemo(
    () => ({ kind: 'transaction', transaction: toTransaction(batch(calls, libraries), 0n) }) as const,
    [calls, libraries],
  )
  return (
    <div className="item">
      <span className="grow stack tight">
        <strong className="clip">
          {index + 1}. {useReading({ ...safe, payload }).headline}
        </strong>
        <span className="small muted clip">{note}</span>
      </span>
      <IconButton label={`Move ${index + 1} up`} disabled={index === 0} onClick={() => onMove(index - 1)}>
        <ArrowUp />
      </IconButton>
      <IconButton
        label={`Move ${index + 1} down`}
        disabled={index === length - 1}
        onClick={() => onMove(index + 1)}
      >
        <ArrowDown />
      </IconButton>
      <IconButton label={`Remove ${index + 1}`} onClick={onRemove}>
        <X />
      </IconButton>
    </div>
  )
}

export function Basket({ safe }: { safe: AddedSafe }): ReactNode {
  const requests = basketOf(useRows('requests'), safe.id)
  const ids = requests.map(({ id }) => id)
  const combining = useAction()
  const combine = (): Promise<void> =>
    combining.run(async () => go(routes.request(await command('combineBasket', { safe: safe.id }))))
  return (
    <Page
      title="Basket"
      narrow
      actions={
        ids.length > 0 && (
          <Button kind="primary" busy={combining.busy} onClick={combine}>
            Review {count(ids.length, 'request')} as one
          </Button>
        )
      }
    >
      <Failure error={combining.error} />
      {ids.length === 0 ? (
        <Empty icon={ShoppingBasket} title="The basket is empty">
          Put sites' requests aside here, and the owners sign once for all of them. It lasts until the browser
          closes.
        </Empty>
      ) : (
        <ul className="list">
          {requests.map(({ id, ask, asker }, index) => (
            <li key={id}>
              <OrderedCalls
                safe={safe}
                calls={ask.calls}
                note={asker.origin}
                index={index}
                length={ids.length}
                onMove={(to) => launch('reorderBasket', { ids: moved(ids, index, to) })}
                onRemove={() => launch('rejectRequests', { ids: [id] })}
              />
            </li>
          ))}
        </ul>
      )}
    </Page>
  )
}
