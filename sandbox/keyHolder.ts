import { type Address, type HDAccount, numberToHex } from 'viem'
import { WebSocketServer } from 'ws'
import * as z from 'zod/mini'
import { keys } from './chain'
import { keyOf } from './coOwner'
import { post, serve } from './http'
import { address, hex, rpcId } from './schemas'

type Call = { method: string; params?: unknown }
type Refusal = Error & { code: number; status?: number }
export type KeyHolder = Awaited<ReturnType<typeof startKeyHolder>>

/** `status` is the HTTP status that the endpoint sends it with. */
export const refusal = (code: number, message: string, status?: number): Refusal =>
  Object.assign(new Error(message), { code, status })

const rpcCall = z.looseObject({ id: rpcId, method: z.string(), params: z.optional(z.unknown()) })
const chainId = z.optional(z.union([z.string(), z.number()]))
const chainParams = z.tuple([z.object({ chainId: hex })])
const messageParams = z.tuple([hex, address], z.unknown())
const typedDataParams = z.tuple([address, z.string()])
const typedData = z.object({ domain: z.object({ chainId }) })
const transactionParams = z.tuple([z.object({ from: address, chainId })])

function read<T>(schema: z.ZodMiniType<T>, params: unknown): T {
  const parsed = schema.safeParse(params)
  if (!parsed.success) throw refusal(-32602, `Invalid params: ${z.prettifyError(parsed.error)}`)
  return parsed.data
}

type Holder = {
  accounts: Address[]
  chainId: number
  knownChains: Set<number>
  calls: Call[]
  /** Runs around each call, to delay it, refuse it or change its answer. */
  around?: (call: Call, proceed: () => Promise<unknown>) => unknown
  listeners: Set<(name: string, value: unknown) => void>
  count(method: string): number
  emit(name: string, value?: unknown): void
  /** Keeps the next call of `method` unanswered until `release`, as a wallet does while its user thinks. */
  hold(method: string, when?: 'before' | 'after'): { arrived: Promise<void>; release(): void }
  request(call: Call): Promise<unknown>
}

/**
 * The wallet behind every stand-in: a JSON-RPC endpoint that holds some of anvil's accounts and is as strict
 * about chains as MetaMask. Its socket pushes events.
 */
export async function startKeyHolder(nodes: Record<number, string>, held: Address[]) {
  const holder: Holder = {
    accounts: held,
    chainId: Number(Object.keys(nodes)[0]),
    knownChains: new Set(Object.keys(nodes).map(Number)),
    calls: [],
    listeners: new Set(),
    count: (method) => holder.calls.filter((call) => call.method === method).length,
    emit(name, value) {
      // A malformed list still goes out, as from a faulty wallet, but holds no key.
      if (name === 'accountsChanged') holder.accounts = z.array(address).safeParse(value).data ?? []
      if (name === 'chainChanged') holder.chainId = Number(value)
      for (const listener of holder.listeners) listener(name, value)
    },
    hold(method, when = 'before') {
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
    request(call) {
      holder.calls.push(call)
      return Promise.resolve().then(() =>
        holder.around ? holder.around(call, () => perform(call)) : perform(call),
      )
    },
  }

  function heldKey(account: Address): HDAccount {
    const found = holder.accounts.find((each) => each.toLowerCase() === account.toLowerCase())
    if (!found) throw refusal(4100, 'This account is not connected.')
    // A contract account has no key, so a stranger's stands in.
    return keyOf(found) ?? keys[3]
  }

  function assertChain(chainId: unknown): void {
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
        holder.knownChains.add(Number(read(chainParams, params)[0].chainId))
        return null
      case 'wallet_switchEthereumChain': {
        const [{ chainId }] = read(chainParams, params)
        if (!holder.knownChains.has(Number(chainId))) throw refusal(4902, 'Unrecognized chain ID.')
        holder.emit('chainChanged', chainId)
        return null
      }
      case 'personal_sign': {
        const [raw, account] = read(messageParams, params)
        return heldKey(account).signMessage({ message: { raw } })
      }
      case 'eth_signTypedData_v4': {
        const [account, text] = read(typedDataParams, params)
        const data: unknown = JSON.parse(text)
        assertChain(read(typedData, data).domain.chainId)
        heldKey(account)
        // anvil hashes the typed data with its own code, which is not the library that Shards uses.
        return forward(method, [account, data])
      }
      case 'eth_getBlockByNumber':
        return forward(method, params)
      case 'eth_sendTransaction': {
        const [{ from, chainId }] = read(transactionParams, params)
        assertChain(chainId)
        heldKey(from)
        return forward(method, params)
      }
      default:
        throw refusal(-32601, `The method ${method} does not exist.`)
    }
  }

  async function forward(method: string, params: unknown): Promise<unknown> {
    const node = nodes[holder.chainId]
    if (!node) throw refusal(4901, `This wallet has no node for chain ${holder.chainId}.`)
    const { result, error } = await post(node, { jsonrpc: '2.0', id: 1, method, params })
    if (error) throw refusal(error.code, error.message)
    return result
  }

  const served = await serve(({ body }) => {
    const call = rpcCall.parse(body)
    return holder.request(call).then(
      (result) => ({ json: { jsonrpc: '2.0', id: call.id, result } }),
      ({ code, message, status }: Refusal) => ({
        status,
        json: { jsonrpc: '2.0', id: call.id, error: { code, message } },
      }),
    )
  })
  const sockets = new WebSocketServer({ server: served.server })
  holder.listeners.add((name, value) => {
    for (const socket of sockets.clients) socket.send(JSON.stringify({ name, value }))
  })
  function close(): void {
    for (const socket of sockets.clients) socket.terminate()
    served.close()
  }
  return Object.assign(holder, { url: served.url, close })
}
