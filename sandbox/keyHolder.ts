import { type Address, type Hex, numberToHex } from 'viem'
import { WebSocketServer } from 'ws'
import { stranger } from './chain'
import { keyOf } from './coOwner'
import { post, serve } from './http'

type Call = { method: string; params: any }
export type KeyHolder = Awaited<ReturnType<typeof startKeyHolder>>

/** `status` is the HTTP status that the endpoint sends it with. */
export const refusal = (code: number, message: string, status?: number) =>
  Object.assign(new Error(message), { code, status })

/**
 * The wallet behind every stand-in: a JSON-RPC endpoint that holds some of anvil's accounts and is as strict
 * about chains as MetaMask. Its socket pushes events.
 */
export async function startKeyHolder(nodes: Record<number, string>, held: Address[]) {
  const holder = {
    accounts: held,
    chainId: Number(Object.keys(nodes)[0]),
    knownChains: new Set(Object.keys(nodes).map(Number)),
    calls: [] as Call[],
    /** Runs around each call, to delay it, refuse it or change its answer. */
    around: undefined as ((call: Call, proceed: () => Promise<any>) => any) | undefined,
    listeners: new Set<(name: string, value: unknown) => void>(),
    count: (method: string) => holder.calls.filter((call) => call.method === method).length,
    emit(name: string, value?: unknown) {
      if (name === 'accountsChanged') holder.accounts = value as Address[]
      if (name === 'chainChanged') holder.chainId = Number(value)
      for (const listener of holder.listeners) listener(name, value)
    },
    /** Keeps the next call of `method` unanswered until `release`, as a wallet does while its user thinks. */
    hold(method: string, when: 'before' | 'after' = 'before') {
      let [arrive, release] = [() => {}, () => {}]
      const arrived = new Promise<void>((resolve) => {
        arrive = resolve
      })
      const released = new Promise<void>((resolve) => {
        release = resolve
      })
      holder.around = async (call, proceed) => {
        if (call.method !== method) return proceed()
        holder.around = undefined
        const early = when === 'after' ? await proceed() : undefined
        arrive()
        await released
        return early ?? proceed()
      }
      return { arrived, release }
    },
    request(call: Call) {
      holder.calls.push(call)
      return Promise.resolve().then(() =>
        holder.around ? holder.around(call, () => perform(call)) : perform(call),
      )
    },
  }

  function heldKey(account: Hex) {
    const address = holder.accounts.find((each) => each.toLowerCase() === account.toLowerCase())
    if (!address) throw refusal(4100, 'This account is not connected.')
    return keyOf(address) ?? keyOf(stranger)
  }

  function assertChain(chainId: unknown) {
    if (chainId !== undefined && Number(chainId) !== holder.chainId)
      throw refusal(
        -32602,
        `Provided chainId "${Number(chainId)}" must match the active chainId "${holder.chainId}"`,
      )
  }

  async function perform({ method, params }: Call): Promise<unknown> {
    switch (method) {
      case 'eth_accounts':
      case 'eth_requestAccounts':
        return holder.accounts
      case 'eth_chainId':
        return numberToHex(holder.chainId)
      case 'wallet_requestPermissions':
        return [{ parentCapability: 'eth_accounts' }]
      case 'wallet_watchAsset':
        return true
      case 'wallet_addEthereumChain':
        holder.knownChains.add(Number(params[0].chainId))
        return null
      case 'wallet_switchEthereumChain':
        if (!holder.knownChains.has(Number(params[0].chainId))) throw refusal(4902, 'Unrecognized chain ID.')
        holder.emit('chainChanged', params[0].chainId)
        return null
      case 'personal_sign':
        return heldKey(params[1]).signMessage({ message: { raw: params[0] } })
      case 'eth_signTypedData_v4':
        assertChain(JSON.parse(params[1]).domain.chainId)
        heldKey(params[0])
        // anvil hashes the typed data with its own code, which is not the library that Shards uses.
        return forward(method, [params[0], JSON.parse(params[1])])
      case 'eth_getBlockByNumber':
        return forward(method, params)
      case 'eth_sendTransaction':
        assertChain(params[0].chainId)
        heldKey(params[0].from)
        return forward(method, params)
      default:
        throw refusal(-32601, `The method ${method} does not exist.`)
    }
  }

  async function forward(method: string, params: unknown) {
    const { result, error } = await post(nodes[holder.chainId], { jsonrpc: '2.0', id: 1, method, params })
    if (error) throw refusal(error.code, error.message)
    return result
  }

  const served = await serve(({ body }) =>
    holder.request(body).then(
      (result) => ({ json: { jsonrpc: '2.0', id: body.id, result } }),
      ({ code, message, status }) => ({
        status,
        json: { jsonrpc: '2.0', id: body.id, error: { code, message } },
      }),
    ),
  )
  const sockets = new WebSocketServer({ server: served.server })
  holder.listeners.add((name, value) => {
    for (const socket of sockets.clients) socket.send(JSON.stringify({ name, value }))
  })
  function close() {
    for (const socket of sockets.clients) socket.terminate()
    served.close()
  }
  return Object.assign(holder, { url: served.url, close })
}
