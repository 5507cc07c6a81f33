import { useQuery } from '@tanstack/react-query'
import type { Hex } from 'viem'
import { encode } from '../../protocol/wire'
import type { Signable } from '../../safe/hashes'
import type { Method } from '../../safe/methods'
import { keepAcrossRevisions } from '../state/answer'
import { queryClient } from '../state/queryClient'
import { useRows } from '../state/tables'
import { command, type ResultOf } from '../state/worker'

/** A proposal is named by its id, so that its bytes do not go back to the worker. */
type Subject = { id: string; chainId: number } | { signable: Signable; methods?: Method[]; heldAs?: Hex }

/** The review's sentence, for a row: from what the worker holds, and then with what the node tells of its tokens. */
export function useHeadline(subject: Subject | undefined, revision?: unknown): string | undefined {
  const about = subject && 'id' in subject ? subject.id : subject
  const chainId = subject && ('id' in subject ? subject.chainId : subject.signable.chainId)
  const names = useRows('safes').flatMap((safe) => (safe.chainId === chainId ? [safe.name] : []))
  // Words that a silent node withheld are asked for again when it is back.
  const problems = useRows('problems').length
  const questionAt = (depth: 'stored' | 'words') => {
    const queryKey = ['headline', encode(about), depth, encode([names, problems, revision])]
    return {
      queryKey,
      queryFn: () => command('readHeadline', { about: about ?? '', depth }),
      placeholderData: keepAcrossRevisions(queryKey)<ResultOf<'readHeadline'>>,
      meta: { reads: ['contacts', 'abis', 'descriptors'] },
    }
  }
  const stored = useQuery({ ...questionAt('stored'), enabled: about !== undefined }, queryClient)
  const worded = useQuery({ ...questionAt('words'), enabled: stored.data?.lacksWords === true }, queryClient)
  return ((stored.data?.lacksWords && worded.data) || stored.data)?.headline
}

/** Holds a row's height until its sentence is there. */
export const blankLine = '\u00a0'
