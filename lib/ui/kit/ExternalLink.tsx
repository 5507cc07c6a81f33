import type { ReactNode } from 'react'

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
