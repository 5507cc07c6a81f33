import { SignClient } from '@walletconnect/sign-client'
import type { KeyHolder } from '../../sandbox/keyHolder'

// With this the library sends nothing to its makers' hosts.
process.env.IS_VITEST = 'true'
process.env.DISABLE_GLOBAL_CORE = 'true'

/** A phone wallet: a second, released sign-client in front of a key holder. */
export async function startPhone(relayUrl: string, holder: KeyHolder) {
  const items = new Map<string, unknown>()
  const storage: any = {
    getKeys: async () => [...items.keys()],
    getEntries: async () => [...items],
    getItem: async (key) => items.get(key),
    setItem: async (key, value) => void items.set(key, value),
    removeItem: async (key) => void items.delete(key),
  }
  const client = await SignClient.init({
    relayUrl,
    projectId: 'phone',
    storage,
    telemetryEnabled: false,
    logger: 'silent',
    metadata: { name: 'Pocket Wallet', description: '', url: 'http://127.0.0.1', icons: [] },
  })
  client.core.verify.resolve = async () => undefined

  client.on('session_proposal', ({ id, params }) => {
    const { methods, events } = params.optionalNamespaces.eip155
    const chains = [`eip155:${holder.chainId}`]
    client.approve({
      id,
      namespaces: {
        eip155: {
          chains,
          methods,
          events,
          accounts: holder.accounts.map((account) => `${chains[0]}:${account}`),
        },
      },
    })
  })
  client.on('session_request', async ({ id, topic, params }) => {
    const outcome = await holder.request(params.request as any).then(
      (result) => ({ result }),
      ({ code, message }) => ({ error: { code, message } }),
    )
    await client.respond({ topic, response: { id, jsonrpc: '2.0', ...outcome } }).catch(() => {})
  })

  return {
    pair: (uri: string) => client.pair({ uri }),
    sessions: () => client.session.getAll(),
    disconnect: () =>
      client.disconnect({
        topic: client.session.keys[0],
        reason: { code: 6000, message: 'User disconnected.' },
      }),
    async close() {
      client.core.heartbeat.stop()
      await client.core.relayer.transportClose()
    },
  }
}
