import type { Runtime } from 'webextension-polyfill'
import { randomId } from '../core/ids'
import type { BridgeCall, BridgeEvent, SignerPageView } from '../protocol/bridge'
import { fromWalletsEvent, toWalletsEvent } from './signerEvents'

function viewOfPage(): SignerPageView {
  const { availLeft = 0, availTop = 0 } = screen as { availLeft?: number; availTop?: number }
  return {
    origin: location.origin,
    isVisible: document.visibilityState === 'visible',
    screen: { left: availLeft, top: availTop, width: screen.availWidth, height: screen.availHeight },
  }
}

/** Carries the worker's calls to the wallets in the signer tab, and their answers and events back. */
export function relayToWallets(runtime: Runtime.Static): void {
  const waiting = new Map<string, (reply: unknown) => void>()

  runtime.onMessage.addListener((message, _sender, respond): true => {
    const call = message as BridgeCall
    if (call.bridge !== 'signer-tab') respond(undefined)
    else if (call.method === 'view') respond(viewOfPage())
    else {
      const key = randomId()
      waiting.set(key, respond)
      dispatchEvent(new CustomEvent(toWalletsEvent, { detail: JSON.stringify({ key, call }) }))
    }
    return true
  })

  addEventListener(fromWalletsEvent, (received) => {
    const { key, reply, target = '', event } = JSON.parse((received as CustomEvent<string>).detail)
    waiting.get(key)?.(reply)
    waiting.delete(key)
    // After an answer this carries no event, but it wakes a worker that died while waiting.
    runtime.sendMessage({ from: 'signer-tab', target, event } satisfies BridgeEvent).catch(() => {})
  })
}
