import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { Address } from 'viem'
import { encode } from '../../protocol/wire'
import { type Action, decodeCall, flatten } from '../../safe/decode'
import { describeMessage, readMessage, tokensInMessage } from '../../safe/decodeMessage'
import { describeTransaction, type Vocabulary } from '../../safe/describe'
import type { Signable } from '../../safe/hashes'
import type { Method } from '../../safe/methods'
import { tokensInAction } from '../../safe/roles'
import { safeIdOf } from '../../safe/state'
import { queryClient } from '../state/queryClient'
import { useRow } from '../state/tables'
import { command } from '../state/worker'
import { useVocabulary } from './useVocabulary'

type Plain = { tokens: Address[]; isWhole: boolean; describe(words: Vocabulary): string }

const plainKinds: Action['kind'][] = [
  'coin',
  'transfer',
  'nft',
  'rejection',
  'setting',
  'batch',
  'deploy',
  'upgrade',
]

function readPlainly({ safe, payload }: Signable, libraries: Address[]): Plain {
  if (payload.kind === 'message') {
    const meaning = readMessage(payload.message, libraries)
    return {
      tokens: tokensInMessage(meaning),
      isWhole: !('typedData' in payload.message),
      describe: (words) => describeMessage(words, meaning),
    }
  }
  const action = decodeCall(payload.transaction, safe, libraries)
  return {
    tokens: flatten(action).flatMap(tokensInAction),
    isWhole: flatten(action).every(({ kind }) => plainKinds.includes(kind)),
    describe: (words) => describeTransaction(words, payload.transaction, action),
  }
}

/** A row's sentence. Payments and settings are read here at once, and for anything else the worker's readers then take over. */
export function useHeadline({ chainId, safe, safeVersion, payload }: Signable, methods?: Method[]): string {
  const libraries = useRow('safes', safeIdOf({ chainId, safe }))?.state.libraries.join() ?? ''
  const { signable, plain, key } = useMemo(() => {
    const signable = { chainId, safe, safeVersion, payload }
    const plain = readPlainly(signable, libraries.split(',') as Address[])
    return { signable, plain, key: plain.isWhole ? '' : encode(signable) }
  }, [chainId, safe, safeVersion, payload, libraries])
  const { data } = useQuery(
    {
      queryKey: ['headline', key, methods?.length],
      queryFn: () => command('readHeadline', { signable, methods }),
      enabled: !plain.isWhole,
      meta: { reads: ['contacts', 'abis', 'descriptors'] },
    },
    queryClient,
  )
  const words = useVocabulary(chainId, plain.tokens)
  return data ?? plain.describe(words)
}
