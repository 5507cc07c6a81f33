import type { ReactNode } from 'react'

export function Code({ children }: { children: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <pre className="code mono" tabIndex={0}>
      {children}
    </pre>
  )
}
