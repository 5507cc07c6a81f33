import { type Address, decodeFunctionData, encodeFunctionData } from 'viem'
import { toJson } from '../../core/json'
import { type Descriptor, ownerOf } from '../../safe/descriptors/descriptor'
import { interpretCall, interpretTypedData } from '../../safe/descriptors/interpret'
import { parametersOf, toReading } from '../../safe/descriptors/toReading'
import { abiFields } from '../../safe/readers/abiFields'
import { unboundReaders } from '../../safe/readers/builtIn'
import type { Reader, Reading } from '../../safe/readers/reader'
import { verifierOf } from '../../safe/readers/typedTypes'
import type { Gathering } from './gathering'
import type { Recall } from './learn'

type Interpret = (
  descriptor: Descriptor,
  context: Omit<Parameters<typeof toReading>[2], 'account'>,
) => Promise<Reading | undefined>

/** The reading of the first descriptor that fits. One that fails on these bytes says nothing of them. */
async function firstReading(
  { sources, registry }: Gathering,
  contract: Address,
  interpret: Interpret,
): Promise<Reading | undefined> {
  for (const { descriptor, isAdded } of await registry.descriptorsOf(contract)) {
    const source = isAdded
      ? 'an ERC-7730 descriptor that you added'
      : 'its ERC-7730 descriptor, from the public registry'
    const reading = await interpret(descriptor, { contract, source, owner: ownerOf(descriptor) }).catch(
      (error: unknown) => sources.onError?.('Reading a call by its descriptor', error),
    )
    if (reading) return reading
  }
  return undefined
}

/** A descriptor gives words and no roles, so those of a standard interface that also fits are kept. */
function withRolesOf(
  standard: Reading | 'opaque' | undefined,
  reading: Reading | undefined,
): Reading | 'opaque' | undefined {
  if (!reading || !standard) return reading
  if (standard === 'opaque') return standard
  return {
    ...reading,
    roles: [...(standard.roles ?? []), ...(reading.roles ?? [])],
    calls: standard.calls ?? reading.calls,
  }
}

export const descriptorReader = (gathering: Gathering, recall: Recall): Reader => ({
  source: 'an ERC-7730 descriptor',
  readCall(call, scene) {
    const { chainId, account } = scene
    const reading = recall(`descriptor ${account} ${toJson(call)}`, () =>
      firstReading(gathering, call.to, async (descriptor, context) => {
        const shown = await interpretCall(descriptor, chainId, account, call)
        if (!shown) return undefined
        const { args = [] } = decodeFunctionData({ abi: [shown.item], data: call.data })
        const isOdd = encodeFunctionData({ abi: [shown.item], args }) !== call.data
        return { ...toReading(shown, abiFields(shown.item.inputs, args), { ...context, account }), isOdd }
      }),
    )
    return withRolesOf(
      reading && unboundReaders.map(({ readCall }) => readCall?.(call, scene)).find(Boolean),
      reading,
    )
  },
  readTypedData(typedData, scene) {
    const contract = verifierOf(typedData)
    const reading =
      contract &&
      recall(`descriptor ${scene.account} ${toJson(typedData)}`, () =>
        firstReading(gathering, contract, async (descriptor, context) => {
          const shown = await interpretTypedData(descriptor, scene.chainId, typedData)
          const parameters = parametersOf(typedData, typedData.primaryType)
          const values = parameters.map(({ name = '' }) => typedData.message[name])
          // A message's inner calls are not opened, so their bytes must not count as shown.
          return (
            shown &&
            toReading(
              {
                ...shown,
                calls: [],
                figures: shown.figures.filter(
                  (figure) => !shown.calls.some(({ call }) => call.data === figure),
                ),
              },
              abiFields(parameters, values),
              { ...context, account: scene.account },
            )
          )
        }),
      )
    const standard =
      reading && unboundReaders.map(({ readTypedData }) => readTypedData?.(typedData, scene)).find(Boolean)
    return withRolesOf(standard, reading) as Reading | undefined
  },
})
