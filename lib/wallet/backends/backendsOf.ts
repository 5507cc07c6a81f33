import type { Address } from 'viem'
import type { Backend } from '../../backends/backend'
import { gatewayBackend } from '../../backends/gateway/gatewayBackend'
import { type Gateway, gatewayFor } from '../../backends/gateway/routes'
import { createHttp, type Http } from '../../backends/http'
import { localBackend } from '../../backends/local/localBackend'
import { type Budget, createBudget } from '../../backends/service/budget'
import { serviceBackend } from '../../backends/service/serviceBackend'
import { usesGateway, usesService } from '../../core/chains'
import { CodedError, failure, kindOfError, messageOf } from '../../core/errors'
import { knownTokens } from '../../core/knownTokens'
import { unique } from '../../core/lists'
import type { BackendKind } from '../../protocol/backend'
import { carryOn, logError } from '../diagnostics/log'
import { chainOf, nodeOf, once, settingsOf, type Wallet } from '../wallet'

export function gatewayOf(wallet: Wallet, chainId: number): Gateway {
  const chain = chainOf(wallet, chainId)
  if (!usesGateway(chain))
    throw failure('no-backend', `This needs the gateway, which is not used for ${chain.name}.`)
  const baseUrl = settingsOf(wallet).gatewayUrl
  return gatewayFor(
    once(wallet, `gateway ${baseUrl}`, () => createHttp({ name: 'The gateway', baseUrl })),
    chainId,
  )
}

/** One budget for each host: the hosted service counts all chains together. */
function budgetOf(wallet: Wallet, url: string): Budget {
  const { origin } = new URL(url)
  return once(wallet, `budget ${origin}`, () =>
    createBudget(wallet.store.usage, origin, () => Boolean(settingsOf(wallet).serviceKey)),
  )
}

function serviceOf(wallet: Wallet, baseUrl: string): Backend {
  const key = settingsOf(wallet).serviceKey
  const headers = key ? { authorization: `Bearer ${key}` } : undefined
  const budget = budgetOf(wallet, baseUrl)
  const http = once(wallet, `service ${baseUrl} ${key}`, () =>
    createHttp({
      name: 'The Transaction Service',
      baseUrl,
      headers,
      rateLimitStatuses: [403, 429],
      onHeaders: (told) => budget.note(told).catch(carryOn(wallet, "Storing the service's quota")),
    }),
  )
  const paced: Http = (...request) => budget.waitForTurn().then(() => http(...request))
  return serviceBackend(paced)
}

export const tokensOf = ({ store }: Wallet, chainId: number): Address[] =>
  unique([
    ...(knownTokens[chainId] ?? []),
    ...store.tokens
      .all()
      .filter((token) => token.chainId === chainId)
      .map(({ address }) => address),
  ])

export const localOf = (wallet: Wallet, chainId: number): Backend =>
  localBackend({
    chain: chainOf(wallet, chainId),
    node: nodeOf(wallet, chainId),
    cache: wallet.cache,
    tokens: tokensOf(wallet, chainId),
  })

/** The servers that the user has chosen for a chain, in the order in which they are tried. */
export function serversOf(wallet: Wallet, chainId: number, { isPolling = false } = {}): Backend[] {
  const chain = chainOf(wallet, chainId)
  const servers = usesGateway(chain) ? [gatewayBackend(gatewayOf(wallet, chainId))] : []
  if (usesService(chain) && (!isPolling || budgetOf(wallet, chain.serviceUrl).allowsPolling()))
    servers.push(serviceOf(wallet, chain.serviceUrl))
  return servers
}

/** The first answer among the chain's servers. `ask` returns nothing for one that lacks the ability. */
export async function askServers<T>(
  wallet: Wallet,
  chainId: number,
  ask: (backend: Backend) => Promise<T> | undefined,
  options?: { isPolling: boolean },
): Promise<{ data: T; source: BackendKind }> {
  const errors: unknown[] = []
  for (const backend of serversOf(wallet, chainId, options)) {
    try {
      const asking = ask(backend)
      if (asking) return { data: await asking, source: backend.kind }
    } catch (error) {
      errors.push(error)
      await logError(wallet, `Asking the ${backend.kind} of chain ${chainId}`, error)
    }
  }
  const [cause] = errors
  if (!cause) throw failure('no-backend', 'No backend that can do this is in use for this network.')
  const status = cause instanceof CodedError ? cause.status : undefined
  throw failure(kindOfError(cause), unique(errors.map(messageOf)).join(' '), { status, cause })
}

/** The host of one of a chain's servers, by which a fault is named. */
export function hostOfServer(wallet: Wallet, chainId: number, kind: BackendKind): string {
  const url = (kind === 'service' && chainOf(wallet, chainId).serviceUrl) || settingsOf(wallet).gatewayUrl
  return new URL(url).host
}
