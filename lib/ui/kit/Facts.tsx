import type { ReactNode } from 'react'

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
