import { ShoppingBasket } from 'lucide-react'
import type { ReactNode } from 'react'
import { moved } from '../../core/lists'
import { count } from '../../core/text'
import { basketOf } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty, Failure } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'
import { OrderedCalls } from './OrderedCalls'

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
                onMove={(to) => perform('reorderBasket', { ids: moved(ids, index, to) })}
                onRemove={() => perform('rejectRequests', { ids: [id] })}
              />
            </li>
          ))}
        </ul>
      )}
    </Page>
  )
}
