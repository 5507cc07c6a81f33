import { usesServer } from '../../core/chains'
import { proposersAmong } from '../../domain/delegates'
import type { AddedSafe } from '../../domain/safes'
import { type SignerChoice, useSignerChoice } from '../connect/SignerPicker'
import { useChain } from '../state/tables'
import { useAction } from '../state/useAction'
import { useQuery } from '../state/useQuery'
import { command } from '../state/worker'

/** `whyNot` says why no account may propose, once the server has been asked. */
type DelegateChoice = SignerChoice & { isLoading: boolean; whyNot?: string; askAgain(): void }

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
  const asking = useAction()

  function whyNot(): string | undefined {
    if (!isAsked || isLoading || choice.signer) return undefined
    const problem = error ?? data?.problem
    if (problem) return `Shards cannot tell whether you are a delegate. ${problem}`
    return data?.data.some(({ delegate }) => others.includes(delegate))
      ? "You are a delegate for all of an owner's Safes, which the gateway does not accept. An owner can add you for this Safe."
      : 'The server does not list you as a delegate.'
  }

  return {
    ...choice,
    isLoading: isLoading || asking.busy,
    whyNot: whyNot(),
    askAgain: () => asking.run(() => command('refreshDelegates', { safe: id }).finally(retry)),
  }
}
