import '../review/review.css'
import type { ReactNode } from 'react'
import { pollingInterval } from '../../core/constants'
import type { LimitPayment } from '../../domain/limitPayments'
import { belongsTo } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { assetAmount } from '../../safe/describe'
import { isSameLimit, leftOf } from '../../safe/spendingLimits'
import { FullAddress } from '../addresses/FullAddress'
import { PartyName } from '../addresses/PartyName'
import { Fact, Facts } from '../kit/Facts'
import { Section } from '../kit/Layout'
import { Failure, Loading, Notice, Tag } from '../kit/Notice'
import { Forecasts } from '../review/Forecasts'
import { Headline } from '../review/Headline'
import { Particulars } from '../review/Particulars'
import { SafeAndNetwork } from '../review/ReviewHeader'
import { RiskList, RiskNotes } from '../review/RiskList'
import { Freshness } from '../safes/Freshness'
import { NotFound } from '../shell/NotFound'
import { WayOut } from '../state/QueryState'
import { useStoredRow } from '../state/stored'
import { PaymentActions } from './PaymentActions'
import { useLimits } from './useLimits'
import { usePaymentReview } from './usePaymentReview'
import { amountLeft, dateAndTime, howOften } from './wording'

type Props = { safe: AddedSafe; payment: LimitPayment }

function LimitFacts({ safe, payment }: Props): ReactNode {
  const { answer, words } = useLimits(safe)
  const limit = answer.data?.limits.find((each) => isSameLimit(each, payment))
  const after = limit && payment.state.step === 'draft' ? leftOf(limit) - payment.amount : undefined
  return (
    <Section card title="Spending limit">
      <FullAddress chainId={safe.chainId} address={payment.spender} />
      {answer.isLoading && <Loading>Reading the limit…</Loading>}
      {answer.error && <p className="muted">The limit could not be read.</p>}
      {answer.data && !limit && <p className="muted">The owners have removed this limit.</p>}
      {limit && (
        <Facts>
          <Fact label="Limit">
            {assetAmount(words, limit, limit.amount)} {howOften(limit.minutes)}
          </Fact>
          <Fact label="Left now">{amountLeft(words, limit)}</Fact>
          {after !== undefined && (
            <Fact label="After this">
              {after < 0n ? <span className="bad">Beyond the limit</span> : assetAmount(words, limit, after)}
            </Fact>
          )}
          <Fact label="Resets">{limit.resetsAt ? dateAndTime(limit.resetsAt * 1000) : 'Never'}</Fact>
        </Facts>
      )}
      <p className="small muted">
        Your wallet will show a call to the module <span className="mono">{payment.module}</span>
      </p>
    </Section>
  )
}

/** The review's own parts, with the limit where a proposal has its signatures. */
function PaymentReview({ safe, payment }: Props): ReactNode {
  const { review, isChecking, error, errorKind, retry } = usePaymentReview(payment)
  const { chainId } = safe
  const findings = payment.state.step === 'draft' ? review : undefined
  return (
    <div className="sheet review">
      <section className="review-header" aria-label="Safe, network and spender">
        <SafeAndNetwork safe={safe} />
        <div className="row top small">
          <div className="grow muted break">
            From the spending limit of{' '}
            <strong>
              <PartyName chainId={chainId} address={payment.spender} />
            </strong>
          </div>
          <Tag>No owner signs</Tag>
        </div>
      </section>
      <div className="stack review-content">
        {review && <Headline>{review.headline}</Headline>}
        {error && (
          <Notice tone="bad">
            <div className="row spread">
              This could not be reviewed. {error}
              <WayOut errorKind={errorKind} retry={retry} />
            </div>
          </Notice>
        )}
        {findings && <RiskList risks={findings.risks} isBlind={findings.isBlind} />}
        <Freshness safe={safe} every={pollingInterval} />
        {findings && <Forecasts chainId={chainId} review={findings} isSimulating={isChecking && !error} />}
        {findings && <RiskNotes risks={findings.risks} />}
        {review && <Particulars chainId={chainId} review={review} risks={findings?.risks} />}
      </div>
      <div className="stack review-record">
        <LimitFacts safe={safe} payment={payment} />
      </div>
      <PaymentActions
        payment={payment}
        graveRisks={findings?.risks.filter(({ level }) => level === 'grave') ?? []}
        isChecking={isChecking}
        onNewRisk={retry}
      />
    </div>
  )
}

export function LimitPaymentPage({ safe, id }: { safe: AddedSafe; id: string }): ReactNode {
  const { row: payment, isLoading, error } = useStoredRow('limitPayments', id)
  if (isLoading) return null
  if (error) return <Failure error={error} />
  if (!payment || !belongsTo(payment, safe)) return <NotFound title="This payment is not in Shards" />
  return (
    <div className="sheet-page">
      <PaymentReview safe={safe} payment={payment} />
    </div>
  )
}
