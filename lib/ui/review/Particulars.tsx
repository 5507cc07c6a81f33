import type { ReactNode } from 'react'
import type { Review } from '../../domain/review/review'
import type { Risk } from '../../safe/risks/risk'
import { Calls } from './CallList'
import { MessageView } from './MessageView'

type Props = { chainId: number; review: Review; risks?: Risk[] }

/** The calls or the message, as far as the sentence leaves anything unsaid. */
export function Particulars({ chainId, review, risks = [] }: Props): ReactNode {
  const { headline, calls, message, isMessageRead } = review
  const isAllSaid = calls.every(
    (call) => call.text === headline && call.fields.length + call.calls.length === 0,
  )
  if (isAllSaid && !message) return null
  return (
    <div className="card stack">
      {!isAllSaid && <Calls chainId={chainId} review={review} risks={risks} />}
      {message && <MessageView chainId={chainId} message={message} isRead={isMessageRead} />}
    </div>
  )
}
