import { type ComponentProps, type ReactNode, useId } from 'react'

/** `aside` stands at the end of the label's line. */
type Labelled = { label: string; aside?: string; hint?: ReactNode; error?: string; hideLabel?: boolean }
type Controlled<Tag extends 'input' | 'textarea' | 'select'> = Omit<Labelled, 'aside'> &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange(value: string): void }
type Wiring = { id: string; 'aria-describedby': string; 'aria-invalid': boolean }

function Frame({
  label,
  aside,
  hint,
  error,
  hideLabel,
  control,
}: Labelled & { control(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId()
  return (
    <div className="field">
      <div className={hideLabel ? 'unseen' : 'row spread'}>
        <label htmlFor={id}>{label}</label>
        {aside && <span className="muted clip">{aside}</span>}
      </div>
      {control({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': Boolean(error) })}
      {(error || hint) && (
        <p id={`${id}-note`} className={`small break ${error ? 'bad' : 'muted'}`}>
          {error || hint}
        </p>
      )}
    </div>
  )
}

export function Field({
  label,
  aside,
  hint,
  error,
  hideLabel,
  onChange,
  className = '',
  ...rest
}: Controlled<'input'> & Labelled): ReactNode {
  return (
    <Frame
      {...{ label, aside, hint, error, hideLabel }}
      control={(wiring) => (
        <input
          className={`input ${className}`}
          autoComplete="off"
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    />
  )
}

export function TextArea({
  label,
  hint,
  error,
  hideLabel,
  onChange,
  ...rest
}: Controlled<'textarea'>): ReactNode {
  return (
    <Frame
      {...{ label, hint, error, hideLabel }}
      control={(wiring) => (
        <textarea
          className="input mono"
          rows={4}
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    />
  )
}

export function Select({
  label,
  hint,
  error,
  hideLabel,
  onChange,
  options,
  ...rest
}: Controlled<'select'> & { options: [value: string, text: string][] }): ReactNode {
  return (
    <Frame
      {...{ label, hint, error, hideLabel }}
      control={(wiring) => (
        <select className="input" onChange={(event) => onChange(event.target.value)} {...wiring} {...rest}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    />
  )
}

export function Checkbox({
  label,
  hint,
  checked,
  onChange,
}: {
  label: string
  hint?: string
  checked: boolean
  onChange(checked: boolean): void
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span className="stack tight">
        {label}
        {hint && <span className="small muted">{hint}</span>}
      </span>
    </label>
  )
}

export function Form({
  onSubmit,
  children,
  className = 'stack',
}: {
  onSubmit(): void
  children: ReactNode
  className?: string
}): ReactNode {
  return (
    <form
      className={className}
      noValidate
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
    >
      {children}
    </form>
  )
}
