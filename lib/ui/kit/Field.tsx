import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { Spot } from '../../core/errors'

/** `aside` stands at the end of the label's line. `spot` is where in the text the error lies. */
type Labelled = {
  label: string
  aside?: string
  hint?: ReactNode
  error?: string
  spot?: Spot
  hideLabel?: boolean
}
type Controlled<Tag extends 'input' | 'textarea' | 'select'> = Omit<Labelled, 'aside'> &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange(value: string): void }
type Wiring = {
  id: string
  'aria-describedby': string
  'aria-invalid': boolean
  'data-line'?: number
  'data-column'?: number
}

function Frame({
  label,
  aside,
  hint,
  error,
  spot,
  hideLabel,
  control,
}: Labelled & { control(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId()
  return (
    <div className="field">
      <div className={hideLabel ? 'unseen' : 'row spread'}>
        <label htmlFor={id}>{label}</label>
        {aside && <span className="muted break">{aside}</span>}
      </div>
      {control({
        id,
        'aria-describedby': `${id}-note`,
        'aria-invalid': Boolean(error),
        'data-line': spot?.line,
        'data-column': spot?.column,
      })}
      {(error || hint) && (
        <p
          key={error ? 'error' : 'hint'}
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={`small break ${error ? 'bad' : 'muted'}`}
        >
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
  spot,
  hideLabel,
  onChange,
  className = '',
  ...rest
}: Controlled<'input'> & Labelled): ReactNode {
  return (
    <Frame
      {...{ label, aside, hint, error, spot, hideLabel }}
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
  spot,
  hideLabel,
  onChange,
  ...rest
}: Controlled<'textarea'>): ReactNode {
  return (
    <Frame
      {...{ label, hint, error, spot, hideLabel }}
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
  spot,
  hideLabel,
  onChange,
  options,
  ...rest
}: Controlled<'select'> & { options: [value: string, text: string][] }): ReactNode {
  return (
    <Frame
      {...{ label, hint, error, spot, hideLabel }}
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

function moveCaret(area: HTMLTextAreaElement): void {
  const { line, column = 1 } = area.dataset
  if (!line) return
  const above = area.value.split('\n', Number(line) - 1)
  const at = above.reduce((sum, { length }) => sum + length + 1, Number(column) - 1)
  // The text scrolls to its caret only as it takes the focus.
  area.blur()
  area.setSelectionRange(at, at)
}

function showFirstFault(form: HTMLFormElement | null): void {
  const control = form?.querySelector<HTMLElement>('[aria-invalid="true"]')
  if (!control) return
  if (control instanceof HTMLTextAreaElement) moveCaret(control)
  control.focus()
  control.parentElement?.scrollIntoView({ block: 'center' })
}

/** Once `onSubmit` has settled, the first field with an error is brought into view and takes the focus. */
export function Form({
  onSubmit,
  children,
  className = 'stack',
}: {
  onSubmit(): unknown
  children: ReactNode
  className?: string
}): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const [submissions, setSubmissions] = useState(0)
  useEffect(() => void (submissions > 0 && showFirstFault(form.current)), [submissions])
  return (
    <form
      ref={form}
      className={className}
      noValidate
      onSubmit={async (event) => {
        event.preventDefault()
        await onSubmit()
        // In the task that draws the error, or the next key would still go to the button.
        flushSync(() => setSubmissions((before) => before + 1))
      }}
    >
      {children}
    </form>
  )
}
