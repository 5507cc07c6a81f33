// MetaMask's side of an external port, built from MetaMask's released stream and JSON-RPC packages.
import { JsonRpcEngine } from '@metamask/json-rpc-engine'
import { createEngineStream } from '@metamask/json-rpc-middleware-stream'
import ObjectMultiplex from '@metamask/object-multiplex'
import portStreams from 'extension-port-stream'
import { pipeline } from 'readable-stream'

// MetaMask attaches to a port only once it has started, and what was sent before that is lost.
chrome.runtime.onConnectExternal.addListener(async (port) => {
  await new Promise((resolve) => setTimeout(resolve, WALLET.startsIn))
  const engine = new JsonRpcEngine()
  engine.push(async (request, response, _next, end) => {
    const { result, error } = await (
      await fetch(WALLET.url, { method: 'POST', body: JSON.stringify(request) })
    ).json()
    if (!error) response.result = result
    end(error)
  })
  new WebSocket(WALLET.url.replace('http', 'ws')).onmessage = ({ data }) => {
    const { name, value } = JSON.parse(data)
    engine.emit('notification', {
      method: `metamask_${name}`,
      params: name === 'chainChanged' ? { chainId: value } : value,
    })
  }

  const portStream = new portStreams.default(port)
  const multiplex = new ObjectMultiplex()
  pipeline(portStream, multiplex, portStream, () => {})
  const providerStream = multiplex.createStream('metamask-provider')
  pipeline(providerStream, createEngineStream({ engine }), providerStream, () => {})
})
