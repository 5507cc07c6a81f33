import { CircleCheck, Info, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Spinner } from './Button'

export type Tone = 'info' | 'good' | 'warn' | 'bad'

const icons: Record<Tone, LucideIcon> = {
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: OctagonAlert,
}

export function Notice({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = icons[tone]
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
    </div>
  )
}

export const Failure = ({ error }: { error: string | undefined }): ReactNode =>
  error && <Notice tone="bad">{error}</Notice>

export const Tag = ({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode => (
  <span className={`tag ${tone ?? ''}`}>{children}</span>
)

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="row muted" role="status">
      <Spinner /> {children}
    </p>
  )
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon
  title: string
  children?: ReactNode
}): ReactNode {
  return (
    <div className="card empty stack centered">
      <Icon aria-hidden />
      <strong>{title}</strong>
      {children && <div className="muted stack centered">{children}</div>}
    </div>
  )
}
