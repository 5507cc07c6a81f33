// What Zodiac's modifiers share. Each is a clone at an address of its own, so none is known by its address.
import type { Address, Hex } from 'viem'
import { functionReader, standard } from '../../functionReader'
import { type Field, innerCalls, type Phrase, party, type Reading, type Scene, say } from '../../reader'

type Relayed = readonly [to: Address, value: bigint, data: Hex, operation: number, ...rest: unknown[]]

/** The call is made by the Safe that the modifier serves, which only the chain can name. */
export function relay(
  lead: Phrase,
  modifier: Address,
  [to, value, data, operation]: Relayed,
  fields: Field[],
  scene: Scene,
): Reading {
  const safe = scene.addressFrom(modifier, 'avatar')
  return {
    sentence: say`${lead}${safe ? say`, for ${party(safe)}` : ''}: ${innerCalls}`,
    fields: [
      ['Module', party(modifier)],
      ...(safe ? [['Made by the Safe', party(safe)] as Field] : []),
      ...fields,
    ],
    calls: [
      {
        call: { to, value, data, operation: operation === 0 ? 0 : 1 },
        account: safe ?? modifier,
        isSafe: true,
      },
    ],
    roles: safe ? [] : [{ role: 'unseen', party: modifier, what: 'which Safe makes the inner call' }],
  }
}

const signatures = [
  'function enableModule(address member)',
  'function disableModule(address before, address member)',
] as const

export const zodiacModifier = functionReader(
  standard("of Zodiac's modifiers"),
  signatures,
  ({ functionName, args }, { to }) => {
    const member = functionName === 'enableModule' ? args[0] : args[1]
    const fields: Field[] = [
      ['Module', party(to)],
      ['Member', party(member)],
    ]
    return functionName === 'enableModule'
      ? {
          sentence: say`Let ${party(member)} send transactions through the module ${party(to)}`,
          fields,
          roles: [{ role: 'control', party: member, right: 'role', over: to }],
        }
      : {
          sentence: say`Stop ${party(member)} from sending transactions through the module ${party(to)}`,
          fields,
        }
  },
)
