import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { toJson } from '../../core/json'
import { parseReply } from '../../core/replies'
import { address, chainId } from '../../core/schemas'
import { isListed } from '../../domain/sharing'
import type { Backend, Listed, UnsignedPost } from '../backend'
import { findDelegates } from '../delegates'
import { type Http, hasStatus, isFound } from '../http'
import { originToPost } from '../origin'
import { readPage, readPages, readSomePages } from '../pages'
import { messageToPost } from '../posts'
import { readActivity, readMessage, readTransaction, readTransfers } from './replies'

const historyPaths = {
  all: ['v2', 'all-transactions'],
  incoming: ['v1', 'incoming-transfers'],
  multisig: ['v2', 'multisig-transactions'],
  module: ['v1', 'module-transactions'],
} as const

/** Safe's Transaction Service, its documented route for third parties. */
export function serviceBackend(http: Http): Backend {
  const post = async (path: string, body: unknown): Promise<void> =>
    void (await http(path, { method: 'POST', body }))
  const fetchMessage = async (hash: Hex): Promise<Listed> => readMessage(await http(`/v1/messages/${hash}/`))
  const postTransaction = (
    { safe, hash, transaction, sender, origin }: UnsignedPost,
    signature?: Hex,
  ): Promise<void> =>
    post(`/v2/safes/${safe}/multisig-transactions/`, {
      ...JSON.parse(toJson(transaction)),
      contractTransactionHash: hash,
      sender,
      signature,
      origin,
    })

  return {
    kind: 'service',

    // Unlike the other routes, this one answers in snake case.
    chainId: async () =>
      parseReply(
        z.object({ chain_id: chainId }),
        await http('/v1/about/ethereum-rpc/'),
        "The service's reply",
      ).chain_id,

    async queue({ safe, state }) {
      const query = { executed: false, trusted: true, nonce__gte: state.nonce.toString(), limit: 100 }
      const { items, cut } = await readSomePages(async (offset) =>
        readPage(
          await http(`/v2/safes/${safe}/multisig-transactions/`, { query: { ...query, offset } }),
          'offset',
        ),
      )
      const listed = items.map(readTransaction)
      return { listed, hashes: listed.map(({ claimedHash }) => claimedHash), cut }
    },

    hasTransaction: (hash) => isFound(http(`/v2/multisig-transactions/${hash}/`)),

    transaction: async (hash) => readTransaction(await http(`/v2/multisig-transactions/${hash}/`)),

    messages: async ({ safe }) =>
      readPage(await http(`/v1/safes/${safe}/messages/`), 'offset').items.map(readMessage),

    message: (_, hash) => fetchMessage(hash),

    async share(proposal, { owner, data: signature }) {
      const { payload, safe, hash } = proposal
      const origin = originToPost(proposal)
      if (payload.kind === 'transaction') {
        const { transaction } = payload
        const propose = (): Promise<void> =>
          postTransaction({ safe, hash, transaction, sender: owner, origin }, signature)
        return isListed(proposal.sharing)
          ? post(`/v1/multisig-transactions/${hash}/confirmations/`, { signature }).catch((error) =>
              hasStatus(error, 404) ? propose() : Promise.reject(error),
            )
          : propose()
      }
      const message = messageToPost(payload.message)
      const known = await fetchMessage(hash).catch((error) =>
        hasStatus(error, 404) ? undefined : Promise.reject(error),
      )
      if (!known) await post(`/v1/safes/${safe}/messages/`, { message, signature, origin })
      else if (!known.signatures.some((each) => each.owner === owner))
        await post(`/v1/messages/${hash}/signatures/`, { signature })
    },

    shareUnsigned: (unsigned) => postTransaction(unsigned),

    async history({ safe }, { filter, cursor }) {
      const [version, name] = historyPaths[filter]
      const page = readPage(
        await http(`/${version}/safes/${safe}/${name}/`, {
          query: { executed: filter === 'multisig' || undefined, limit: 100, offset: cursor },
        }),
        'offset',
      )
      return {
        items:
          filter === 'incoming' ? readTransfers(page.items, safe) : readActivity(page.items, safe, cursor),
        cursor: page.cursor,
      }
    },

    delegates: (safe) =>
      findDelegates(safe, (filter) =>
        readPages(async (offset) =>
          readPage(await http('/v2/delegates/', { query: { ...filter, offset } }), 'offset'),
        ),
      ),

    addDelegate: (delegate, signature) => post('/v2/delegates/', { ...delegate, signature }),

    async removeDelegate({ delegate, delegator, safe }, signature) {
      await http(`/v2/delegates/${delegate}/`, { method: 'DELETE', body: { delegator, safe, signature } })
    },

    safesOf: async (owner) =>
      parseReply(
        z.object({ safes: z.array(address) }),
        await http(`/v1/owners/${owner}/safes/`),
        "The service's reply",
      ).safes,
  }
}
