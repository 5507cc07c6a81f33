import { rpcPolicy } from '../lib/core/constants'
import { CodedError, failure, isKind, messageOf } from '../lib/core/errors'
import { parseReply } from '../lib/core/replies'
import { chainId } from '../lib/core/schemas'
import { createNode, type Node } from '../lib/node/node'

export type ConnectedNode = {
  url: URL
  node: Node
  /** Throws if a request has gone unanswered since the last time. A review goes on past one, and CI would take it for clean. */
  assertAnswered(): void
}

/** The node's own words for a lost request point to the extension's options, so its cause is told instead. */
function unusable(host: string, error: unknown): CodedError {
  const reason = error instanceof CodedError && error.cause instanceof CodedError ? error.cause : error
  return failure(
    'node-unreachable',
    `No review was made, since --node ${host} failed. ${messageOf(reason)}`,
    {
      cause: error,
    },
  )
}

/** The node at `url`, on whatever chain it serves. Only its host is ever shown, since its path may hold a key. */
export async function connectNode(url: URL): Promise<ConnectedNode> {
  const { request } = createNode({ id: 0, name: url.host }, [url.href], rpcPolicy)
  const id = await request('eth_chainId')
    .then((reply) => parseReply(chainId, reply, 'Its chain id'))
    .catch((error: unknown) => Promise.reject(unusable(url.host, error)))
  const lost: unknown[] = []
  return {
    url,
    node: {
      chainId: id,
      request: (...args) =>
        request(...args).catch((error: unknown) => {
          if (isKind(error, 'node-unreachable', 'rate-limited')) lost.push(error)
          throw error
        }),
    },
    assertAnswered() {
      const [first] = lost.splice(0)
      if (first) throw unusable(url.host, first)
    },
  }
}
