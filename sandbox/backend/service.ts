import { type Address, zeroAddress } from 'viem'
import type { Answer } from '../http'
import { type Activity, type Incoming, isOwn, type Outgoing } from './indexer'
import { type Ledger, type Multisig, packed, type Refusal, type Stored, type StoredMessage } from './ledger'
import { delegateRemoval, newDelegate, newMessage, readBody, serviceProposal, signed } from './requests'
import { empty, type Handler, startBackend } from './server'

const iso = (time: number): string => new Date(time).toISOString()

type Page<T> = { count: number; next: string | null; previous: null; results: T[] }

function page<T>(items: T[], url: URL): Page<T> {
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

const confirmationsOf = ({ confirmations = [] }: Partial<Pick<Stored, 'confirmations'>>) =>
  confirmations.map(({ owner, signature, at }) => ({
    owner,
    signature,
    submissionDate: iso(at),
    signatureType: signature.endsWith('01') ? 'APPROVED_HASH' : 'EOA',
  }))

const isTransfer = (activity: Activity): activity is Incoming | Outgoing =>
  activity.kind === 'incoming' || activity.kind === 'outgoing'

/** Forged and empty transfers are listed like any other. Only `tokenInfo.trusted` tells of the token. */
function transferOf(safe: Address, transfer: Incoming | Outgoing) {
  const { id, value, tokenId, token, txHash, at } = transfer
  const standard = tokenId === undefined ? 'ERC20' : 'ERC721'
  return {
    type: `${token ? standard : 'ETHER'}_TRANSFER`,
    transferId: id,
    from: transfer.kind === 'incoming' ? transfer.from : safe,
    to: transfer.kind === 'incoming' ? safe : transfer.to,
    value: value ?? null,
    tokenId: tokenId ?? null,
    tokenAddress: token?.address ?? null,
    tokenInfo: token ? { type: standard, ...token, logoUri: '' } : null,
    transactionHash: txHash,
    executionDate: iso(at),
  }
}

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
  async function transactionOf(safe: Address, item: Multisig) {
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
      trusted: !item.isUntrusted,
      signatures: null,
      confirmationsRequired: (await ledger.stateOf(safe)).threshold,
      proposer: item.proposer ?? null,
      proposedByDelegate: item.delegate ?? null,
      confirmations: confirmationsOf(item),
    }
  }

  async function messageOf(stored: StoredMessage) {
    const isConfirmed = stored.confirmations.length >= (await ledger.stateOf(stored.safe)).threshold
    return {
      created: iso(stored.at),
      modified: iso(stored.at),
      safe: stored.safe,
      messageHash: stored.hash,
      message: stored.message,
      proposedBy: stored.proposer,
      safeAppId: null,
      origin: stored.origin ?? '{}',
      confirmations: confirmationsOf(stored),
      preparedSignature: isConfirmed ? packed(stored) : null,
    }
  }

  async function entryOf(safe: Address, activity: Activity, together: Activity[]) {
    const transfers = together.filter(isTransfer).map((transfer) => transferOf(safe, transfer))
    if (activity.kind === 'execution')
      return {
        ...(await transactionOf(safe, {
          ...activity,
          ...ledger.transactions.get(activity.hash),
          at: activity.at,
        })),
        txType: 'MULTISIG_TRANSACTION',
        transfers,
      }
    if (isTransfer(activity)) return { txType: 'ETHEREUM_TRANSACTION', txHash: activity.txHash, transfers }
    if (activity.kind === 'creation') throw new Error('The service lists no creation.')
    return {
      txType: 'MODULE_TRANSACTION',
      module: activity.module,
      moduleTransactionId: activity.id,
      ...activity.call,
      data: activity.call.data === '0x' ? null : activity.call.data,
      isSuccessful: activity.succeeded,
      transactionHash: activity.txHash,
      executionDate: iso(activity.at),
      transfers,
    }
  }

  const listing =
    (...kinds: Activity['kind'][]): Handler =>
    async ({ params, url }) => {
      const safe = params.address('address')
      const all = await ledger.activityOf(safe)
      // Only the list of all transactions has transfers: under the Safe's own transaction, or else under the chain's.
      const transfersOf = ({ txHash }: Activity): Activity[] =>
        kinds.includes('incoming') ? all.filter((each) => each.txHash === txHash && isTransfer(each)) : []
      const isEntry = (activity: Activity): boolean =>
        isOwn(activity) ||
        (transfersOf(activity)[0] === activity &&
          !all.some((each) => isOwn(each) && each.txHash === activity.txHash))
      const listed = all.filter((activity) => kinds.includes(activity.kind) && isEntry(activity))
      return page(
        await Promise.all(listed.map((activity) => entryOf(safe, activity, transfersOf(activity)))),
        url,
      )
    }

  const routes: Record<string, Handler> = {
    'GET /api/v1/about/ethereum-rpc/': () => ({ chain_id: ledger.chain.id, syncing: false }),
    async 'GET /api/v1/safes/{address}/'({ params }) {
      const address = params.address('address')
      const state = await ledger.stateOf(address)
      return { address, ...state, nonce: String(state.nonce), modules: [], guard: zeroAddress }
    },
    'GET /api/v1/owners/{address}/safes/': async ({ params }) => ({
      safes: await ledger.safesOf(params.address('address')),
    }),
    'GET /api/v2/delegates/': ({ query, url }) =>
      page(
        ledger.delegates.list(query).map((each) => ({ expiryDate: null, ...each })),
        url,
      ),
    'POST /api/v2/delegates/': ({ body }) =>
      ledger.delegates.add(readBody(newDelegate, body)).then(() => empty(201)),
    'DELETE /api/v2/delegates/{address}/': ({ params, body }) =>
      ledger.delegates
        .remove(params.address('address'), readBody(delegateRemoval, body))
        .then(() => empty(204)),
    'GET /api/v2/safes/{address}/all-transactions/': listing('execution', 'incoming', 'outgoing', 'module'),
    'GET /api/v1/safes/{address}/module-transactions/': listing('module'),
    async 'GET /api/v1/safes/{address}/incoming-transfers/'({ params, url }) {
      const safe = params.address('address')
      const incoming = (await ledger.activityOf(safe)).filter((activity) => activity.kind === 'incoming')
      return page(
        incoming.map((activity) => transferOf(safe, activity)),
        url,
      )
    },
    async 'GET /api/v2/safes/{address}/multisig-transactions/'(asked) {
      const safe = asked.params.address('address')
      if (asked.query.get('executed') === 'true') return listing('execution')(asked)
      return page(
        await Promise.all((await ledger.queueOf(safe)).map((stored) => transactionOf(safe, stored))),
        asked.url,
      )
    },
    async 'GET /api/v2/multisig-transactions/{hash}/'({ params }) {
      const hash = params.text('hash')
      const stored = ledger.find(ledger.transactions, hash)
      const executions = (await ledger.activityOf(stored.safe)).filter((each) => each.kind === 'execution')
      return transactionOf(stored.safe, { ...stored, ...executions.find((each) => each.hash === hash) })
    },
    async 'POST /api/v2/safes/{address}/multisig-transactions/'({ params, body }) {
      const proposal = readBody(serviceProposal, body)
      await ledger.propose(params.address('address'), proposal, proposal.contractTransactionHash, false)
      return empty(201)
    },
    async 'POST /api/v1/multisig-transactions/{hash}/confirmations/'({ params, body }) {
      const { signature } = readBody(signed, body)
      await ledger.confirmTransaction(params.text('hash'), signature, false)
      return { signature }
    },
    'GET /api/v1/safes/{address}/messages/': async ({ params, url }) =>
      page(await Promise.all(ledger.messagesOf(params.address('address')).map(messageOf)), url),
    'GET /api/v1/messages/{hash}/': ({ params }) =>
      messageOf(ledger.find(ledger.messages, params.text('hash'))),
    'POST /api/v1/safes/{address}/messages/': ({ params, body }) =>
      ledger.createMessage(params.address('address'), readBody(newMessage, body)).then(() => empty(201)),
    'POST /api/v1/messages/{hash}/signatures/': ({ params, body }) =>
      ledger.confirmMessage(params.text('hash'), readBody(signed, body).signature).then(() => empty(201)),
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
