import { useQuery } from '@tanstack/react-query'
import type { Hex } from 'viem'
import { createMutex } from '../../core/locks'
import type { Summary } from '../../domain/review/summary'
import { encode } from '../../protocol/wire'
import type { Signable } from '../../safe/hashes'
import type { Method } from '../../safe/methods'
import { keepAcrossRevisions } from '../state/answer'
import { queryClient } from '../state/queryClient'
import { useRows } from '../state/tables'
import { command } from '../state/worker'

/** A proposal is named by its id, so that its bytes do not go back to the worker. */
type Subject = { id: string; chainId: number } | { signable: Signable; methods?: Method[]; heldAs?: Hex }

const inTurn = createMutex()

/**
 * The review in brief, for a row: from what the worker holds, and then with what the node tells of its tokens. With
 * `isChecked` it is simulated too, one row of the page at a time.
 */
export function useSummary(
  subject: Subject | undefined,
  revision?: unknown,
  isChecked = false,
): Summary | undefined {
  const about = subject && 'id' in subject ? subject.id : subject
  const chainId = subject && ('id' in subject ? subject.chainId : subject.signable.chainId)
  const names = useRows('safes').flatMap((safe) => (safe.chainId === chainId ? [safe.name] : []))
  // Words that a silent node withheld are asked for again when it is back.
  const problems = useRows('problems').length
  const questionAt = (depth: 'stored' | 'words' | 'gate') => {
    const queryKey = ['headline', encode(about), depth, encode([names, problems, revision])]
    return {
      queryKey,
      queryFn: () => command('readHeadline', { about: about ?? '', depth }),
      placeholderData: keepAcrossRevisions(queryKey)<Summary>,
      meta: { reads: ['contacts', 'abis', 'descriptors'] },
    }
  }
  const stored = useQuery({ ...questionAt('stored'), enabled: about !== undefined }, queryClient)
  const worded = useQuery({ ...questionAt('words'), enabled: stored.data?.lacksWords === true }, queryClient)
  const check = questionAt('gate')
  const checked = useQuery(
    {
      ...check,
      placeholderData: keepAcrossRevisions(check.queryKey)<Summary | null>,
      queryFn: ({ signal }) => inTurn(async () => (signal.aborted ? null : check.queryFn())),
      enabled: isChecked && stored.isSuccess,
    },
    queryClient,
  )
  return (isChecked && checked.data) || (stored.data?.lacksWords && worded.data) || stored.data
}

export const useHeadline = (subject: Subject | undefined, revision?: unknown): string | undefined =>
  useSummary(subject, revision)?.headline

/** Holds a row's height until its sentence is there. */
export const blankLine = '\u00a0'
