import type { LucideIcon } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { dropTarget } from '../kit/files'

type Props = {
  icon: LucideIcon
  title: string
  text: ReactNode
  action: ReactNode
  /** Lets a file be dropped on it. */
  onFile?(file: File): void
  children?: ReactNode
}

/** One way to bring Safes into Shards, with its outcome below it. */
export function Way({ icon: Icon, title, text, action, onFile, children }: Props): ReactNode {
  const id = useId()
  return (
    <section className="way" aria-labelledby={id} {...(onFile && dropTarget(onFile))}>
      <span className="way-icon">
        <Icon aria-hidden />
      </span>
      <div className="stack tight">
        <h2 id={id}>{title}</h2>
        <p className="small muted">{text}</p>
      </div>
      {action}
      <div className="way-outcome stack">{children}</div>
    </section>
  )
}
