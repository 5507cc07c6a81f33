import { type Address, zeroAddress } from 'viem'
import type { Answer } from '../http'
import { type Ledger, packed, type Refusal, type Stored } from './ledger'
import { empty, type Handler, startBackend } from './server'

const iso = (time: number) => new Date(time).toISOString()

function page(items: unknown[], url: URL) {
  const [offset, limit] = [
    Number(url.searchParams.get('offset')),
    Number(url.searchParams.get('limit') ?? 100),
  ]
  return {
    count: items.length,
    next:
      offset + limit < items.length
        ? `http://service.invalid${url.pathname}?limit=${limit}&offset=${offset + limit}`
        : null,
    previous: null,
    results: items.slice(offset, offset + limit),
  }
}

const confirmationsOf = ({ confirmations = [] }: Partial<Stored>) =>
  confirmations.map(({ owner, signature, at }) => ({
    owner,
    signature,
    submissionDate: iso(at),
    signatureType: 'EOA',
  }))

const transferOf = (safe: Address, { id, from, value, tokenId, token, txHash, at }: any) => ({
  type: token ? (tokenId === undefined ? 'ERC20_TRANSFER' : 'ERC721_TRANSFER') : 'ETHER_TRANSFER',
  transferId: id,
  from,
  to: safe,
  value: value ?? null,
  tokenId: tokenId ?? null,
  tokenAddress: token?.address ?? null,
  tokenInfo: token ?? null,
  transactionHash: txHash,
  executionDate: iso(at),
})

/** A new transaction is refused with 422, and any other write with 400, both as a list under a field's name. */
function refuse({ status, message }: Refusal, route: string): Answer {
  if (status === 404) return { json: { detail: 'No object matches the given query.' } }
  if (route.endsWith('/multisig-transactions/')) return { status: 422, json: { nonFieldErrors: [message] } }
  return {
    status: 400,
    json: { [route.endsWith('/confirmations/') ? 'signature' : 'nonFieldErrors']: [message] },
  }
}

/** Safe's Transaction Service, on the same store as the gateway. `quota` is the account's, so others may have used it. */
export async function startService(ledger: Ledger) {
  async function transactionOf(safe: Address, item: any) {
    const { fields, hash, at, txHash = null, succeeded = null, origin = '{}' } = item
    return {
      ...fields,
      safe,
      data: fields.data === '0x' ? null : fields.data,
      safeTxHash: hash,
      submissionDate: iso(at),
      modified: iso(at),
      executionDate: txHash && iso(at),
      transactionHash: txHash,
      isExecuted: Boolean(txHash),
      isSuccessful: succeeded,
      origin,
      trusted: true,
      signatures: null,
      confirmationsRequired: (await ledger.stateOf(safe)).threshold,
      confirmations: confirmationsOf(item),
    }
  }

  async function messageOf(stored: Stored) {
    const isConfirmed = stored.confirmations.length >= (await ledger.stateOf(stored.safe)).threshold
    return {
      created: iso(stored.at),
      modified: iso(stored.at),
      safe: stored.safe,
      messageHash: stored.hash,
      message: stored.message,
      proposedBy: stored.confirmations[0].owner,
      safeAppId: null,
      confirmations: confirmationsOf(stored),
      preparedSignature: isConfirmed ? packed(stored) : null,
    }
  }

  async function entryOf(safe: Address, activity: any) {
    if (activity.kind === 'execution')
      return {
        ...(await transactionOf(safe, {
          ...activity,
          ...ledger.transactions.get(activity.hash),
          at: activity.at,
        })),
        txType: 'MULTISIG_TRANSACTION',
        transfers: [],
      }
    if (activity.kind === 'incoming')
      return {
        txType: 'ETHEREUM_TRANSACTION',
        txHash: activity.txHash,
        transfers: [transferOf(safe, activity)],
      }
    return {
      txType: 'MODULE_TRANSACTION',
      module: activity.module,
      moduleTransactionId: activity.id,
      to: activity.module,
      value: '0',
      data: null,
      operation: 0,
      isSuccessful: true,
      transactionHash: activity.txHash,
      executionDate: iso(activity.at),
      transfers: [],
    }
  }

  const activityOf = async (safe: Address, ...kinds: string[]) =>
    (await ledger.activityOf(safe)).filter(({ kind }) => kinds.includes(kind))
  const listing =
    (...kinds: string[]): Handler =>
    async ({ params: { address }, url }) =>
      page(
        await Promise.all(
          (await activityOf(address, ...kinds)).map((activity) => entryOf(address, activity)),
        ),
        url,
      )

  const routes: Record<string, Handler> = {
    'GET /api/v1/safes/{address}/': async ({ params: { address } }) => {
      const state = await ledger.stateOf(address)
      return { address, ...state, nonce: String(state.nonce), modules: [], guard: zeroAddress }
    },
    'GET /api/v1/owners/{address}/safes/': async ({ params }) => ({
      safes: await ledger.safesOf(params.address),
    }),
    'GET /api/v2/safes/{address}/all-transactions/': listing('execution', 'incoming', 'module'),
    'GET /api/v1/safes/{address}/module-transactions/': listing('module'),
    'GET /api/v1/safes/{address}/incoming-transfers/': async ({ params: { address }, url }) =>
      page(
        (await activityOf(address, 'incoming')).map((activity) => transferOf(address, activity)),
        url,
      ),
    async 'GET /api/v2/safes/{address}/multisig-transactions/'(asked) {
      const { address } = asked.params
      if (asked.query.get('executed') === 'true') return listing('execution')(asked)
      return page(
        await Promise.all((await ledger.queueOf(address)).map((stored) => transactionOf(address, stored))),
        asked.url,
      )
    },
    async 'GET /api/v2/multisig-transactions/{hash}/'({ params: { hash } }) {
      const stored = ledger.find(ledger.transactions, hash)
      return transactionOf(stored.safe, {
        ...stored,
        ...(await ledger.activityOf(stored.safe)).find((activity) => activity.hash === hash),
      })
    },
    'POST /api/v2/safes/{address}/multisig-transactions/': ({ params, body }) =>
      ledger.propose(params.address, body, body.contractTransactionHash, false).then(() => empty(201)),
    'POST /api/v1/multisig-transactions/{hash}/confirmations/': ({ params, body }) =>
      ledger.confirmTransaction(params.hash, body.signature, false).then(() => body),
    'GET /api/v1/safes/{address}/messages/': async ({ params, url }) =>
      page(await Promise.all(ledger.messagesOf(params.address).map(messageOf)), url),
    'GET /api/v1/messages/{hash}/': ({ params }) => messageOf(ledger.find(ledger.messages, params.hash)),
    'POST /api/v1/safes/{address}/messages/': ({ params, body }) =>
      ledger.createMessage(params.address, body).then(() => empty(201)),
    'POST /api/v1/messages/{hash}/signatures/': ({ params, body }) =>
      ledger.confirmMessage(params.hash, body.signature).then(() => empty(201)),
  }
  const quota = { limit: 5000, remaining: 5000, secondsLeft: 30 * 86_400 }
  async function meter(next: () => Promise<Answer>): Promise<Answer> {
    const isUsedUp = quota.remaining === 0
    if (!isUsedUp) quota.remaining--
    const headers = {
      'x-ratelimit-limit': String(quota.limit),
      'x-ratelimit-remaining': String(quota.remaining),
      'x-ratelimit-reset': String(quota.secondsLeft),
    }
    return {
      ...(isUsedUp ? { status: 429, json: { error_msg: 'Monthly quota exceeded' } } : await next()),
      headers,
    }
  }
  return Object.assign(await startBackend(routes, refuse, meter), { quota })
}
