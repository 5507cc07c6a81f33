import type { ReactNode } from 'react'

export function Tabs<Value extends string>({
  label,
  value,
  options,
  onChange,
}: {
  label: string
  value: Value
  options: [NoInfer<Value>, string][]
  onChange(value: NoInfer<Value>): void
}): ReactNode {
  return (
    <fieldset className="tabs" aria-label={label}>
      {options.map(([each, text]) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </fieldset>
  )
}
