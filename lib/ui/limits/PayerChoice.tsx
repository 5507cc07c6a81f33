import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import type { AddedSafe } from '../../domain/safes'
import { nameIn, type Vocabulary } from '../../safe/describe'
import type { Limit } from '../../safe/spendingLimits'
import type { AssetName } from '../assets/AssetSelect'
import { Select } from '../kit/Field'
import { Notice } from '../kit/Notice'
import { useLimits } from './useLimits'
import { amountLeft, assetOf, limitKey, whenItResets } from './wording'

type Payer = {
  /** The limit that pays. Without one, the owners sign. */
  limit?: Limit
  offered: Limit[]
  /** The assets of all the user's limits, which a list of balances may lack. */
  assets: AssetName[]
  isOnlySpender: boolean
  words: Vocabulary
  isLoading: boolean
  error?: string
  pick(key: string): void
}

const owners = 'owners'

/** Whether a payment in `token` comes from a limit of the user's. For one who is no owner, it does unless they say no. */
export function usePayer(safe: AddedSafe, token: Address | undefined, spender?: Address): Payer {
  const { answer, words, mine } = useLimits(safe, safe.state.modules.length > 0)
  const [picked, pick] = useState<string>()
  const own = (answer.data?.limits ?? []).filter(
    (each) => mine.includes(each.spender) && safe.state.modules.includes(each.module),
  )
  const offered = own.filter((each) => each.token === token)
  const isOwner = mine.some((account) => safe.state.owners.includes(account))
  const usual = offered.find((each) => each.spender === spender) ?? (isOwner ? undefined : offered[0])
  return {
    limit: picked === owners ? undefined : (offered.find((each) => limitKey(each) === picked) ?? usual),
    offered,
    assets: own.map((each) => ({ token: each.token, symbol: assetOf(words, each) })),
    isOnlySpender: !isOwner && own.length > 0,
    words,
    // An owner's usual way does not wait for the node.
    isLoading: answer.isLoading && (!isOwner || spender !== undefined),
    error: isOwner && !spender && !picked ? undefined : answer.error,
    pick,
  }
}

export function PayerChoice({ safe, payer }: { safe: AddedSafe; payer: Payer }): ReactNode {
  const { limit, offered, words, error } = payer
  if (error)
    return <Notice tone="warn">Spending limits could not be read, so this goes to the owners. {error}</Notice>
  if (offered.length === 0)
    return (
      payer.isOnlySpender && (
        <Notice>You have no spending limit for this asset, so the owners would have to sign.</Notice>
      )
    )
  return (
    <Select
      label="Pay with"
      value={limit ? limitKey(limit) : owners}
      options={[
        ...offered.map((each): [string, string] => [
          limitKey(each),
          `Spending limit of ${nameIn(words, each.spender)}`,
        ]),
        [owners, `Owners' signatures (${safe.state.threshold} of ${safe.state.owners.length})`],
      ]}
      hint={limit && `${amountLeft(words, limit)} left. ${whenItResets(limit)}.`}
      onChange={payer.pick}
    />
  )
}
