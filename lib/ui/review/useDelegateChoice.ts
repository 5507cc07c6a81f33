import { usesServer } from '../../core/chains'
import { proposersAmong } from '../../domain/delegates'
import type { AddedSafe } from '../../domain/safes'
import { type SignerChoice, useSignerChoice } from '../connect/SignerPicker'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'

type DelegateChoice = SignerChoice & { isLoading: boolean; error?: string; retry(): void }

/** The connected accounts that may propose. The server is asked only if `isWanted`, and one of them is no owner. */
export function useDelegateChoice({ id, chainId, state }: AddedSafe, isWanted: boolean): DelegateChoice {
  const chain = useChain(chainId)
  const others = useSignerChoice(chainId, {})
    .options.map(({ account }) => account)
    .filter((account) => !state.owners.includes(account))
  const isAsked = isWanted && usesServer(chain) && others.length > 0
  const { data, isLoading, error, retry } = useQuery('delegates', isAsked ? { safe: id } : undefined)
  const proposers = isAsked && data ? proposersAmong(data.data, chain) : []
  const choice = useSignerChoice(chainId, { only: others.filter((account) => proposers.includes(account)) })
  return { ...choice, isLoading, error, retry }
}
