// The example Safe App: one button for each message of the released SDK.
import SafeAppsSDK from '@safe-global/safe-apps-sdk'
import { useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'

const Sdk: any = (SafeAppsSDK as any).default ?? SafeAppsSDK
const sdk = new Sdk()
const { recipient } = (window as any).config
const typedData = {
  domain: { name: 'Example', chainId: 31337 },
  types: { Note: [{ name: 'text', type: 'string' }] },
  message: { text: 'Hello' },
}
const last: any = {}

const messages = {
  getSafeInfo: () => sdk.safe.getInfo(),
  getChainInfo: () => sdk.safe.getChainInfo(),
  getEnvironmentInfo: () => sdk.safe.getEnvironmentInfo(),
  getSafeBalances: () => sdk.safe.experimental_getBalances(),
  rpcCall: () => sdk.eth.getBalance([recipient]),
  sendTransactions: () =>
    sdk.txs.send({ txs: ['1', '2'].map((value) => ({ to: recipient, value, data: '0x' })) }),
  getTxBySafeTxHash: () => sdk.txs.getBySafeTxHash(last.safeTxHash),
  signMessage: () => sdk.txs.signMessage('Hello'),
  signTypedMessage: () => sdk.txs.signTypedMessage(typedData),
  getOffChainSignature: () => sdk.safe.getOffChainSignature(last.messageHash),
  requestAddressBook: () => sdk.safe.requestAddressBook(),
  wallet_getPermissions: () => sdk.wallet.getPermissions(),
  wallet_requestPermissions: () => sdk.wallet.requestPermissions([{ requestAddressBook: {} }]),
}

Object.assign(window, { sdk, messages, typedData })

function App() {
  const [output, setOutput] = useState('Waiting for the host…')
  const show = (name: string) =>
    messages[name]().then(
      (result) => setOutput(JSON.stringify(result, null, 2)) ?? Object.assign(last, result),
      (error) => setOutput(`Error: ${error.message}`),
    )
  useEffect(() => void show('getSafeInfo'), [])
  return (
    <>
      <h1>Example app</h1>
      {Object.keys(messages).map((name) => (
        <button key={name} type="button" onClick={() => show(name)}>
          {name}
        </button>
      ))}
      <pre>{output}</pre>
    </>
  )
}

createRoot(document.getElementById('root') as HTMLElement).render(<App />)
