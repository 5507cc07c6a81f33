import browser, { type Runtime } from 'webextension-polyfill'
import { isKind } from '../core/errors'
import { answerOnce, type BridgeCall, type BridgeEvent } from '../protocol/bridge'
import { startWalletConnect } from './walletConnectClient'
import type { RelaySettings } from './walletConnectPage'

type Call = BridgeCall & { relay: RelaySettings }

/** The unseen page's side of `walletConnectPage`. */
export function serveWalletConnect(): void {
  const tell = (target: string, event?: unknown): void =>
    void browser.runtime
      .sendMessage({ from: 'walletconnect', target, event } satisfies BridgeEvent)
      .catch(() => {})
  let running: { relay: RelaySettings; client: ReturnType<typeof startWalletConnect> } | undefined
  let isSpent = false

  /** The library keeps one core for each page, with the id and relay that it began with. Anything else needs a new page. */
  const canServe = ({ projectId, relayUrl }: RelaySettings): boolean =>
    !isSpent && (!running || (running.relay.projectId === projectId && running.relay.relayUrl === relayUrl))

  const answer = answerOnce(async (call) => {
    const { relay } = call as Call
    running ??= { relay, client: startWalletConnect(relay, tell) }
    try {
      return await (await running.client)(call)
    } catch (error) {
      // The library closes its socket for good when the relay turns it away.
      isSpent ||= isKind(error, 'relay-refused', 'no-project-id')
      throw error
    } finally {
      // Wakes a worker that died while waiting.
      if (call.id) tell('')
    }
  })

  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    // Content scripts can message this page too. They have a tab; the worker has none.
    const call = message as Call
    if (call?.bridge !== 'walletconnect' || sender.tab) return undefined
    return call.method === 'ping' ? Promise.resolve(canServe(call.relay)) : answer(call)
  })
}
