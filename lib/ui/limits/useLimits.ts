import { useEffect, useEffectEvent } from 'react'
import type { Address } from 'viem'
import { second } from '../../core/constants'
import type { AddedSafe } from '../../domain/safes'
import { accountsOf } from '../../domain/signers'
import type { Vocabulary } from '../../safe/describe'
import { useNames } from '../addresses/names'
import type { Answer } from '../state/answer'
import { useChain, useRows } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import type { ResultOf } from '../state/worker'

export type LimitList = ResultOf<'listLimits'>

const refreshEvery = 15 * second

/** The Safe's limits, and the words for them. `mine` are the accounts of the user's wallets, locked or not. */
export function useLimits(
  safe: AddedSafe,
  isWanted = true,
): { answer: Answer<LimitList>; words: Vocabulary; mine: Address[] } {
  const answer = useAnswer('listLimits', isWanted ? { safe: safe.id } : undefined)
  const ownPayments = useRows('limitPayments').map(({ state }) => state.step)
  const refresh = useEffectEvent(() => !isWanted || answer.isLoading || answer.retry())
  useEffect(() => void refresh(), [safe.state.nonce, ownPayments.join()])
  // Another's spending and the end of a period change nothing in the Safe's own state.
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), refreshEvery)
    return () => clearInterval(timer)
  }, [])
  const { currency } = useChain(safe.chainId)
  return {
    answer,
    words: { currency, nameOf: useNames(safe.chainId), tokens: answer.data?.tokens ?? {} },
    mine: accountsOf([...useRows('connections'), ...useRows('lockedWallets')]),
  }
}
