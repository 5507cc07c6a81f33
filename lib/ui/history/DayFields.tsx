import type { ReactNode } from 'react'
import { Field } from '../kit/Field'
import { type Days, whyNoPeriod } from './days'

/** Without it a date field takes years of six digits. */
const latest = '9999-12-31'

export const DayFields = ({ days, onChange }: { days: Days; onChange(days: Days): void }): ReactNode => (
  <>
    <Field
      label="From"
      type="date"
      max={latest}
      value={days.first}
      onChange={(first) => onChange({ ...days, first })}
    />
    <Field
      label="To"
      type="date"
      max={latest}
      value={days.last}
      error={whyNoPeriod(days)}
      onChange={(last) => onChange({ ...days, last })}
    />
  </>
)
