import { useEffect, useState } from 'react'

const armingDelay = 400

/** False for a moment after `key` changes, so that a double click cannot land on what took the button's place. */
export function useArmed(key: string): boolean {
  const [armedFor, setArmedFor] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(key), armingDelay)
    return () => clearTimeout(timer)
  }, [key])
  return armedFor === key
}
