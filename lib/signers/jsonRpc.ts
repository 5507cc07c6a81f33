import { HttpRequestError, RpcRequestError } from 'viem'
import { getHttpRpcClient } from 'viem/utils'
import { type CodedError, codes, failure } from '../core/errors'
import { shorten } from '../core/text'
import { eip1193Signer } from './eip1193'
import { type Provider, walletError } from './provider'
import { interrupted, lostContact, type Signer } from './signer'

function explain(url: string, cause: unknown): CodedError {
  if (cause instanceof RpcRequestError) {
    const { code, details: message, data, status } = cause
    // Frame's "permission denied" has the code of a user's "no", but nobody was asked, and its text says what to do.
    return code === codes.rejected
      ? failure('wallet-refused', `The wallet refused: ${shorten(message, 300)}`, { code, status, cause })
      : walletError({ code, message, data })
  }
  const status = cause instanceof HttpRequestError ? cause.status : undefined
  if (status === 401 || status === 403)
    return failure(
      'wallet-refused',
      `The wallet at ${url} refused Shards (HTTP ${status}). Allow it there.`,
      {
        status,
        cause,
      },
    )
  return lostContact(
    status
      ? `${url} answers with HTTP ${status}, and not as a wallet would. Check the URL.`
      : `No wallet answers at ${url}. Start it, and try again.`,
    cause,
  )
}

/** An endpoint that holds accounts, such as Frame. No call is retried: a second `eth_sendTransaction` could send twice. */
export function jsonRpcSigner(url: string): Signer & Provider {
  const client = getHttpRpcClient(url, { timeout: 0, fetchOptions: { redirect: 'error' } })
  return eip1193Signer({
    async request({ method, params = [], resume }) {
      if (resume) throw interrupted()
      const reply = await client.request({ body: { method, params } }).catch((error) => {
        throw explain(url, error)
      })
      if (reply.error) throw walletError(reply.error)
      return reply.result
    },
  })
}
