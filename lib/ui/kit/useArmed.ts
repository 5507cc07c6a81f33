import { useEffect, useState } from 'react'

const armingDelay = 400

/** False for a moment after `key` changes, so that a double click cannot land on what took the button's place. */
export function useArmed(key: string, delay = armingDelay): boolean {
  const [armedFor, setArmedFor] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(key), delay)
    return () => clearTimeout(timer)
  }, [key, delay])
  return armedFor === key
}
