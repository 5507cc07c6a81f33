import browser, { type Runtime } from 'webextension-polyfill'
import { answerOnce, type BridgeCall, type BridgeEvent } from '../protocol/bridge'
import { startWalletConnect } from './walletConnectClient'
import type { RelaySettings } from './walletConnectPage'

/** The unseen page's side of `walletConnectPage`. */
export function serveWalletConnect(): void {
  const tell = (target: string, event?: unknown): void =>
    void browser.runtime
      .sendMessage({ from: 'walletconnect', target, event } satisfies BridgeEvent)
      .catch(() => {})
  let running: { key: string; client: ReturnType<typeof startWalletConnect> } | undefined

  const answer = answerOnce(async (call) => {
    if (call.method === 'ping') return true
    const { relay } = call as BridgeCall & { relay: RelaySettings }
    const key = `${relay.projectId} ${relay.relayUrl}`
    if (running?.key !== key) running = { key, client: startWalletConnect(relay, tell) }
    try {
      return await (await running.client)(call)
    } finally {
      // Wakes a worker that died while waiting.
      if (call.id) tell('')
    }
  })

  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    // Content scripts can message this page too. They have a tab; the worker has none.
    const call = message as BridgeCall
    return call?.bridge === 'walletconnect' && !sender.tab ? answer(call) : undefined
  })
}
