import type { Address } from 'viem'
import type { Backend } from '../../backends/backend'
import { gatewayBackend } from '../../backends/gateway/gatewayBackend'
import { type Gateway, gatewayFor } from '../../backends/gateway/routes'
import { createHttp, type Http, hasStatus } from '../../backends/http'
import { localBackend } from '../../backends/local/localBackend'
import type { Reader } from '../../backends/local/search'
import { type Budget, createBudget } from '../../backends/service/budget'
import { serviceBackend } from '../../backends/service/serviceBackend'
import { usesGateway, usesService } from '../../core/chains'
import { CodedError, failure, kindOfError, messageOf } from '../../core/errors'
import { knownTokens } from '../../core/knownTokens'
import { unique } from '../../core/lists'
import type { BackendKind } from '../../domain/backend'
import { carryOn, logError } from '../diagnostics/log'
import { chainOf, copiedIdOf, type Engine, isRehearsal, nodeOf, settingsOf } from '../engine'

export function gatewayOf(engine: Engine, chainId: number): Gateway {
  const chain = chainOf(engine, chainId)
  if (!usesGateway(chain))
    throw failure('no-backend', `This needs the gateway, which is not used for ${chain.name}.`)
  const baseUrl = settingsOf(engine).gatewayUrl
  return gatewayFor(
    engine.clients.server(`gateway ${baseUrl}`, () => createHttp({ name: 'The gateway', baseUrl })),
    chainId,
  )
}

/** One budget for each host: the hosted service counts all chains together. */
function budgetOf(engine: Engine, url: string): Budget {
  const { origin } = new URL(url)
  return engine.clients.budget(origin, () =>
    createBudget(engine.store.usage, origin, () => Boolean(settingsOf(engine).serviceKey)),
  )
}

export function serviceOf(engine: Engine, baseUrl: string): Backend {
  const key = settingsOf(engine).serviceKey
  const headers = key ? { authorization: `Bearer ${key}` } : undefined
  const budget = budgetOf(engine, baseUrl)
  const http = engine.clients.server(`service ${baseUrl} ${key}`, () =>
    createHttp({
      name: 'The Transaction Service',
      baseUrl,
      headers,
      rateLimitStatuses: [403, 429],
      onHeaders: (told) => budget.note(told).catch(carryOn(engine, "Storing the service's quota")),
    }),
  )
  const paced: Http = (...request) => budget.waitForTurn().then(() => http(...request))
  return serviceBackend(paced)
}

/** A gateway that is not yet the chosen one. Its list of chains is the one route that belongs to none of them. */
export const gatewayAt = (baseUrl: string): Backend =>
  gatewayBackend(gatewayFor(createHttp({ name: 'It', baseUrl }), 1))

export const tokensOf = (engine: Engine, chainId: number): Address[] =>
  unique([
    ...(knownTokens[copiedIdOf(engine, chainId)] ?? []),
    ...engine.store.tokens
      .all()
      .filter((token) => token.chainId === chainId || token.chainId === copiedIdOf(engine, chainId))
      .map(({ address }) => address),
  ])

export const readerOf = (engine: Engine, chainId: number): Reader => ({
  node: nodeOf(engine, chainId),
  // No block of a rehearsal is final, so nothing that was found in one is used again.
  cache: isRehearsal(engine, chainId) ? { ...engine.cache, peek: async () => undefined } : engine.cache,
  tokens: tokensOf(engine, chainId),
})

export const localOf = (engine: Engine, chainId: number): Backend =>
  localBackend({ chain: chainOf(engine, chainId), ...readerOf(engine, chainId) })

/** The servers that the user has chosen for a chain, in the order in which they are tried. */
export function serversOf(engine: Engine, chainId: number, { isPolling = false } = {}): Backend[] {
  const chain = chainOf(engine, chainId)
  const servers = usesGateway(chain) ? [gatewayBackend(gatewayOf(engine, chainId))] : []
  if (usesService(chain) && (!isPolling || budgetOf(engine, chain.serviceUrl).allowsPolling()))
    servers.push(serviceOf(engine, chain.serviceUrl))
  return servers
}

/** The first answer among the chain's servers. `ask` returns nothing for one that lacks the ability. */
export async function askServers<T>(
  engine: Engine,
  chainId: number,
  ask: (backend: Backend) => Promise<T> | undefined,
  options?: { isPolling: boolean },
): Promise<{ data: T; source: BackendKind }> {
  const errors: unknown[] = []
  for (const backend of serversOf(engine, chainId, options)) {
    try {
      const asking = ask(backend)
      if (asking) return { data: await asking, source: backend.kind }
    } catch (error) {
      errors.push(error)
      // "No such thing" is an answer, and no fault.
      if (!hasStatus(error, 404))
        await logError(engine, `Asking the ${backend.kind} of chain ${chainId}`, error)
    }
  }
  const [cause] = errors
  if (!cause) throw failure('no-backend', 'No server that can do this is in use for this network.')
  const status = cause instanceof CodedError ? cause.status : undefined
  throw failure(kindOfError(cause), unique(errors.map(messageOf)).join(' '), { status, cause })
}

/** The host of one of a chain's servers, by which a fault is named. */
export function hostOfServer(engine: Engine, chainId: number, kind: BackendKind): string {
  const url = (kind === 'service' && chainOf(engine, chainId).serviceUrl) || settingsOf(engine).gatewayUrl
  return new URL(url).host
}
