import { useEffect, useState } from 'react'
import type { Address } from 'viem'
import { accountsOf } from '../../domain/signers'
import { useRows, useSafes } from '../state/tables'

const key = 'nextSteps'

type NextSteps = {
  isShown: boolean
  accounts: Address[]
  /** The first connected account that owns one of the Safes. */
  owner?: Address
  hasUsedDapp: boolean
  dismiss(): void
}

/** Once over, the list stays away, so that a locked wallet or a disconnected site does not bring it back. */
export function useNextSteps(): NextSteps {
  const safes = useSafes()
  const accounts = accountsOf(useRows('connections'))
  const hasWallet = useRows('lockedWallets').length > 0 || accounts.length > 0
  const hasSite = useRows('sites').some(({ safe }) => safe)
  const hasUsedDapp = useRows('apps').some(({ isAccepted }) => isAccepted) || hasSite
  const owner = accounts.find((account) => safes.some(({ state }) => state.owners.includes(account)))
  // Someone who has both before ever seeing the list is no newcomer, whoever the wallet's account is.
  const [stage, setStage] = useState(
    () => localStorage.getItem(key) ?? (hasWallet && hasUsedDapp ? 'over' : 'begun'),
  )
  if (stage !== 'over' && owner && hasUsedDapp) setStage('over')
  useEffect(() => localStorage.setItem(key, stage), [stage])
  return { isShown: stage !== 'over', accounts, owner, hasUsedDapp, dismiss: () => setStage('over') }
}
