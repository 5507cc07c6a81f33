import { defineChain } from 'viem'
import type { Config } from 'wagmi'
import * as wagmi from 'wagmi/actions'

const { nodes, recipient } = (window as any).config

export const to = recipient

export const chains: any = Object.entries<string>(nodes).map(([id, url]) =>
  defineChain({
    id: Number(id),
    name: id,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [url] } },
  }),
)

/** All but connecting, which is where wagmi and RainbowKit differ. */
export const wagmiSteps = (config: Config) => ({
  read: async (address) => (await wagmi.getBalance(config, { address })).value,
  async send() {
    const hash = await wagmi.sendTransaction(config, { to, value: 1n })
    return (await wagmi.waitForTransactionReceipt(config, { hash })).status === 'success'
  },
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
