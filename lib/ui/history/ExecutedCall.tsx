import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Hex } from 'viem'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { encode } from '../../protocol/wire'
import { type Call, toTransaction } from '../../safe/transactions'
import { Failure, Loading } from '../kit/Notice'
import { Calls } from '../review/CallList'
import { queryClient } from '../state/queryClient'
import { command } from '../state/worker'

/** A call of the past, in the review's words. */
export function ExecutedCall({ safe, call, hash }: { safe: AddedSafe; call: Call; hash?: Hex }): ReactNode {
  const payload = { kind: 'transaction', transaction: toTransaction(call, 0n) } as const
  const input = { signable: { ...domainOf(safe), payload }, heldAs: hash, depth: 'words' } as const
  const { data, error } = useQuery(
    {
      queryKey: ['executed', encode(input)],
      queryFn: () => command('reviewSignable', input),
      meta: { reads: ['abis'] },
    },
    queryClient,
  )
  if (error) return <Failure error={error.message} />
  return data ? (
    <Calls chainId={safe.chainId} risks={[]} review={data} />
  ) : (
    <Loading>Reading the call…</Loading>
  )
}
