import { ArrowDownLeft, ArrowUpRight, ListOrdered } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import { formatFiat } from '../../core/fiat'
import { count } from '../../core/text'
import { timeAgo } from '../../core/time'
import { liveQueueOf } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { useWorth } from '../assets/useWorth'
import { Button } from '../kit/Button'
import { blankLine } from '../review/useHeadline'
import { CoinBalance } from '../safes/SafeLabel'
import { go, routes } from '../shell/routes'
import { useRows, useSettings } from '../state/tables'

const ReceiveDialog = lazy(async () => ({ default: (await import('../assets/ReceiveDialog')).ReceiveDialog }))

/** The Safe's worth. The network's own token stands for it only where there are no prices, and then it says so. */
function Total({ safe }: { safe: AddedSafe }): ReactNode {
  const { holdings, query, worth: total, isAwaited } = useWorth(safe)
  const { currency } = useSettings()
  const tokens = holdings.length - 1
  const unpriced = holdings.filter(({ price, balance }) => price === undefined && balance > 0n).length
  const [figure, note] =
    total !== undefined
      ? [
          formatFiat(total, currency),
          query.data?.problem
            ? `Not current: from ${timeAgo(query.data.updatedAt)}`
            : query.data &&
              count(holdings.length, 'asset') + (unpriced > 0 ? `, ${unpriced} with no price` : ''),
        ]
      : isAwaited
        ? ['…', 'Loading prices']
        : [
            <CoinBalance key="coin" safe={safe} />,
            !query.isLoading && `${tokens > 0 ? `and ${count(tokens, 'token')}. ` : ''}No prices are known.`,
          ]
  return (
    <div className="stack tight centered">
      <h1 className="figure">{figure}</h1>
      <p className="small muted">{note || blankLine}</p>
    </div>
  )
}

export function Balance({ safe }: { safe: AddedSafe }): ReactNode {
  const [isReceiving, setReceiving] = useState(false)
  const queued = liveQueueOf(useRows('proposals'), safe).length
  return (
    <>
      <Total safe={safe} />
      <div className="row shortcuts">
        <Button grow onClick={() => go(routes.safe(safe, 'assets/send'))}>
          <ArrowUpRight aria-hidden /> Send
        </Button>
        <Button grow onClick={() => setReceiving(true)}>
          <ArrowDownLeft aria-hidden /> Receive
        </Button>
        <Button grow onClick={() => go(routes.safe(safe, 'queue'))}>
          <ListOrdered aria-hidden /> {queued > 0 ? `Queue ${queued}` : 'Queue'}
        </Button>
      </div>
      <Suspense>{isReceiving && <ReceiveDialog safe={safe} onClose={() => setReceiving(false)} />}</Suspense>
    </>
  )
}
