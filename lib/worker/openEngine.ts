import browser from 'webextension-polyfill'
import { connectionIdOf, type Transport, walletRdns } from '../domain/signers'
import type { BridgeName } from '../protocol/bridge'
import { type Bridge, bridgedProvider } from '../signers/bridged'
import { clefSigner } from '../signers/clef'
import { eip1193Signer } from '../signers/eip1193'
import { extensionPortProvider } from '../signers/extensionPort'
import { jsonRpcSigner } from '../signers/jsonRpc'
import type { Provider } from '../signers/provider'
import type { Signer } from '../signers/signer'
import { signerTab } from '../signers/signerTab'
import { walletConnectPage } from '../signers/walletConnectPage'
import { walletConnectSigner } from '../signers/walletConnectSigner'
import { createCache } from '../storage/cache'
import { openStore } from '../storage/store'
import { createEngine } from '../wallet/createEngine'
import { carryOn } from '../wallet/diagnostics/log'
import { type Engine, settingsOf } from '../wallet/engine'
import { handleSignerEvent } from '../wallet/signers/connections'
import type { StoragePlaces } from './earlyStorage'
import { readRegistry } from './readRegistry'
import { showSignerPage } from './signerWindow'

const builtInProjectId: string = import.meta.env.WXT_WALLETCONNECT_PROJECT_ID ?? ''

const whyBraveIsBusy =
  'Brave Wallet also says this when the signer page is hidden. Leave its small window in view, and try again.'

/** The engine, on this browser's storage and transports. */
export async function openEngine({ local, session, archive, cacheStore }: StoragePlaces): Promise<Engine> {
  const store = await openStore(local, session, archive)
  const ports = new Map<string, Provider>()
  const cache = createCache(cacheStore)

  const bridges: Record<BridgeName, Bridge> = {
    'signer-tab': signerTab({
      pageUrl: () => settingsOf({ store }).signerPage,
      tabId: () => store.handles.get('signer-tab')?.handle,
      remember: (handle) => store.handles.put({ id: 'signer-tab', handle }),
      show: () => showSignerPage(engine),
    }),
    walletconnect: walletConnectPage(() => {
      const { projectId, relayUrl } = settingsOf({ store })
      return { projectId: projectId || builtInProjectId, relayUrl }
    }),
  }

  function signerOf(transport: Exclude<Transport, { kind: 'device' }>): Signer {
    switch (transport.kind) {
      case 'rpc':
        return transport.isClef ? clefSigner(jsonRpcSigner(transport.url)) : jsonRpcSigner(transport.url)
      case 'port': {
        const id = connectionIdOf(transport)
        const port =
          ports.get(id) ??
          extensionPortProvider(transport.extensionId, (event) =>
            handleSignerEvent(engine, id, event).catch(carryOn(engine, "MetaMask's event")),
          )
        ports.set(id, port)
        return eip1193Signer(port)
      }
      case 'tab':
        return eip1193Signer(bridgedProvider(bridges['signer-tab'], transport.rdns), {
          isSilent: false,
          whyBusy: transport.rdns === walletRdns.brave ? whyBraveIsBusy : undefined,
        })
      case 'walletconnect':
        return walletConnectSigner(bridgedProvider(bridges.walletconnect, transport.topic))
    }
  }

  const engine: Engine = createEngine(store, {
    signerOf,
    bridge: (name) => bridgedProvider(bridges[name]),
    builtInProjectId,
    cache,
    readRegistry,
    origin: location.origin,
    show: (route) => browser.tabs.create({ url: `/app-host.html#${route}` }),
  })
  return engine
}
