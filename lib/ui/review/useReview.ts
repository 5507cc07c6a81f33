import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useEffect, useMemo } from 'react'
import type { Hex } from 'viem'
import { type ErrorKind, kindOfError } from '../../core/errors'
import { belongsTo, isPending, type Proposal, proposalIdOf } from '../../domain/proposals'
import type { Review } from '../../domain/review/review'
import type { AddedSafe } from '../../domain/safes'
import { accountsOf } from '../../domain/signers'
import { encode } from '../../protocol/wire'
import type { Signable } from '../../safe/hashes'
import { keepAcrossRevisions } from '../state/answer'
import { queryClient } from '../state/queryClient'
import { useRow, useRows } from '../state/tables'
import { command } from '../state/worker'

type Subject = {
  safe: AddedSafe
  signable: Signable
  hash: Hex
  proposal?: Proposal
  request?: { id: string }
}

export type Reviewing = {
  review?: Review
  /** The node's checks could still turn up a grave risk. */
  isChecking: boolean
  error?: string
  errorKind?: ErrorKind
  retry(): void
}

/** Whatever else a review rests on, so that it is made again when one of them changes. */
function useRevision({ safe, proposal, request }: Subject, id: string): string {
  const { nonce, owners, threshold, version } = safe.state
  const others = useRows('proposals').filter(
    (each) => each.chainId === safe.chainId && each.id !== id && isPending(each),
  )
  return encode([
    { nonce, owners, threshold, version },
    others.map((each) => [each.id, belongsTo(each, safe) && each.sharing.step === 'withdrawn']),
    accountsOf(useRows('connections')),
    useRows('safes').map(({ name }) => name),
    // A site that this browser saw is known from the request already.
    [
      proposal?.context.otherSites,
      proposal?.context.site?.source !== 'self' && proposal?.context.site,
      proposal?.signs,
      proposal?.context.children?.filter(({ source }) => source !== 'self').length,
      request ? undefined : proposal?.context.methods?.length,
      request ? undefined : proposal?.context.memos?.length,
    ].filter(Boolean),
  ])
}

/** The worker's review: from what it holds at once, then in full words, and then with the node's checks. */
export function useReview(subject: Subject): Reviewing {
  const { safe, proposal, request } = subject
  const { chainId, safeVersion, payload } = subject.signable
  const signable = useMemo(
    () => ({ chainId, safe: safe.safe, safeVersion, payload }),
    [chainId, safe.safe, safeVersion, payload],
  )
  const id = proposalIdOf(chainId, subject.hash)
  const revision = useRevision(subject, id)
  const preview = useRow('previews', request?.id)
  const isOpen = !proposal || isPending(proposal)

  const questionAt = (depth: 'stored' | 'words' | 'checks') => {
    const queryKey = ['review', id, request?.id, depth, revision]
    return {
      queryKey,
      queryFn: () => command('reviewSignable', { signable, request: request?.id, depth }),
      placeholderData: keepAcrossRevisions(queryKey)<Review>,
      meta: { reads: ['contacts', 'abis', 'descriptors'] },
    }
  }
  // While a draft is being edited, the last one's review holds the page still. Nothing can be signed meanwhile.
  const stored = useQuery({ ...questionAt('stored'), placeholderData: keepPreviousData }, queryClient)
  const worded = useQuery({ ...questionAt('words'), enabled: stored.data?.lacksWords === true }, queryClient)
  const checked = useQuery({ ...questionAt('checks'), enabled: isOpen && !stored.isPending }, queryClient)

  // Asks again when the node is back. A full answer is never given up for one that an outage would spoil.
  const isOffline = useRow('problems', `node:${safe.id}`) !== undefined
  const hasGaps = checked.data?.risks.some(
    ({ code, subject }) => (code === 'unchecked' && subject !== 'logs') || code === 'not-simulated',
  )
  useEffect(() => void (!isOffline && (hasGaps || checked.isError) && checked.refetch()), [isOffline])

  const error = stored.error ?? checked.error
  const lacking = stored.data?.lacksWords ? worded.data : undefined
  return {
    review: (isOpen ? checked.data : undefined) ?? lacking ?? stored.data ?? preview?.review,
    isChecking: isOpen && !checked.data,
    error: error?.message,
    errorKind: error ? kindOfError(error) : undefined,
    retry: () => void Promise.all([stored.refetch(), isOpen && checked.refetch()]),
  }
}
