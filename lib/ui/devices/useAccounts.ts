import { useEffect, useState } from 'react'
import type { Address } from 'viem'
import type { AccountSource } from '../../devices/device'

/** `scheme` is the name of its row of accounts. One at a custom path has none. */
export type Found = { path: string; account: Address; scheme?: string }

type Accounts = {
  found: Found[]
  isReading: boolean
  hasMore: boolean
  readMore(): void
  add(found: Found): void
}

const step = 5

/** Reads the first accounts of every usual path, since an owner may be on any of them. */
export function useAccounts(source: AccountSource, onFault: (error: unknown) => void): Accounts {
  const [found, setFound] = useState<Found[]>([])
  const [wanted, setWanted] = useState(step)
  const [read, setRead] = useState(0)

  useEffect(() => {
    let isShown = true
    async function scan(): Promise<void> {
      for (let index = wanted - step; index < wanted; index++)
        for (const { name: scheme, pathAt } of source.schemes) {
          const path = pathAt(index)
          if (!path || !isShown) continue
          const account = await source.address(path)
          setFound((before) => [...before, { path, account, scheme }])
        }
      setRead(wanted)
    }
    scan().catch(onFault)
    return () => {
      isShown = false
    }
  }, [source, wanted, onFault])

  return {
    found,
    isReading: read < wanted,
    hasMore: source.schemes.some(({ pathAt }) => pathAt(wanted)),
    readMore: () => setWanted(read + step),
    add: (custom) => setFound((before) => [...before, custom]),
  }
}
