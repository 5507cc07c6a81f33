import { deploymentAt } from '../deployments'
import { nameIn, symbolOf } from '../describe'
import { multicall3 } from '../readers/multicall'
import { type Grant, grantKey, isUnlimited } from '../tokens'
import { caution, grave, isPlainKey, knownIn, type Risk, type RiskContext } from './risk'

/** A supply can grow, but hardly tenfold while an allowance is meant to last. */
export const isBeyondLimit = (amount: bigint, supply: bigint | undefined): boolean =>
  isUnlimited(amount) || (supply !== undefined && supply > 0n && amount > supply * 10n)

export function grantRisks(context: RiskContext, grant: Grant, amount: bigint): Risk[] {
  const { words, parties } = context
  const { kind, token, spender } = grant
  const isOneNft = kind !== 'collection' && words.tokens[token]?.standard === 'erc721'
  if (isOneNft ? BigInt(spender) === 0n : amount === 0n) return []
  const [who, what, subject] = [nameIn(words, spender), symbolOf(words, token), grantKey(grant)]
  const risks: Risk[] = []
  if (kind === 'collection' || (!isOneNft && isBeyondLimit(amount, parties?.[token]?.supply)))
    risks.push(
      caution(
        'unlimited',
        `Unlimited approval of ${what}`,
        `${who} can take all of it, now and later, with no further signature.`,
        subject,
      ),
    )
  if (spender === multicall3 || deploymentAt(spender)?.name.startsWith('MultiSend'))
    risks.push(
      grave(
        'open-spender',
        `Anyone could take the ${what}`,
        `${spender} makes any call for any caller, so an approval for it is one for everybody.`,
        subject,
      ),
    )
  else if (isPlainKey(context, spender))
    risks.push(
      (knownIn(context).has(spender) ? caution : grave)(
        'approval-no-code',
        `Approves ${who}, which is no contract`,
        `Whoever holds the key of ${spender} can take the ${what} at any time. A real app asks you to approve its contract.`,
        subject,
      ),
    )
  return risks
}
