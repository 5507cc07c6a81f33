import { builtInChains, type Chain, nodeUrls } from '../../core/chains'
import { rpcPolicy } from '../../core/constants'
import { failure, kindOfError, messageOf } from '../../core/errors'
import { invalidAt } from '../../core/fields'
import type { Removal } from '../../domain/removals'
import { parseChain } from '../../domain/settings'
import { createEndpoint } from '../../node/endpoint'
import { chainsOf, type Engine, settingsOf } from '../engine'

const checkNode = (chain: Chain, url: string): Promise<void> =>
  createEndpoint(url, rpcPolicy.timeout)
    .check(chain.id)
    .catch((cause: unknown) => {
      const line = chain.rpcUrls.indexOf(url) + 1
      const spot = line > 0 ? { field: 'rpcUrls', line } : { field: 'keyedRpcUrl' }
      throw failure(kindOfError(cause), `Nothing was saved. ${messageOf(cause)}`, { spot, cause })
    })

export function assertPrefixFree(engine: Engine, chain: Chain): void {
  const clash = chainsOf(engine).find(({ id, shortName }) => id !== chain.id && shortName === chain.shortName)
  if (clash) throw invalidAt('shortName', `${clash.name} already has the prefix "${chain.shortName}".`)
}

/** Adds or edits a chain. Each node that is new to it must report its id. */
export async function saveChain(engine: Engine, input: Chain): Promise<void> {
  const chain = parseChain(input)
  assertPrefixFree(engine, chain)
  const key = settingsOf(engine).nodeKey
  const known = chainsOf(engine)
    .filter(({ id }) => id === chain.id)
    .flatMap((previous) => nodeUrls(previous, key))
  await Promise.all(
    nodeUrls(chain, key)
      .filter((url) => !known.includes(url))
      .map((url) => checkNode(chain, url)),
  )
  await engine.store.chains.put(chain.rehearsal ? { ...chain, backend: 'none' } : chain)
}

/** Removes one of the user's chains, or gives a built-in one its defaults back. */
export async function resetChain({ store }: Engine, { id }: { id: number }): Promise<Removal | undefined> {
  const isOwn = !builtInChains.some((chain) => chain.id === id)
  if (isOwn && store.safes.all().some((safe) => safe.chainId === id))
    throw failure('not-possible', 'Remove the Safes on this network first.')
  return store.commit(({ chains }) => {
    const row = chains.get(id)
    chains.remove(id)
    return row && { of: 'chains', row }
  })
}
