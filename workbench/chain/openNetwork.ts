import * as z from 'zod/mini'
import { builtInChains, type Chain } from '../../lib/core/chains'
import { rpcPolicy } from '../../lib/core/constants'
import { isKind, messageOf } from '../../lib/core/errors'
import { parseReply } from '../../lib/core/replies'
import { chainId, orElse } from '../../lib/core/schemas'
import { ask } from '../../lib/node/chain'
import { createEndpoint } from '../../lib/node/endpoint'
import { createNode, type Node } from '../../lib/node/node'
import { startAnvil } from './anvil'
import type { ChainOptions } from './chainOptions'

export type Network = { chain: Chain; url: string; node: Node; close(): void }

const localId = 31_337

const metadataSchema = z.object({ forkedNetwork: orElse(z.object({ chainId }), undefined) })

const chainIdAt = (url: string): Promise<number> =>
  createEndpoint(url, rpcPolicy.timeout)
    .request('eth_chainId')
    .then((reply) => parseReply(chainId, reply, 'Its chain id'))

/** An id of its own keeps a fork apart from its chain, and makes every hash on it worthless there. */
function idForCopyOf(id: number): number {
  const own = Number(`7357${id}`)
  return Number.isSafeInteger(own) ? own : localId
}

async function copiedBy(node: Node, url: string): Promise<number | undefined> {
  const { forkedNetwork } = await ask(node, metadataSchema, 'hardhat_metadata').catch((cause: unknown) => {
    if (!isKind(cause, 'node-refused', 'bad-reply')) throw cause
    throw new Error(
      `The node at ${new URL(url).host} is neither anvil nor Hardhat, so nothing was sent to it. To rehearse on a real chain, fork it. ${messageOf(cause)}`,
      { cause },
    )
  })
  // anvil gives a fork's own id for the chain that it copies too, so only the form of that id can tell.
  return (
    forkedNetwork &&
    Number(/^7357([1-9]\d*)$/.exec(String(forkedNetwork.chainId))?.[1] ?? forkedNetwork.chainId)
  )
}

function rehearsalChain(id: number, url: string, copies: number | undefined): Chain {
  const copied = builtInChains.find((chain) => chain.id === copies)
  return {
    id,
    name: copies ? `Fork of ${copied?.name ?? `chain ${copies}`}` : 'Local chain',
    shortName: 'local',
    currency: copied?.currency ?? { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: [url],
    enabled: true,
    backend: 'none',
    rehearsal: { copies },
  }
}

/** The developer's node, or an anvil of Shards' own, as a rehearsal network. */
export async function openNetwork({ node: given, fork, port }: ChainOptions): Promise<Network> {
  const forked = fork ? await chainIdAt(fork) : undefined
  const { url, close } = given
    ? { url: given, close: (): void => {} }
    : await startAnvil(forked ? idForCopyOf(forked) : localId, fork ? ['--fork-url', fork] : [], port)
  try {
    const id = await chainIdAt(url)
    const node = createNode({ id, name: 'the rehearsal' }, [url])
    const copies = forked ?? (await copiedBy(node, url))
    return { chain: rehearsalChain(id, url, copies), url, node, close }
  } catch (error) {
    close()
    throw error
  }
}
