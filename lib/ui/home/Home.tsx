import { Plus } from 'lucide-react'
import { memo, type ReactNode, useCallback, useEffect, useState } from 'react'
import { usesGateway } from '../../core/chains'
import { formatFiat } from '../../core/fiat'
import { count } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { useWorth } from '../assets/useWorth'
import { Page, Section } from '../kit/Layout'
import { Tag } from '../kit/Notice'
import { CoinBalance, SafeLabel } from '../safes/SafeLabel'
import { routes } from '../shell/routes'
import { useChains, useRow, useSafes, useSettings } from '../state/tables'
import { useWatch } from '../state/useWatch'
import { OpenPlans } from '../treasury/Plans'
import { AlarmBanners } from '../watchdog/AlarmBanners'
import { useCheck } from '../watchdog/useCheck'
import { NextSteps } from '../welcome/NextSteps'
import { Agenda } from './Agenda'
import { OwnedSafes } from './OwnedSafes'

const SafeRow = memo(function SafeRow({
  safe,
  onTotal,
}: {
  safe: AddedSafe
  onTotal(id: string, total: bigint | undefined): void
}): ReactNode {
  const { currency } = useSettings()
  const { worth: total, query } = useWorth(safe)
  const isStale = Boolean(useRow('problems', `node:${safe.id}`) ?? query.data?.problem)
  const { isOverdue, ago } = useCheck(safe)
  useEffect(() => onTotal(safe.id, total), [safe.id, total])
  return (
    <li>
      <a className="item" href={`#${routes.safe(safe)}`}>
        <SafeLabel safe={safe} />
        {(isOverdue || isStale) && <Tag tone="warn">{isOverdue ? `Last checked ${ago}` : 'Not current'}</Tag>}
        <span className="item-figure stack tight end break">
          {total !== undefined && <strong>{formatFiat(total, currency)}</strong>}
          <span className="small muted">
            <CoinBalance safe={safe} />
          </span>
        </span>
      </a>
    </li>
  )
})

export function Home(): ReactNode {
  const safes = useSafes()
  const { currency } = useSettings()
  const [totals, setTotals] = useState<Record<string, bigint | undefined>>({})
  const withGateway = useChains().filter(usesGateway)
  const mayBePriced = safes.some(({ chainId }) => withGateway.some(({ id }) => id === chainId))
  const priced = safes.flatMap(({ id }) => totals[id] ?? [])

  // A row is drawn again only for its own Safe, or each of a hundred answers would draw them all.
  const noteTotal = useCallback(
    (id: string, total: bigint | undefined) =>
      setTotals((known) => (known[id] === total ? known : { ...known, [id]: total })),
    [],
  )
  useWatch({ kind: 'safes' })

  return (
    <Page
      title="Home"
      actions={
        <a className="button" href={`#${routes.addSafe}`}>
          <Plus aria-hidden /> Add a Safe
        </a>
      }
    >
      <AlarmBanners />
      <NextSteps />
      {mayBePriced && (
        <div className="stack tight">
          <span className="muted">
            {priced.length === safes.length || priced.length === 0
              ? `Total of ${count(safes.length, 'Safe')}`
              : `Total of the ${priced.length} of your ${safes.length} Safes that have prices`}
          </span>
          <span className="figure">
            {priced.length > 0
              ? formatFiat(
                  priced.reduce((sum, total) => sum + total),
                  currency,
                )
              : '–'}
          </span>
        </div>
      )}
      <Agenda />
      <OpenPlans />
      <Section
        title="Your Safes"
        actions={
          <a className="button quiet" href={`#${routes.createSafe}`}>
            Create a Safe
          </a>
        }
      >
        <ul className="list">
          {safes.map((safe) => (
            <SafeRow key={safe.id} safe={safe} onTotal={noteTotal} />
          ))}
        </ul>
      </Section>
      <OwnedSafes />
    </Page>
  )
}
