import { useSyncExternalStore } from 'react'
import { compactBelow } from '../../core/constants'

const narrow = matchMedia(`(width < ${compactBelow}px)`)

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange)
  return () => narrow.removeEventListener('change', onChange)
}

export const useIsCompact = (): boolean => useSyncExternalStore(watchWidth, () => narrow.matches)
