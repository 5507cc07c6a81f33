import { type ReactNode, useEffect, useRef } from 'react'

/** The outcome of a step. It takes the focus, since the control that had it may be gone. */
export function Arrival({
  takesFocus = true,
  children,
}: {
  takesFocus?: boolean
  children: ReactNode
}): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!takesFocus) return
    box.current?.focus()
    // A dialog that has just closed is about to give the focus back to what opened it.
    const timer = setTimeout(() => box.current?.focus())
    return () => clearTimeout(timer)
  }, [takesFocus])
  return (
    <div className="arrival stack" ref={box} tabIndex={-1}>
      {children}
    </div>
  )
}
