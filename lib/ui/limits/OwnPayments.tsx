import type { ReactNode } from 'react'
import type { PaymentState } from '../../domain/limitPayments'
import type { AddedSafe } from '../../domain/safes'
import { assetAmount, nameIn } from '../../safe/describe'
import { Section } from '../kit/Layout'
import { Tag, type Tone } from '../kit/Notice'
import { useVocabulary } from '../review/useVocabulary'
import { routes } from '../shell/routes'
import { useStoredRows } from '../state/stored'
import { dateAndTime } from './wording'

const mostShown = 10

const standings: Record<PaymentState['step'], [text: string, tone?: Tone]> = {
  draft: ['Draft'],
  sending: ['May be sent', 'warn'],
  sent: ['Sent', 'info'],
  lost: ['Not found', 'warn'],
  paid: ['Paid', 'good'],
  failed: ['Failed', 'bad'],
}

/** The latest, and every older one whose fate is unknown. */
export function OwnPayments({ safe }: { safe: AddedSafe }): ReactNode {
  const payments = useStoredRows('limitPayments', { group: safe.id, limit: mostShown })
    .rows.filter(({ state }) => state.step !== 'draft')
    .sort((a, b) => b.createdAt - a.createdAt)
    .filter(({ state }, index) => index < mostShown || !('block' in state))
  const words = useVocabulary(
    safe.chainId,
    payments.flatMap(({ token }) => token ?? []),
  )
  if (payments.length === 0) return null
  return (
    <Section title="Your latest payments">
      <ul className="list">
        {payments.map((payment) => {
          const [standing, tone] = standings[payment.state.step]
          return (
            <li key={payment.id}>
              <a className="item" href={`#${routes.limitPayment(payment)}`}>
                <span className="grow stack tight">
                  <strong className="break">
                    {assetAmount(words, { token: payment.token }, payment.amount)} to{' '}
                    {nameIn(words, payment.to)}
                  </strong>
                  <span className="small muted">{dateAndTime(payment.createdAt)}</span>
                </span>
                <Tag tone={tone}>{standing}</Tag>
              </a>
            </li>
          )
        })}
      </ul>
    </Section>
  )
}
