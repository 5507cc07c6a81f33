import type { paths } from '@safe-global/safe-gateway-typescript-sdk/dist/types/api'
import { insertParams } from '@safe-global/safe-gateway-typescript-sdk/dist/utils.js'
import { type Http, type HttpRequest, hasStatus } from '../http'

/** Routes of today's server, and of older ones, that the SDK does not know. */
type OtherRoute =
  | '/v1/chains/{chainId}/transactions/{safeTxHash}/confirmations'
  | '/v1/chains/{chainId}/delegates'
  | '/v2/chains/{chainId}/delegates/{delegate}'
  | '/v2/register/notifications'
  | '/v2/chains/{chainId}/notifications/devices/{uuid}'
  | '/v2/chains/{chainId}/notifications/devices/{uuid}/safes/{safe_address}'

export type Route = Extract<keyof paths, string> | OtherRoute

/** Calls a route of the gateway for one chain. */
export type Gateway = (
  route: Route,
  request?: HttpRequest & { path?: Record<string, string> },
) => Promise<unknown>

export function gatewayFor(http: Http, chainId: number): Gateway {
  return (route, { path = {}, ...request } = {}) => {
    const encoded = Object.entries({ chainId: String(chainId), ...path }).map(([name, value]) => [
      name,
      encodeURIComponent(value),
    ])
    return http(insertParams(route, Object.fromEntries(encoded)), request)
  }
}

/** A self-hosted gateway may be too old for a route's successor, or demand a sign-in for it. */
export const orOlder = <T>(current: Promise<T>, older: () => Promise<T>): Promise<T> =>
  current.catch((error) => (hasStatus(error, 401, 403, 404, 405) ? older() : Promise.reject(error)))
