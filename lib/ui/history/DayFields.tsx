import { type ReactNode, useState } from 'react'
import { Field } from '../kit/Field'
import { type Days, faultOf } from './days'

/** Without it a date field takes years of six digits. */
const latest = '9999-12-31'

const labels = { first: 'From', last: 'To' }

export function DayFields({ days, onChange }: { days: Days; onChange(days: Days): void }): ReactNode {
  // A date is half typed for as long as it is being typed, which is no error yet.
  const [typingIn, setTypingIn] = useState<string>()
  return (['first', 'last'] as const).map((field) => {
    const halfTyped = (isHalf: boolean): Days['halfTyped'] => ({ ...days.halfTyped, [field]: isHalf })
    return (
      <Field
        key={field}
        label={labels[field]}
        type="date"
        max={latest}
        value={days[field]}
        error={typingIn === field ? undefined : faultOf(days, field)}
        onChange={(day) => onChange({ ...days, [field]: day, halfTyped: halfTyped(false) })}
        onKeyUp={({ key, currentTarget }) => {
          setTypingIn(key === 'Enter' || !currentTarget.validity.badInput ? undefined : field)
          onChange({ ...days, halfTyped: halfTyped(currentTarget.validity.badInput) })
        }}
        onBlur={() => setTypingIn(undefined)}
      />
    )
  })
}
