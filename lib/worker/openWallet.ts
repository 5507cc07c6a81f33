import browser from 'webextension-polyfill'
import type { BridgeName } from '../protocol/bridge'
import { connectionIdOf, type Transport } from '../protocol/signers'
import { type Bridge, bridgedSigner } from '../signers/bridged'
import { clefSigner } from '../signers/clef'
import { extensionPortSigner } from '../signers/extensionPort'
import { jsonRpcSigner } from '../signers/jsonRpc'
import type { Signer } from '../signers/signer'
import { signerTab } from '../signers/signerTab'
import { walletConnectPage } from '../signers/walletConnectPage'
import { createCache } from '../storage/cache'
import { indexedDbShelf } from '../storage/shelf'
import { openStore } from '../storage/store'
import { handleSignerEvent } from '../wallet/signers/connections'
import { createWallet, nodeOf, settingsOf, type Wallet } from '../wallet/wallet'

const builtInProjectId: string = import.meta.env.WXT_WALLETCONNECT_PROJECT_ID ?? ''

/** The wallet, on this browser's storage and transports. */
export async function openWallet(): Promise<Wallet> {
  const store = await openStore(browser.storage.local, browser.storage.session)
  const ports = new Map<string, Signer>()
  const cache = createCache(indexedDbShelf(browser.runtime.getManifest().version))

  const bridges: Record<BridgeName, Bridge> = {
    'signer-tab': signerTab({
      pageUrl: () => settingsOf({ store }).signerPage,
      tabId: () => store.handles.get('signer-tab')?.handle,
      remember: (handle) => store.handles.put({ id: 'signer-tab', handle }),
    }),
    walletconnect: walletConnectPage(() => {
      const { projectId, relayUrl } = settingsOf({ store })
      return { projectId: projectId || builtInProjectId, relayUrl }
    }),
  }

  function signerOf(transport: Transport): Signer {
    switch (transport.kind) {
      case 'rpc': {
        const endpoint = jsonRpcSigner(transport.url)
        return transport.isClef
          ? clefSigner(endpoint, (chainId, method, params) => nodeOf(wallet, chainId).request(method, params))
          : endpoint
      }
      case 'port': {
        const id = connectionIdOf(transport)
        const signer =
          ports.get(id) ??
          extensionPortSigner(transport.extensionId, (event) => handleSignerEvent(wallet, id, event))
        ports.set(id, signer)
        return signer
      }
      case 'tab':
        return bridgedSigner(bridges['signer-tab'], transport.rdns)
      case 'walletconnect':
        return bridgedSigner(bridges.walletconnect, transport.topic)
    }
  }

  const wallet = createWallet(store, {
    signerOf,
    bridge: (name) => bridgedSigner(bridges[name]),
    builtInProjectId,
    cache,
    origin: location.origin,
    show: (route) => browser.tabs.create({ url: `/app-host.html#${route}` }),
  })
  return wallet
}
