import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { messageOf } from '../../core/errors'
import { asRecord, toJson } from '../../core/json'
import { chunks, uniqueBy } from '../../core/lists'
import { parseReply } from '../../core/replies'
import { address } from '../../core/schemas'
import type { Proposal } from '../../domain/proposals'
import { isListed } from '../../domain/sharing'
import type { Message } from '../../safe/messages'
import type { OwnerSignature } from '../../safe/signatures'
import type { SafeTransaction } from '../../safe/transactions'
import type { Backend, Listed, UnsignedPost } from '../backend'
import { fieldsOf } from '../fields'
import { hasStatus, isFound } from '../http'
import { originToPost } from '../origin'
import { readPage, readSomePages } from '../pages'
import { messageToPost } from '../posts'
import { readEach } from '../replies'
import { registerDevice, unregisterDevice } from './devices'
import { hashInId, readHistoryItems, summarySchema } from './history'
import {
  getApps,
  getChains,
  getCurrencies,
  getDelegates,
  getDetails,
  getSafeNotes,
  getSafeTxGas,
  getSignature,
} from './lookUps'
import { readBalances, readCallOf, readCollectibles, readListedTransaction, readMessageItem } from './replies'
import { type Gateway, orOlder } from './routes'

const historyRoutes = {
  all: '/v1/chains/{chainId}/safes/{safe_address}/transactions/history',
  incoming: '/v1/chains/{chainId}/safes/{address}/incoming-transfers/',
  multisig: '/v1/chains/{chainId}/safes/{address}/multisig-transactions/',
  module: '/v1/chains/{chainId}/safes/{address}/module-transactions/',
} as const

const detailsAtOnce = 4

// The SDK's routes name the Safe in two ways.
const pathOf = ({ safe }: { safe: string }): Record<string, string> => ({ address: safe, safe_address: safe })

export function gatewayBackend(gateway: Gateway): Backend {
  const fetchMessage = async (hash: Hex): Promise<Listed> =>
    readMessageItem(
      await gateway('/v1/chains/{chainId}/messages/{message_hash}', { path: { message_hash: hash } }),
    )

  const postTransaction = (
    { safe, hash, transaction, sender, origin }: UnsignedPost,
    signature?: Hex,
  ): Promise<unknown> =>
    gateway('/v1/chains/{chainId}/transactions/{safe_address}/propose', {
      method: 'POST',
      path: pathOf({ safe }),
      body: { ...JSON.parse(toJson(transaction)), safeTxHash: hash, sender, signature, origin },
    })

  async function shareTransaction(
    proposal: Proposal,
    transaction: SafeTransaction,
    { owner: sender, data: signature }: OwnerSignature,
  ): Promise<void> {
    const propose = (): Promise<unknown> =>
      postTransaction({ ...proposal, transaction, sender, origin: originToPost(proposal) }, signature)
    if (!isListed(proposal.sharing)) await propose()
    else
      await orOlder(
        gateway('/v1/chains/{chainId}/transactions/{safeTxHash}/confirmations', {
          method: 'POST',
          path: { safeTxHash: proposal.hash },
          body: { signature },
        }),
        propose,
      )
  }

  // A second post of a message or of its signature is refused, so the gateway is asked what it has.
  async function shareMessage(
    proposal: Proposal,
    message: Message,
    { owner, data: signature }: OwnerSignature,
  ): Promise<void> {
    const body = { message: messageToPost(message), signature, origin: originToPost(proposal) }
    const known = await fetchMessage(proposal.hash).catch((error) =>
      hasStatus(error, 404) ? undefined : Promise.reject(error),
    )
    if (!known)
      await gateway('/v1/chains/{chainId}/safes/{safe_address}/messages', {
        method: 'POST',
        path: pathOf(proposal),
        body,
      })
    else if (!known.signatures.some((each) => each.owner === owner))
      await gateway('/v1/chains/{chainId}/messages/{message_hash}/signatures', {
        method: 'POST',
        path: { message_hash: proposal.hash },
        body: { signature },
      })
  }

  return {
    kind: 'gateway',
    rawDetails: (safeTxHash) => getDetails(gateway, safeTxHash),
    fieldsOfEntry: async (id) => fieldsOf({ ...asRecord(await getDetails(gateway, id)), txInfo: null }),
    callOfEntry: (id) => getDetails(gateway, id).then(readCallOf),
    notesOn: ({ safe }) => getSafeNotes(gateway, safe),
    delegates: (safe) => getDelegates(gateway, safe),
    declarationOf: (call) => getSignature(gateway, call),
    estimateSafeTxGas: ({ safe }, call) => getSafeTxGas(gateway, safe, call),
    apps: () => getApps(gateway),
    currencies: () => getCurrencies(gateway),
    chains: () => getChains(gateway),
    registerDevice: (device, signHash) => registerDevice(gateway, device, signHash),
    unregisterDevice: (uuid, safe) => unregisterDevice(gateway, uuid, safe),

    async queue(safe, isKnown) {
      const { items, cut } = await readSomePages(async (cursor) =>
        readPage(
          await gateway('/v1/chains/{chainId}/safes/{safe_address}/transactions/queued', {
            path: pathOf(safe),
            query: { trusted: true, cursor },
          }),
          'cursor',
        ),
      )
      const summaries = uniqueBy(
        readEach(
          summarySchema,
          items.map((item) => asRecord(item).transaction),
        ),
        ({ id }) => id,
      )
      const wanted = summaries.filter(
        ({ id, executionInfo }) => !isKnown(hashInId(id) ?? id, executionInfo?.confirmationsSubmitted ?? 0),
      )
      const hashes = summaries.map(({ id }) => hashInId(id) ?? id)
      const listed: Listed[] = []
      for (const some of chunks(wanted, detailsAtOnce)) {
        const fetching = some.map(async ({ id }) => {
          const details = await gateway('/v1/chains/{chainId}/transactions/{transactionId}', {
            path: { transactionId: id },
          }).catch((error) => (hasStatus(error, 0, 429) ? Promise.reject(error) : undefined))
          return readListedTransaction(hashInId(id) ?? id.slice(0, 120), details)
        })
        try {
          listed.push(...(await Promise.all(fetching)))
        } catch (error) {
          // What was fetched is kept, so the next look goes on from here and a long queue gets through a rate limit.
          if (listed.length === 0) throw error
          return { listed, hashes, cut: messageOf(error) }
        }
      }
      return { listed, hashes, cut }
    },

    hasTransaction: (transactionId) =>
      isFound(gateway('/v1/chains/{chainId}/transactions/{transactionId}', { path: { transactionId } })),

    transaction: async (hash) => readListedTransaction(hash, await getDetails(gateway, hash)),

    async messages(safe) {
      const { items } = readPage(
        await gateway('/v1/chains/{chainId}/safes/{safe_address}/messages', { path: pathOf(safe) }),
        'cursor',
      )
      return items.filter((item) => asRecord(item).type !== 'DATE_LABEL').map(readMessageItem)
    },

    message: (_, hash) => fetchMessage(hash),

    share: (proposal, signature) =>
      proposal.payload.kind === 'transaction'
        ? shareTransaction(proposal, proposal.payload.transaction, signature)
        : shareMessage(proposal, proposal.payload.message, signature),

    shareUnsigned: async (post) => void (await postTransaction(post)),

    async history(safe, { filter, cursor, showSpam }) {
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
      const queries = {
        all: { trusted: !showSpam, imitation: true, timezone: timeZone },
        incoming: { trusted: !showSpam },
        multisig: { executed: true },
        module: {},
      }
      const page = readPage(
        await gateway(historyRoutes[filter], { path: pathOf(safe), query: { ...queries[filter], cursor } }),
        'cursor',
      )
      return { items: readHistoryItems(page.items, cursor), cursor: page.cursor }
    },

    async balances(safe, { currency, showSpam }) {
      return readBalances(
        await gateway('/v1/chains/{chainId}/safes/{address}/balances/{currency}', {
          path: { ...pathOf(safe), currency },
          query: { trusted: !showSpam, exclude_spam: !showSpam },
        }),
      )
    },

    async collectibles(safe, { cursor, showSpam }) {
      const request = { path: pathOf(safe), query: { exclude_spam: !showSpam, cursor } }
      const reply = await orOlder(
        gateway('/v2/chains/{chainId}/safes/{address}/collectibles', request),
        async () => ({
          results: await gateway('/v1/chains/{chainId}/safes/{address}/collectibles', request),
        }),
      )
      const page = readPage(reply, 'cursor')
      return { items: readCollectibles(page.items), cursor: page.cursor }
    },

    async addDelegate(delegate, signature) {
      await gateway('/v2/chains/{chainId}/delegates', { method: 'POST', body: { ...delegate, signature } })
    },

    async removeDelegate({ delegate, delegator, safe }, signature) {
      await gateway('/v2/chains/{chainId}/delegates/{delegate}', {
        method: 'DELETE',
        path: { delegate },
        body: { delegator, safe: safe ?? null, signature },
      })
    },

    async safesOf(owner) {
      return parseReply(
        z.object({ safes: z.array(address) }),
        await gateway('/v1/chains/{chainId}/owners/{address}/safes', { path: { address: owner } }),
        "The gateway's reply",
      ).safes
    },
  }
}
