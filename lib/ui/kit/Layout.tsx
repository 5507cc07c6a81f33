import { createContext, type ReactNode, use, useEffect, useId } from 'react'

/** The links to a page's siblings, which stand under its title. */
export const PageTabs = createContext<ReactNode>(null)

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
      <div className="stack">
        <div className="row wrap page-title">
          <h1 className="grow">{title}</h1>
          {actions}
        </div>
        {use(PageTabs)}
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
