import type { Address } from 'viem'
import { createMemo } from '../../core/memo'
import type { SourcedAbi } from '../../safe/readers/abiReader'
import { createLearner, type Learner } from './learn'
import { type Registry, registryOf } from './registryOf'
import type { Sources } from './sources'

/** One review's sources, and what it has learnt from them so far. */
export type Gathering = {
  sources: Sources
  registry: Registry
  learner: Learner
  abisOf(contract: Address): Promise<SourcedAbi[]>
}

export async function startGathering(sources: Sources): Promise<Gathering> {
  const registry = await registryOf(sources)
  const abis = createMemo<Promise<SourcedAbi[]>>()
  return {
    sources,
    registry,
    learner: createLearner(sources, registry.tokenAt),
    abisOf: (contract) => abis(contract, async () => (await sources.abisOf?.(contract)) ?? []),
  }
}
