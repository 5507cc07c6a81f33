import { type ReactNode, useState } from 'react'
import { type Risk, riskKey } from '../../safe/risks/risk'
import { Checkbox } from '../kit/Field'

type Acceptance = Pick<Risk, 'code' | 'subject'> & { proposal: string }

/** The box by which the user accepts grave risks. One that arrives after it was ticked clears it. */
export function useAcceptance(objections: readonly { proposal: string; risks: readonly Risk[] }[]): {
  accepted: Acceptance[]
  isAccepted: boolean
  checkbox: ReactNode
} {
  const [accepted, setAccepted] = useState<Acceptance[]>([])
  const shown = objections.flatMap(({ proposal, risks }) =>
    risks.map(({ code, subject }) => ({ proposal, code, subject })),
  )
  const keyOf = (each: Acceptance): string => `${each.proposal} ${riskKey(each)}`
  const keys = new Set(accepted.map(keyOf))
  const isAccepted = shown.every((each) => keys.has(keyOf(each)))
  const checkbox = shown.length > 0 && (
    <Checkbox
      label="I have read the warnings in red, and accept that this could lose funds for good"
      checked={isAccepted}
      onChange={(isOn) => setAccepted(isOn ? shown : [])}
    />
  )
  return { accepted, isAccepted, checkbox }
}
