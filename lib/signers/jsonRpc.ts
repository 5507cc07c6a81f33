import { getHttpRpcClient } from 'viem/utils'
import { rpcPolicy } from '../core/constants'
import { fromErrorData, toErrorData } from '../core/errors'
import { isRecord } from '../core/json'
import { interrupted, lostContact, type Signer } from './signer'

const needsNoPerson = ['eth_chainId', 'eth_accounts', 'account_version']

/** An endpoint that holds accounts, such as Frame. No call is retried: a second `eth_sendTransaction` could send twice. */
export function jsonRpcSigner(url: string): Signer {
  const client = getHttpRpcClient(url)
  return {
    async request({ method, params = [], resume }) {
      if (resume) throw interrupted()
      const timeout = needsNoPerson.includes(method) ? rpcPolicy.timeout : 0
      const reply: unknown = await client
        .request({ body: { method, params }, timeout })
        .catch(() => undefined)
      if (!isRecord(reply)) throw lostContact(`No wallet answers at ${url}. Start it, and try again.`)
      if (reply.error) throw fromErrorData(toErrorData(reply.error))
      return reply.result
    },
  }
}
