import type { Abi, Address, Hex } from 'viem'
import { functionOf, type Method } from '../../safe/methods'
import { abiReader, type SourcedAbi } from '../../safe/readers/abiReader'
import { ownReaders, unboundReaders } from '../../safe/readers/builtIn'
import type { Reader } from '../../safe/readers/reader'
import { descriptorReader } from './descriptorReader'
import type { Gathering } from './gathering'
import type { Recall } from './learn'
import type { Subject } from './sources'

const proposerSource =
  "the proposer's ABI. The function's name fits the bytes, but the other names are only the proposer's word"

function byContract(methods: readonly Method[]): Map<Address, Abi> {
  const abis = new Map<Address, Abi>()
  for (const method of methods) abis.set(method.to, [...(abis.get(method.to) ?? []), functionOf(method)])
  return abis
}

/** At an address that its protocol does not publish, a reader names another source, and comes after the descriptors. */
const wherePublished = (reader: Reader): Reader => ({
  ...reader,
  readCall(call, scene) {
    const reading = reader.readCall?.(call, scene)
    return typeof reading === 'object' && (reading.source ?? reader.source) !== 'Shards' ? undefined : reading
  },
})

/** In order of trust. */
export function readersFor(gathering: Gathering, { methods = [] }: Subject, recall: Recall): Reader[] {
  const { sources } = gathering
  const proposed = byContract(methods)
  // A source is asked only once those before it have not fitted.
  function* abisOf(to: Address, data: Hex): Iterable<SourcedAbi> {
    const kept = recall(`abis ${to}`, () => gathering.abisOf(to))
    yield* kept ?? []
    const own = proposed.get(to)
    if (own) yield { abi: own, source: proposerSource }
    const guess =
      kept &&
      recall(`guess ${to} ${data.slice(0, 10)}`, async () =>
        sources.guessAbi?.({ to, data, value: 0n, operation: 0 }),
      )
    if (guess) yield guess
  }
  return [
    ...ownReaders.map(wherePublished),
    descriptorReader(gathering, recall),
    ...unboundReaders,
    whenSettled(abiReader(abisOf, [...proposed.values()]), recall),
  ]
}

/** Holds a reader back for one round, so that no server learns of a contract that a descriptor is about to explain. */
const whenSettled = (reader: Reader, recall: Recall): Reader => ({
  ...reader,
  readCall: (call, scene) =>
    recall(`unread ${call.to} ${call.data.slice(0, 10)}`, async () => true)
      ? reader.readCall?.(call, scene)
      : undefined,
})
