import type { Total } from '../../formats/payoutPlan'
import { coinAmount, nftAmount, tokenAmount, type Vocabulary } from '../../safe/describe'

export const mostTotals = 8

export function totalText(words: Vocabulary, { token, id }: Total, amount: bigint): string {
  return !token
    ? coinAmount(words, amount)
    : id === undefined
      ? tokenAmount(words, token, amount)
      : nftAmount(words, token, id, amount)
}
