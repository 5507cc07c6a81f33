// Safe's React SDK, its provider under ethers, and wagmi's connector, each connecting by itself.
import { SafeAppProvider } from '@safe-global/safe-apps-provider'
import { SafeProvider, useSafeAppsSDK } from '@safe-global/safe-apps-react-sdk'
import { BrowserProvider } from 'ethers'
import { createRoot } from 'react-dom/client'
import { defineChain } from 'viem'
import { createConfig, http } from 'wagmi'
import { reconnect } from 'wagmi/actions'
import { safe } from 'wagmi/connectors'

const { chainId, node } = (window as any).config
const chain = defineChain({
  id: chainId,
  name: 'Sandbox',
  nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
  rpcUrls: { default: { http: [node] } },
})

async function connectWagmi() {
  const config = createConfig({
    chains: [chain],
    connectors: [safe()],
    transports: { [chainId]: http() },
    multiInjectedProviderDiscovery: false,
    storage: null,
  })
  return (await reconnect(config))[0]?.accounts[0]
}

function App() {
  const { sdk, safe: info, connected } = useSafeAppsSDK()
  if (connected)
    Object.assign(window, {
      connectWagmi,
      ethers: new BrowserProvider(new SafeAppProvider(info, sdk as any) as any, undefined, {
        pollingInterval: 200,
      }),
    })
  return <p>{connected ? `React SDK: ${info.safeAddress}` : 'Connecting'}</p>
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <SafeProvider>
    <App />
  </SafeProvider>,
)
