import { nodeUrls } from '../../core/chains'
import { rpcPolicy } from '../../core/constants'
import { failure, kindOfError, messageOf } from '../../core/errors'
import { unique } from '../../core/lists'
import { parse } from '../../core/schemas'
import { type Settings, settingsSchema } from '../../domain/settings'
import { createEndpoint } from '../../node/endpoint'
import { gatewayAt } from '../backends/backendsOf'
import { type Engine, enabledChains } from '../engine'
import { saveSettings } from './saveSettings'

export const textSettings = [
  'nodeKey',
  'signerPage',
  'metaMaskId',
  'projectId',
  'relayUrl',
  'signInUrl',
  'gatewayUrl',
  'serviceKey',
  'pushToken',
  'abiUrl',
] as const satisfies (keyof Settings)[]

type TextSetting = (typeof textSettings)[number]

/** Rejects when the value is of no use. Otherwise it gives what is wrong with part of it. */
type Check = (engine: Engine, value: string) => Promise<string[]>

/** A key may be meant for some networks only, so one node that takes it is enough. */
const checkNodeKey: Check = async (engine, key) => {
  const keyed = enabledChains(engine).filter(({ keyedRpcUrl }) => keyedRpcUrl)
  const outcomes = await Promise.allSettled(
    keyed.map((chain) =>
      createEndpoint(nodeUrls(chain, key)[0] as string, rpcPolicy.timeout).check(chain.id),
    ),
  )
  const errors = outcomes.flatMap((outcome): unknown[] =>
    outcome.status === 'rejected' ? [outcome.reason] : [],
  )
  const [cause] = errors
  if (cause && errors.length === keyed.length)
    throw failure(kindOfError(cause), `The key was not saved. ${messageOf(cause)}`, { cause })
  return unique(errors.map(messageOf))
}

const checkGateway: Check = async (_, baseUrl) => {
  await gatewayAt(baseUrl)
    .chains?.()
    .catch((cause: unknown) => {
      const message = `No gateway answers at ${new URL(baseUrl).host}, so nothing was saved. ${messageOf(cause)}`
      throw failure(kindOfError(cause), message, { cause })
    })
  return []
}

const checks: Partial<Record<TextSetting, Check>> = { nodeKey: checkNodeKey, gatewayUrl: checkGateway }

/** Saves what the user typed into one field, once the server that it concerns has taken it. No text restores the default. */
export async function changeSetting(
  engine: Engine,
  { name, text }: { name: TextSetting; text: string },
): Promise<{ warnings: string[] }> {
  const typed = text.trim() || undefined
  const value = parse<string | undefined>(settingsSchema.shape[name], typed, 'This')
  const warnings = (typed && (await checks[name]?.(engine, typed))) || []
  await saveSettings(engine, { [name]: value })
  return { warnings }
}
