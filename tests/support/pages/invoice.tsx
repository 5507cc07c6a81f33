// A developer's own Safe App, which knows nothing of Shards.
import SafeAppsSDK from '@safe-global/safe-apps-sdk'
import { useEffect, useState } from 'react'
import { mount } from '../../../sandbox/pages/mount'

declare const config: { recipient: string }

const sdk = new SafeAppsSDK()

function Invoice() {
  const [chain, setChain] = useState('')
  const [status, setStatus] = useState('Due')
  useEffect(() => void sdk.safe.getInfo().then(({ chainId }) => setChain(`Chain ${chainId}`)), [])
  async function pay() {
    const { safeTxHash } = await sdk.txs.send({
      txs: [{ to: config.recipient, value: String(10n ** 18n), data: '0x' }],
    })
    setStatus('Waiting for the owners')
    while ((await sdk.txs.getBySafeTxHash(safeTxHash)).txStatus !== 'SUCCESS')
      await new Promise((resolve) => setTimeout(resolve, 100))
    setStatus('Paid')
  }
  return (
    <>
      <p>{chain}</p>
      <p>{status}</p>
      <button type="button" onClick={() => pay().catch((error) => setStatus(error.message))}>
        Pay
      </button>
    </>
  )
}

mount(<Invoice />)
