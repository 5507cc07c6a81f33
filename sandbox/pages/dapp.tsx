// The example dapp: wagmi and viem as released. It knows nothing of Safes, and reads from a node of its own.
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { useState } from 'react'
import { type Address, defineChain, formatEther, parseEther } from 'viem'
import {
  createConfig,
  http,
  useBalance,
  useConnect,
  useConnection,
  useConnectors,
  useDisconnect,
  useSendTransaction,
  useWaitForTransactionReceipt,
  WagmiProvider,
} from 'wagmi'
import { mount } from './mount'

/** Set by the site's config.js. */
declare const config: { chainId: number; node: string; recipient: Address }

const { chainId, node, recipient } = config
const chain = defineChain({
  id: chainId,
  name: 'Sandbox',
  nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
  rpcUrls: { default: { http: [node] } },
})
const wagmiConfig = createConfig({
  chains: [chain],
  transports: { [chainId]: http(node) },
  pollingInterval: 500,
  batch: { multicall: false },
})

/** The wallet's own words, where viem has wrapped them. */
const reasonOf = (error: Error): string =>
  'details' in error && typeof error.details === 'string' ? error.details : error.message

function Payment({ address }: { address: Address }) {
  const [to, setTo] = useState<string>(recipient)
  const [amount, setAmount] = useState('1')
  const sending = useSendTransaction()
  const receipt = useWaitForTransactionReceipt({ hash: sending.data })
  const balance = useBalance({ address, scopeKey: receipt.data?.transactionHash })
  const disconnect = useDisconnect()
  // viem checks the address, and its error is shown like any other.
  const send = () => sending.mutate({ to: to as Address, value: parseEther(amount) })
  return (
    <>
      <p>Account: {address}</p>
      <p>Balance: {balance.data ? formatEther(balance.data.value) : '…'} ETH</p>
      <label>
        To <input value={to} onChange={(event) => setTo(event.target.value)} />
      </label>
      <label>
        Amount <input value={amount} onChange={(event) => setAmount(event.target.value)} />
      </label>
      <button type="button" onClick={send}>
        Send
      </button>
      <button type="button" onClick={() => disconnect.mutate()}>
        Disconnect
      </button>
      {sending.isPending && <p>Waiting for the wallet…</p>}
      {sending.data && <p>Hash: {sending.data}</p>}
      {receipt.data && <p>Receipt: {receipt.data.status}</p>}
      {sending.error && <p role="alert">Error: {reasonOf(sending.error)}</p>}
    </>
  )
}

function Dapp() {
  const { address } = useConnection()
  const connect = useConnect()
  const connectors = useConnectors()
  return (
    <>
      <h1>Example dapp</h1>
      {address ? (
        <Payment address={address} />
      ) : (
        connectors.map((connector) => (
          <button key={connector.uid} type="button" onClick={() => connect.mutate({ connector })}>
            Connect {connector.name}
          </button>
        ))
      )}
      {connect.error && <p role="alert">Error: {connect.error.message}</p>}
    </>
  )
}

mount(
  <WagmiProvider config={wagmiConfig}>
    <QueryClientProvider client={new QueryClient()}>
      <Dapp />
    </QueryClientProvider>
  </WagmiProvider>,
)
