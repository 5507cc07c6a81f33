import { type ReactNode, useEffect, useId, useState } from 'react'
import logo from '../../../assets/logo.svg'

export const Logo = ({ size = 28 }: { size?: number }): ReactNode => (
  <img src={logo} width={size} height={size} alt="" />
)

export function Page({
  title,
  actions,
  narrow,
  fills,
  children,
}: {
  title: string
  fills?: boolean
  actions?: ReactNode
  narrow?: boolean
  children: ReactNode
}): ReactNode {
  useEffect(() => {
    document.title = `${title} · Shards`
  }, [title])
  return (
    <div className={`page stack loose ${narrow ? 'narrow' : ''} ${fills ? 'fills' : ''}`}>
      <div className="row wrap page-title">
        <h1 className="grow">{title}</h1>
        {actions}
      </div>
      {children}
    </div>
  )
}

export function Section({
  title,
  actions,
  card,
  children,
}: {
  title: string
  actions?: ReactNode
  card?: boolean
  children: ReactNode
}): ReactNode {
  const id = useId()
  return (
    <section className={`stack ${card ? 'card' : ''}`} aria-labelledby={id}>
      <div className="row wrap">
        <h2 id={id} className="grow">
          {title}
        </h2>
        {actions}
      </div>
      {children}
    </section>
  )
}

export const Facts = ({ stacked, children }: { stacked?: boolean; children: ReactNode }): ReactNode => (
  <dl className={`facts ${stacked ? 'stacked' : ''}`}>{children}</dl>
)

export function Fact({
  label,
  mono,
  children,
}: {
  label: string
  mono?: boolean
  children: ReactNode
}): ReactNode {
  return (
    <>
      <dt>{label}</dt>
      <dd className={mono ? 'mono' : undefined}>{children}</dd>
    </>
  )
}

/** Its content is drawn only while it is open, since call data can be very large. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div className="stack">{children}</div>}
    </details>
  )
}

export function Code({ children }: { children: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <pre className="code mono" tabIndex={0}>
      {children}
    </pre>
  )
}

/** Anything but an http(s) URL stays text. */
export function ExternalLink({
  href,
  className,
  children,
}: {
  href: string | undefined
  className?: string
  children: ReactNode
}): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return <span>{children}</span>
  return (
    <a href={href} className={className} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  )
}
