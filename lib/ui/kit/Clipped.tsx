import type { ReactNode } from 'react'

const lastAddress = /0x\w{4}…\w{4}$|(?<=0x\w{36})\w{4}$/

/** A line for a `clip`. If it ends with an address, room is taken from what comes before the address's last digits. */
export function Clipped({ children }: { children: string }): ReactNode {
  const tail = lastAddress.exec(children)?.[0]
  if (!tail) return children
  return (
    <>
      <span className="clip head" style={{ maxWidth: `calc(100% - ${tail.length + 1}ch)` }}>
        {children.slice(0, -tail.length)}
      </span>
      {tail}
    </>
  )
}
