import { type ReactNode, useEffect, useState } from 'react'
import { Loading } from '../kit/Notice'

const patience = 400

/** Most starts are over before anyone could read this, and drawing it would only slow them. */
export function Starting(): ReactNode {
  const [isSlow, setIsSlow] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), patience)
    return () => clearTimeout(timer)
  }, [])
  return (
    isSlow && (
      <main className="page starting">
        <Loading>Starting…</Loading>
      </main>
    )
  )
}
