import { LoaderCircle } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

export const Spinner = (): ReactNode => <LoaderCircle className="spinner" aria-hidden />

type Props = ComponentProps<'button'> & {
  kind?: 'primary' | 'danger' | 'quiet' | 'icon'
  busy?: boolean
  grow?: boolean
}

export function Button({ kind, busy, grow, disabled, onClick, children, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`button ${kind ?? ''} ${grow ? 'grow' : ''}`}
      disabled={disabled && !busy}
      // A busy button keeps the focus, which a disabled one would drop.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy && <Spinner />}
      {children}
    </button>
  )
}

export function IconButton({ label, ...rest }: Props & { label: string }): ReactNode {
  return <Button kind="icon" aria-label={label} title={label} {...rest} />
}
