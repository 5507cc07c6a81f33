// The events with which a Safe tells of a change of control. A delegate call can make any such change without one.
import { type Address, type Hex, toEventSelector, zeroAddress } from 'viem'
import { addressInWord } from '../core/addresses'
import { unique } from '../core/lists'
import { type Control, without } from './control'
import type { Log } from './events'

const orNone = (word: Hex): Address | undefined =>
  addressInWord(word) === zeroAddress ? undefined : addressInWord(word)

const events: Record<string, (control: Control, word: Hex) => Partial<Control>> = {
  'AddedOwner(address)': ({ owners }, word) => ({ owners: unique([addressInWord(word), ...owners]) }),
  'RemovedOwner(address)': ({ owners }, word) => ({ owners: without(owners, [addressInWord(word)]) }),
  'ChangedThreshold(uint256)': (_, word) => ({ threshold: Number(BigInt.asUintN(32, BigInt(word))) }),
  'EnabledModule(address)': ({ modules }, word) => ({ modules: unique([addressInWord(word), ...modules]) }),
  'DisabledModule(address)': ({ modules }, word) => ({ modules: without(modules, [addressInWord(word)]) }),
  'ChangedGuard(address)': (_, word) => ({ guard: orNone(word) }),
  'ChangedModuleGuard(address)': (_, word) => ({ moduleGuard: orNone(word) }),
  'ChangedFallbackHandler(address)': (_, word) => ({ fallbackHandler: orNone(word) }),
  'ChangedMasterCopy(address)': (_, word) => ({ singleton: addressInWord(word) }),
}

const byTopic = new Map(
  Object.entries(events).map(([signature, apply]) => [toEventSelector(signature), apply]),
)

export const controlTopics: Hex[] = [...byTopic.keys()]

/** Each event has one argument, which is indexed from 1.4.1 on. */
export function controlAfter(control: Control, { topics: [topic = '0x', indexed], data }: Log): Control {
  const word = indexed ?? (data.slice(0, 66) as Hex)
  return word.length === 66 ? { ...control, ...byTopic.get(topic)?.(control, word) } : control
}
