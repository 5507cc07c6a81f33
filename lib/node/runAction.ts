import { BaseError, type Client, createClient, custom } from 'viem'
import { CodedError, failure } from '../core/errors'
import type { Node } from './node'
import { send } from './send'

/** Runs one of viem's actions. It rejects as `node.request` does, or with 'bad-reply'. */
export async function runAction<T>(node: Node, action: (client: Client) => Promise<T>): Promise<T> {
  const client = createClient({
    // An off-chain look-up could point Shards at any host.
    ccipRead: false,
    cacheTime: 0,
    transport: custom({ request: ({ method, params }) => send(node, method, params) }, { retryCount: 0 }),
  })
  try {
    return await action(client)
  } catch (cause) {
    const own = cause instanceof BaseError && cause.walk((each) => each instanceof CodedError)
    throw own || failure('bad-reply', "The node's reply cannot be read.", { cause })
  }
}
