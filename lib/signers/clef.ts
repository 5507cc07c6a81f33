import * as z from 'zod/mini'
import { codeOf, codes, messageOf, userRejected } from '../core/errors'
import { hex, parse } from '../core/schemas'
import { lostContact, type Signer } from './signer'

type AskNode = (chainId: number, method: string, params: unknown[]) => Promise<unknown>

/** Clef speaks `account_*` in place of `eth_*`, and signs a transaction without sending it. */
export function clefSigner(endpoint: Signer, askNode: AskNode): Signer {
  const ask = (method: string, ...params: unknown[]): Promise<unknown> =>
    endpoint.request({ method, params }).catch((error) => {
      throw /request denied/i.test(messageOf(error)) ? userRejected() : error
    })

  async function send(transaction: { from: string; chainId: string }): Promise<unknown> {
    const chainId = Number(transaction.chainId)
    const nonce = await askNode(chainId, 'eth_getTransactionCount', [transaction.from, 'pending'])
    const { raw } = parse(
      z.object({ raw: hex }),
      await ask('account_signTransaction', { value: '0x0', ...transaction, nonce }),
      "Clef's reply",
    )
    return askNode(chainId, 'eth_sendRawTransaction', [raw]).catch((error) => {
      throw codeOf(error) === codes.nodeUnreachable ? lostContact(messageOf(error)) : error
    })
  }

  return {
    request(call) {
      if (call.resume) return endpoint.request(call)
      const [first, second] = Array.isArray(call.params) ? call.params : []
      switch (call.method) {
        case 'eth_accounts':
        case 'eth_requestAccounts':
          return ask('account_list')
        case 'eth_signTypedData_v4':
          return ask('account_signTypedData', first, JSON.parse(second))
        case 'personal_sign':
          return ask('account_signData', 'text/plain', second, first)
        case 'eth_sendTransaction':
          return send(first)
        default:
          return endpoint.request(call)
      }
    },
  }
}
