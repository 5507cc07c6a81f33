import type { ReactNode } from 'react'
import { usesServer } from '../../core/chains'
import type { AddedSafe } from '../../domain/safes'
import { Notice } from '../kit/Notice'
import { useChain, useRow } from '../state/tables'

/** Why co-owners' proposals may be missing, if they may. */
export function useQueueProblem(safe: AddedSafe): string | undefined {
  const problem = useRow('problems', `queue:${safe.id}`)
  return usesServer(useChain(safe.chainId)) ? problem?.message : undefined
}

export function QueueNotice({ safe }: { safe: AddedSafe }): ReactNode {
  const problem = useQueueProblem(safe)
  return (
    problem && (
      <Notice tone="warn">
        {problem} Co-owners may have queued more, and may have taken the next nonce.
      </Notice>
    )
  )
}
