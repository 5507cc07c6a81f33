import type { Address, Hex } from 'viem'
import { createSiweMessage, generateSiweNonce } from 'viem/siwe'
import { appName, rpcPolicy } from '../core/constants'

/** What "Verify your account" needs from whoever judges it. */
export type Authentication = {
  getNonce(): Promise<string>
  createMessage(fields: { address: Address; chainId: number; nonce: string }): string
  verify(proof: { message: string; signature: Hex; address: Address; chainId: number }): Promise<boolean>
}

const messageFor =
  (url: string): Authentication['createMessage'] =>
  (fields) =>
    createSiweMessage({
      ...fields,
      domain: new URL(url).host,
      uri: url,
      version: '1',
      statement: `Verify your account in ${appName}.`,
    })

/** Needs no server. `page` is the address that the wallet sees the request come from. */
export const localAuthentication = (page: string, verify: Authentication['verify']): Authentication => ({
  getNonce: async () => generateSiweNonce(),
  createMessage: messageFor(page),
  verify,
})

/** `GET {url}/nonce` gives text or `{ nonce }`. `POST {url}/verify` takes `{ message, signature }`. */
export function httpAuthentication(url: string): Authentication {
  const send = (path: string, init?: RequestInit): Promise<Response> =>
    fetch(`${url.replace(/\/$/, '')}/${path}`, {
      ...init,
      credentials: 'include',
      signal: AbortSignal.timeout(rpcPolicy.timeout),
    })
  return {
    async getNonce() {
      const response = await send('nonce')
      const text = (await response.text()).trim()
      const nonce = text.startsWith('{') ? JSON.parse(text).nonce : text
      if (!response.ok || !/^[a-z0-9]{8,128}$/i.test(nonce ?? ''))
        throw new Error('The endpoint gave no nonce.')
      return nonce
    },
    createMessage: messageFor(url),
    async verify({ message, signature }) {
      const response = await send('verify', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ message, signature }),
      })
      const body = await response.json().catch(() => undefined)
      return response.ok && body !== false && body?.ok !== false
    },
  }
}
