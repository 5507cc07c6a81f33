// RainbowKit's picker, which finds Shards by EIP-6963 alone.
import { ConnectButton, RainbowKitProvider } from '@rainbow-me/rainbowkit'
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { createConfig, http, WagmiProvider } from 'wagmi'
import * as wagmi from 'wagmi/actions'

import { chains, wagmiSteps } from './wagmiSteps'

const config = createConfig({
  chains,
  transports: Object.fromEntries(chains.map(({ id }) => [id, http()])),
  pollingInterval: 200,
  batch: { multicall: false },
})

const RainbowKit = () => ({
  connect: () =>
    new Promise((resolve) =>
      wagmi.watchConnection(config, { onChange: ({ address }) => address && resolve(address) }),
    ),
  ...wagmiSteps(config),
})

Object.assign(window, { clients: { RainbowKit } })

createRoot(document.getElementById('root') as HTMLElement).render(
  <WagmiProvider config={config}>
    <QueryClientProvider client={new QueryClient()}>
      <RainbowKitProvider>
        <ConnectButton />
      </RainbowKitProvider>
    </QueryClientProvider>
  </WagmiProvider>,
)
