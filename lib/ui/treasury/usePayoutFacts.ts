import { useMemo } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { assetKey, type PayoutFacts, type PayoutQuestions } from '../../formats/payoutPlan'
import type { Answer } from '../state/answer'
import { useAnswer } from '../state/useAnswer'
import { useQuery } from '../state/useQuery'

/** The balances follow the chain. Names are resolved once, so that no recipient changes under the user's eyes. */
export function usePayoutFacts(safe: AddedSafe, questions: PayoutQuestions): Answer<PayoutFacts> {
  const facts = useAnswer('readPayoutFacts', { safe: safe.id, ...questions })
  const bySymbol = Object.values(facts.data?.symbols ?? {}).flatMap((fits) =>
    fits.flatMap(({ token }) => (token ? [{ token }] : [])),
  )
  const assets = [...questions.assets, ...bySymbol]
  const { balance } = safe.state
  const amounts = useQuery('heldAmounts', facts.data && { safe: safe.id, assets }, safe.readAt).data?.data
  const data = useMemo(
    () =>
      facts.data && {
        ...facts.data,
        held: { ...facts.data.held, ...amounts, [assetKey({})]: balance },
        unreadable: facts.data.unreadable?.filter((key) => amounts?.[key] === undefined),
      },
    [facts.data, amounts, balance],
  )
  return { ...facts, data }
}
