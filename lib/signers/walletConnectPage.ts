import browser from 'webextension-polyfill'
import { failure } from '../core/errors'
import { createLock } from '../core/locks'
import { sleep } from '../core/time'
import type { Bridge } from './bridged'

type Offscreen = {
  createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>
  closeDocument(): Promise<void>
}

export type RelaySettings = { projectId: string; relayUrl: string }

const url = '/walletconnect.html'

/** Chromium's worker has offscreen documents. Firefox's background is a page, and can hold a frame. */
async function replacePage(): Promise<void> {
  const offscreen = (globalThis as { chrome?: { offscreen?: Offscreen } }).chrome?.offscreen
  if (offscreen) {
    // This fails when there is none to close.
    await offscreen.closeDocument().catch(() => {})
    await offscreen.createDocument({
      url,
      reasons: ['LOCAL_STORAGE'],
      justification: 'Holds WalletConnect sessions while no window is open.',
    })
  } else {
    document.querySelector('iframe')?.remove()
    document.body.append(Object.assign(document.createElement('iframe'), { src: url }))
  }
}

/** An unseen page runs WalletConnect, since a worker cannot load code lazily and the popup does not last. */
export function walletConnectPage(settings: () => RelaySettings): Bridge {
  const lock = createLock()
  const send: Bridge['send'] = (call) => browser.runtime.sendMessage({ ...call, relay: settings() })
  const isOpen = (): Promise<boolean> =>
    send({ bridge: 'walletconnect', method: 'ping' }).then(
      (reply) => reply === true,
      () => false,
    )

  async function open(): Promise<void> {
    if (await isOpen()) return
    await replacePage()
    for (let tries = 0; tries < 200; tries++) {
      if (await isOpen()) return
      await sleep(50)
    }
    throw failure('page-not-loaded', 'WalletConnect did not start. Try again.')
  }

  return {
    name: 'walletconnect',
    isOpen,
    open: () => lock('open', open),
    send,
    closedText: 'WalletConnect stopped before the wallet answered.',
  }
}
