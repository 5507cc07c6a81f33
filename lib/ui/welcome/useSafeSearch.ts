import { useRef, useState } from 'react'
import { invalid } from '../../core/errors'
import type { SafeLookup } from '../../domain/safes'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type SafeSearch = { find(text: string): void; lookups: SafeLookup[]; busy: boolean; error?: string }

/** Each chain's answer shows as it comes, so one slow node holds up nothing. */
export function useSafeSearch(): SafeSearch {
  const [lookups, setSightings] = useState<SafeLookup[]>([])
  const { run, busy, error } = useAction()
  const latest = useRef(0)

  async function look(text: string): Promise<void> {
    const turn = ++latest.current
    setSightings([])
    if (!text.trim()) throw invalid("Paste your Safe's address, or its link from Safe{Wallet}.")
    const { safe, chainIds } = await command('locateSafe', { text })
    await Promise.all(
      chainIds.map(async (chainId) => {
        const lookup = await command('lookForSafe', { chainId, safe })
        if (turn === latest.current) setSightings((earlier) => [...earlier, lookup])
      }),
    )
  }

  return { find: (text) => void run(() => look(text)), lookups, busy, error }
}
