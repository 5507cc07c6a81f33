import type { QueryKey } from '@tanstack/react-query'
import type { ErrorKind } from '../../core/errors'
import { queryClient } from './queryClient'

export type Answer<T> = { data?: T; error?: string; errorKind?: ErrorKind; isLoading: boolean; retry(): void }

const lasting: ErrorKind[] = ['no-backend', 'invalid-input', 'unsupported', 'over-limit']

/** Whether the same question may get another answer with nothing changed by the user. */
export const isWorthRetrying = (kind: ErrorKind | undefined): boolean => !kind || !lasting.includes(kind)

/** After a failure the wait is shown again. Otherwise what is shown stays until the new answer is there. */
export const askAgain = (queryKey: QueryKey, hasFailed: boolean): void =>
  void (hasFailed
    ? queryClient.resetQueries({ queryKey, exact: true })
    : queryClient.refetchQueries({ queryKey, exact: true }))

/** For a key that ends in a revision: the earlier revision's answer fills the wait, and another question's never does. */
export const keepAcrossRevisions =
  (queryKey: QueryKey) =>
  <T>(previous: T | undefined, query: { queryKey: QueryKey } | undefined): T | undefined =>
    queryKey.slice(0, -1).every((part, index) => part === query?.queryKey[index]) ? previous : undefined
