import './limits.css'
import { HandCoins, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useRoute } from 'wouter'
import type { AddedSafe } from '../../domain/safes'
import { deleteLimitCall, type Limit } from '../../safe/spendingLimits'
import { SendDialog } from '../assets/SendDialog'
import { looksLikeSpam } from '../assets/spam'
import { useHoldings } from '../assets/useHoldings'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty, Failure, Loading, Notice } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { MoreModules } from '../safes/MoreModules'
import { WayOut } from '../state/QueryState'
import { requestReview } from '../state/requestReview'
import { useTable } from '../state/tables'
import { useAction } from '../state/useAction'
import { LimitDialog } from './LimitDialog'
import { LimitPaymentPage } from './LimitPaymentPage'
import { LimitRow } from './LimitRow'
import { OwnPayments } from './OwnPayments'
import { type LimitList, useLimits } from './useLimits'
import { limitKey } from './wording'

type OpenDialog = { name: 'set'; limit?: Limit } | { name: 'send'; limit: Limit }

export function Limits({ safe }: { safe: AddedSafe }): ReactNode {
  const [, params] = useRoute('/safes/:chainId/:safe/limits/:id')
  return params ? <LimitPaymentPage key={params.id} safe={safe} id={params.id} /> : <LimitsPage safe={safe} />
}

function ModuleNotices({ modules, limits }: LimitList): ReactNode {
  return (
    <>
      {modules.map(
        ({ address, hasPublishedCode }) =>
          !hasPublishedCode && (
            <Notice key={address} tone="warn">
              <strong>This is not the module that Safe published.</strong> On this network, the address of
              Safe's Allowance module holds other code, which may not keep to any limit.
              <p className="mono small">{address}</p>
            </Notice>
          ),
      )}
      {limits.length > 0 && !modules.some(({ isEnabled }) => isEnabled) && (
        <Notice tone="warn">
          These limits are off, since the Safe has disabled their module. Setting any limit turns them all on
          again.
        </Notice>
      )}
    </>
  )
}

function LimitsPage({ safe }: { safe: AddedSafe }): ReactNode {
  const { answer, words, mine } = useLimits(safe)
  const watched = useTable('tokens')
  const holdings = useHoldings(safe).holdings.filter(
    (holding) => watched[`${safe.chainId}:${holding.token}`] || !looksLikeSpam(holding),
  )
  // It keeps the list that it was opened on, so that an outage does not take away what is being typed.
  const [dialog, setDialog] = useState<OpenDialog & { list: LimitList }>()
  const removal = useAction()
  const { data: list } = answer
  const open = (next: OpenDialog): void => setDialog(list && { ...next, list })
  const close = (): void => setDialog(undefined)
  const actions = (
    <Button kind="primary" disabled={!list?.modules.length} onClick={() => open({ name: 'set' })}>
      <Plus aria-hidden /> New limit
    </Button>
  )
  return (
    <Page title="Spending limits" actions={actions}>
      <p className="muted">
        A limit lets one account pay from the Safe, up to an amount, with no signature from the owners.
      </p>
      <Freshness safe={safe} />
      <Failure error={removal.error} />
      {answer.isLoading && <Loading>Reading the limits…</Loading>}
      {answer.error && (
        <Notice tone="bad">
          <div className="row spread top">
            Could not load the spending limits. {answer.error}
            <WayOut errorKind={answer.errorKind} retry={answer.retry} />
          </div>
        </Notice>
      )}
      {list && <ModuleNotices {...list} />}
      <MoreModules state={safe.state} />
      {list?.modules.length === 0 && (
        <Empty icon={HandCoins} title="Spending limits are not available on this network">
          They need Safe's Allowance module, which is not deployed here.
        </Empty>
      )}
      {list && list.modules.length > 0 && list.limits.length === 0 && (
        <Empty icon={HandCoins} title="Nobody has a spending limit" />
      )}
      {list && list.limits.length > 0 && (
        <ul className="limits" aria-label="Spending limits">
          {list.limits.map((limit) => (
            <LimitRow
              key={limitKey(limit)}
              chainId={safe.chainId}
              limit={limit}
              words={words}
              isOn={safe.state.modules.includes(limit.module)}
              onSend={mine.includes(limit.spender) ? () => open({ name: 'send', limit }) : undefined}
              onChange={() => open({ name: 'set', limit })}
              onRemove={() => removal.run(() => requestReview(safe, [deleteLimitCall(limit)]))}
            />
          ))}
        </ul>
      )}
      <OwnPayments safe={safe} />
      {dialog?.name === 'set' && (
        <LimitDialog
          safe={safe}
          list={list ?? dialog.list}
          words={{ ...words, tokens: (list ?? dialog.list).tokens }}
          assets={holdings}
          limit={dialog.limit}
          onClose={close}
        />
      )}
      {dialog?.name === 'send' && (
        <SendDialog
          safe={safe}
          holdings={holdings}
          initial={dialog.limit.token}
          spender={dialog.limit.spender}
          onClose={close}
        />
      )}
    </Page>
  )
}
