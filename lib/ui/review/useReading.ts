import { useMemo } from 'react'
import { isDefined } from '../../core/lists'
import { type Action, decodeCall, flatten, tokenOf } from '../../safe/decode'
import { describeMessage, type MessageMeaning, readMessage, tokensInMessage } from '../../safe/decodeMessage'
import { describeAction, type Vocabulary } from '../../safe/describe'
import type { Payload } from '../../safe/hashes'
import { type SafeRef, safeIdOf } from '../../safe/state'
import { useRow } from '../state/tables'
import { useVocabulary } from './useVocabulary'

export type Reading = { words: Vocabulary; headline: string } & (
  | { action: Action; meaning?: undefined }
  | { action?: undefined; meaning: MessageMeaning }
)

/** What a payload does, from its own bytes, and that in one sentence. */
export function useReading({ chainId, safe, payload }: SafeRef & { payload: Payload }): Reading {
  const libraries = useRow('safes', safeIdOf({ chainId, safe }))?.state.libraries.join() ?? ''
  const { tokens, ...read } = useMemo(() => {
    const verified = libraries.split(',') as `0x${string}`[]
    if (payload.kind === 'message') {
      const meaning = readMessage(payload.message, verified)
      return { meaning, tokens: tokensInMessage(meaning) }
    }
    const action = decodeCall(payload.transaction, safe, verified)
    return { action, tokens: flatten(action).map(tokenOf).filter(isDefined) }
  }, [payload, safe, libraries])
  const words = useVocabulary(chainId, tokens)
  return read.action
    ? { action: read.action, words, headline: describeAction(words, read.action) }
    : { meaning: read.meaning, words, headline: describeMessage(words, read.meaning) }
}
