import type { SiteView } from '../protocol/page'
import type { RequestArguments } from './transport'
import { providerError } from './transport'

type Payload = RequestArguments & { id?: unknown }
type Callback = (error: unknown, response: unknown) => void

/** `enable`, `send` and `sendAsync`, from before EIP-1193. */
export function legacyMethods(
  request: (call: RequestArguments) => Promise<unknown>,
  view: () => SiteView | undefined,
): object {
  const respond = (
    payload: Payload,
  ): Promise<{ id: unknown; jsonrpc: string; result?: unknown; error?: unknown }> =>
    request(payload).then(
      (result) => ({ id: payload.id, jsonrpc: '2.0', result }),
      (error) => ({ id: payload?.id, jsonrpc: '2.0', error }),
    )

  function sendAsync(payload: Payload | Payload[], callback: Callback): void {
    if (Array.isArray(payload))
      Promise.all(payload.map(respond)).then((responses) => callback(null, responses))
    else respond(payload).then((response) => callback(response.error ?? null, response))
  }

  function sendAtOnce({ id, method }: Payload): unknown {
    const { accounts = [], chainId } = view() ?? {}
    const results: Record<string, unknown> = {
      eth_accounts: accounts,
      eth_coinbase: accounts[0] ?? null,
      net_version: chainId ? `${Number(chainId)}` : null,
    }
    if (!Object.hasOwn(results, method))
      throw providerError({ code: 4200, message: `"${method}" needs a callback.` })
    return { id, jsonrpc: '2.0', result: results[method] }
  }

  return {
    enable: () => request({ method: 'eth_requestAccounts' }),
    sendAsync,
    send(first: string | Payload, second?: unknown): unknown {
      if (typeof first === 'string')
        return request({ method: first, params: second }).then((result) => ({ jsonrpc: '2.0', result }))
      return typeof second === 'function' ? sendAsync(first, second as Callback) : sendAtOnce(first)
    },
  }
}
