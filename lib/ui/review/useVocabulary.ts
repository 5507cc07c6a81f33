import { useEffect, useMemo } from 'react'
import type { Address } from 'viem'
import { create } from 'zustand'
import { unique } from '../../core/lists'
import type { Vocabulary } from '../../safe/describe'
import type { Tokens } from '../../safe/tokens'
import { useNames } from '../addresses/names'
import { useChain } from '../state/tables'
import { command } from '../state/worker'

const useTokens = create<Record<number, Tokens>>(() => ({}))
const asked = new Set<string>()
const none: Tokens = {}

function learn(chainId: number, addresses: readonly Address[]): void {
  const tokens = addresses.filter((address) => asked.size < asked.add(`${chainId}:${address}`).size)
  if (tokens.length === 0) return
  command('describeTokens', { chainId, tokens }).then(
    (facts) => useTokens.setState((known) => ({ [chainId]: { ...known[chainId], ...facts } })),
    () => tokens.map((address) => asked.delete(`${chainId}:${address}`)),
  )
}

/** The user's names, and what the chain says of `tokens`, which is asked once for each page. */
export function useVocabulary(chainId: number, tokens: readonly Address[]): Vocabulary {
  const { currency } = useChain(chainId)
  const nameOf = useNames(chainId)
  const known = useTokens((state) => state[chainId] ?? none)
  useEffect(() => learn(chainId, unique(tokens)))
  return useMemo(() => ({ currency, nameOf, tokens: known }), [currency, nameOf, known])
}
