// The example Safe App: one button for each message of the released SDK.
import SafeAppsSDK from '@safe-global/safe-apps-sdk'
import { useCallback, useEffect, useState } from 'react'
import { mount } from './mount'

/** Set by the site's config.js. */
declare const config: { recipient: string }

// Older versions of the SDK are CommonJS, where the class is the module's `default`.
const classOf = (module: typeof SafeAppsSDK | { default: typeof SafeAppsSDK }) =>
  'default' in module ? module.default : module
const sdk = new (classOf(SafeAppsSDK))()
const { recipient } = config
const typedData = {
  domain: { name: 'Example', chainId: 31337 },
  types: { Note: [{ name: 'text', type: 'string' }] },
  message: { text: 'Hello' },
}
const last = { safeTxHash: '', messageHash: '' }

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
} satisfies Record<string, () => Promise<unknown>>

Object.assign(window, { sdk, messages, typedData })

function App() {
  const [output, setOutput] = useState('Waiting for the host…')
  const show = useCallback(
    (send: () => Promise<unknown>) =>
      send().then(
        (result) => {
          Object.assign(last, result)
          setOutput(JSON.stringify(result, null, 2))
        },
        (error: Error) => setOutput(`Error: ${error.message}`),
      ),
    [],
  )
  useEffect(() => void show(messages.getSafeInfo), [show])
  return (
    <>
      <h1>Example app</h1>
      {Object.entries(messages).map(([name, send]) => (
        <button key={name} type="button" onClick={() => show(send)}>
          {name}
        </button>
      ))}
      <pre>{output}</pre>
    </>
  )
}

mount(<App />)
