// The example dapp: wagmi and viem as released. It knows nothing of Safes, and reads from a node of its own.
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { useState } from 'react'
import { createRoot } from 'react-dom/client'
import { defineChain, formatEther, parseEther } from 'viem'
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

const { chainId, node, recipient } = (window as any).config
const chain = defineChain({
  id: chainId,
  name: 'Sandbox',
  nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
  rpcUrls: { default: { http: [node] } },
})
const config = createConfig({
  chains: [chain],
  transports: { [chainId]: http(node) },
  pollingInterval: 500,
  batch: { multicall: false },
})

function Payment({ address }) {
  const [to, setTo] = useState(recipient)
  const [amount, setAmount] = useState('1')
  const sending = useSendTransaction()
  const receipt = useWaitForTransactionReceipt({ hash: sending.data })
  const balance = useBalance({ address, scopeKey: receipt.data?.transactionHash })
  const disconnect = useDisconnect()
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
      <button type="button" onClick={() => sending.mutate({ to, value: parseEther(amount) })}>
        Send
      </button>
      <button type="button" onClick={() => disconnect.mutate()}>
        Disconnect
      </button>
      {sending.isPending && <p>Waiting for the wallet…</p>}
      {sending.data && <p>Hash: {sending.data}</p>}
      {receipt.data && <p>Receipt: {receipt.data.status}</p>}
      {sending.error && <p role="alert">Error: {(sending.error as any).details ?? sending.error.message}</p>}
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

createRoot(document.getElementById('root') as HTMLElement).render(
  <WagmiProvider config={config}>
    <QueryClientProvider client={new QueryClient()}>
      <Dapp />
    </QueryClientProvider>
  </WagmiProvider>,
)
