// RainbowKit's picker, which finds Shards by EIP-6963 alone.
import { ConnectButton, RainbowKitProvider } from '@rainbow-me/rainbowkit'
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { defineChain } from 'viem'
import { createConfig, http, WagmiProvider } from 'wagmi'
import * as wagmi from 'wagmi/actions'

const { nodes, recipient: to } = (window as any).config
const chains: any = Object.entries<string>(nodes).map(([id, url]) =>
  defineChain({
    id: Number(id),
    name: id,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [url] } },
  }),
)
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
  read: async (address) => (await wagmi.getBalance(config, { address })).value,
  send: async () =>
    (
      await wagmi.waitForTransactionReceipt(config, {
        hash: await wagmi.sendTransaction(config, { to, value: 1n }),
      })
    ).status === 'success',
  sign: async (address, message) =>
    wagmi.verifyMessage(config, {
      address,
      message,
      signature: await wagmi.signMessage(config, { message }),
    }),
  switchChain: async () => (await wagmi.switchChain(config, { chainId: chains[1].id })).id,
  disconnect: () =>
    wagmi.disconnect(config).then(() => (window as any).ethereum.request({ method: 'eth_accounts' })),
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
