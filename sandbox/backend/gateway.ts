import {
  type Address,
  formatUnits,
  getAddress,
  keccak256,
  recoverMessageAddress,
  stringToHex,
  zeroAddress,
} from 'viem'
import { currentVersions, published } from '../artifacts'
import { address } from '../schemas'
import { chainShape, decodeWith, gatewayShapes, party } from './gatewayShapes'
import type { Balances, ConflictType, Estimation, ListItem, Page, Summary } from './gatewayTypes'
import { type Activity, isOwn } from './indexer'
import { type Ledger, Refusal } from './ledger'
import {
  callData,
  delegateRemoval,
  device,
  estimation,
  gatewayProposal,
  newDelegate,
  newMessage,
  readBody,
  signed,
  signedDevice,
} from './requests'
import { empty, type Handler, startBackend } from './server'

const pageSize = 20
const rates: Record<string, bigint> = { USD: 1n, EUR: 2n }

/** What the chain cannot tell, which the caller fills in. */
type Extras = {
  apps: { name: string; url: string; tags?: string[]; allow?: string[]; chainIds?: string[] }[]
  devices: Map<string, Address[]>
}

/** Like the real one's, its `next` links name a host of their own, which a client must not follow. */
function page<T>(items: T[], url: URL): Page<T> {
  const offset = Number(new URLSearchParams(url.searchParams.get('cursor') ?? '').get('offset'))
  const next = `http://gateway.invalid${url.pathname}?cursor=${encodeURIComponent(`limit=${pageSize}&offset=${offset + pageSize}`)}`
  return {
    count: items.length,
    next: offset + pageSize < items.length ? next : null,
    previous: null,
    results: items.slice(offset, offset + pageSize),
  }
}

const mostTransfers = 100

/**
 * It hides empty and untrusted ERC-20 transfers. Its whole history also drops all that a transaction of the Safe's own moved, in
 * or out, and keeps only so many transfers of anyone else's.
 */
function isShown(activity: Activity, all: Activity[], onlyTrusted: boolean, isWhole: boolean): boolean {
  if (activity.kind !== 'incoming' && activity.kind !== 'outgoing') return true
  const together = all.filter(({ txHash }) => txHash === activity.txHash)
  if (isWhole && (together.some(isOwn) || together.indexOf(activity) >= mostTransfers)) return false
  const { token, value } = activity
  return !token || value === undefined || (value > 0n && (token.trusted || !onlyTrusted))
}

/** Safe's client gateway, answering from the sandbox chain. Its routes are named as in its OpenAPI document. */
export async function startGateway(ledger: Ledger) {
  const { chain } = ledger
  const extras: Extras = { apps: [], devices: new Map() }
  const { summaryOf, activitySummary, detailsOf, messageOf } = gatewayShapes(ledger, extras.apps)
  const item = (transaction: Summary, conflictType: ConflictType = 'None'): ListItem => ({
    type: 'TRANSACTION',
    transaction,
    conflictType,
  })

  const listing =
    (kind?: Activity['kind']): Handler =>
    async ({ params, url }): Promise<Page<ListItem>> => {
      const safe = params.address('safeAddress')
      const all = await ledger.activityOf(safe)
      const onlyTrusted = url.searchParams.get('trusted') !== 'false'
      const { results, ...rest } = page(
        all.filter(
          (activity) => (!kind || activity.kind === kind) && isShown(activity, all, onlyTrusted, !kind),
        ),
        url,
      )
      const items = await Promise.all(
        results.map(async (activity) => item(await activitySummary(safe, activity))),
      )
      const [newest] = results
      return {
        ...rest,
        results: kind || !newest ? items : [{ type: 'DATE_LABEL', timestamp: newest.at }, ...items],
      }
    }

  const collectibles = async (safe: Address) =>
    (await ledger.holdingsOf(safe)).nfts.map(({ token, tokenId }) => ({
      address: token.address,
      tokenName: token.name,
      tokenSymbol: token.symbol,
      logoUri: '',
      id: tokenId,
      uri: null,
      name: null,
      metadata: {},
    }))
  const delegates: Handler = ({ query, url }) =>
    page(
      ledger.delegates.list(query).map(({ expiryDate: _, ...shown }) => shown),
      url,
    )
  const unregister: Handler = ({ params }) => {
    const id = params.find('uuid') ?? params.text('deviceUuid')
    const safes = extras.devices.get(id) ?? []
    extras.devices.set(
      id,
      params.find('safeAddress') ? safes.filter((safe) => safe !== params.address('safeAddress')) : [],
    )
    return empty(204)
  }

  const routes: Record<string, Handler> = {
    'GET /v1/chains': ({ url }) => page([chainShape(chain.id)], url),
    'GET /v1/chains/{chainId}': () => chainShape(chain.id),
    'GET /v1/balances/supported-fiat-codes': () => Object.keys(rates),
    'GET /v1/chains/{chainId}/about/master-copies': () =>
      currentVersions.map((version) => ({ address: published(version, 'Safe').address, version })),
    'GET /v1/chains/{chainId}/owners/{ownerAddress}/safes': async ({ params }) => ({
      safes: await ledger.safesOf(params.address('ownerAddress')),
    }),
    'GET /v1/chains/{chainId}/delegates': delegates,
    'GET /v2/chains/{chainId}/delegates': delegates,
    'POST /v2/chains/{chainId}/delegates': ({ body }) =>
      ledger.delegates.add(readBody(newDelegate, body)).then(() => empty(200)),
    'DELETE /v2/chains/{chainId}/delegates/{delegateAddress}': ({ params, body }) =>
      ledger.delegates
        .remove(params.address('delegateAddress'), readBody(delegateRemoval, body))
        .then(() => empty(200)),
    'GET /v1/chains/{chainId}/safe-apps': () =>
      extras.apps.map(({ name, url, tags = [], allow, chainIds = [String(chain.id)] }, id) => ({
        id,
        name,
        url,
        tags,
        chainIds,
        description: `${name}, in the sandbox.`,
        accessControl: allow
          ? { type: 'DOMAIN_ALLOWLIST', value: allow }
          : { type: 'NO_RESTRICTIONS', value: null },
        features: [],
        socialProfiles: [],
        featured: false,
      })),

    async 'GET /v1/chains/{chainId}/safes/{safeAddress}'({ params }) {
      const safeAddress = params.address('safeAddress')
      const { owners, ...state } = await ledger.stateOf(safeAddress)
      const singleton = getAddress(
        `0x${(await chain.client.getStorageAt({ address: safeAddress, slot: '0x0' }))?.slice(26)}`,
      )
      return {
        ...state,
        address: party(safeAddress),
        chainId: String(chain.id),
        owners: owners.map(party),
        implementation: party(singleton),
        implementationVersionState: state.version < '1.4.1' ? 'OUTDATED' : 'UP_TO_DATE',
      }
    },

    // An ether costs 2,000 dollars here and every token one, and a dollar is two euros.
    async 'GET /v1/chains/{chainId}/safes/{safeAddress}/balances/{fiatCode}'({ params }): Promise<Balances> {
      const rate = rates[params.text('fiatCode').toUpperCase()]
      if (!rate) throw new Refusal(404, 'Unsupported currency')
      const { coin, tokens } = await ledger.holdingsOf(params.address('safeAddress'))
      const items = [
        {
          token: { address: zeroAddress, name: 'Ether', symbol: 'ETH', decimals: 18 },
          balance: coin,
        },
        ...tokens,
      ].map(({ token, balance }, index): Balances['items'][number] => {
        const isCoin = index === 0
        const price = rate * (isCoin ? 2000n : 1n)
        return {
          tokenInfo: {
            type: isCoin ? 'NATIVE_TOKEN' : 'ERC20',
            logoUri: '',
            address: token.address,
            name: token.name,
            symbol: token.symbol,
            decimals: token.decimals,
          },
          balance: String(balance),
          fiatConversion: String(price),
          fiatBalance: formatUnits(balance * price, token.decimals),
        }
      })
      return {
        fiatTotal: String(items.reduce((sum, { fiatBalance }) => sum + Number(fiatBalance), 0)),
        items,
      }
    },
    'GET /v2/chains/{chainId}/safes/{safeAddress}/collectibles': async ({ params, url }) =>
      page(await collectibles(params.address('safeAddress')), url),
    'GET /v1/chains/{chainId}/safes/{safeAddress}/collectibles': ({ params }) =>
      collectibles(params.address('safeAddress')),

    'GET /v1/chains/{chainId}/safes/{safeAddress}/transactions/history': listing(),
    'GET /v1/chains/{chainId}/safes/{safeAddress}/incoming-transfers': listing('incoming'),
    'GET /v1/chains/{chainId}/safes/{safeAddress}/multisig-transactions': listing('execution'),
    'GET /v1/chains/{chainId}/safes/{safeAddress}/module-transactions': listing('module'),

    async 'GET /v1/chains/{chainId}/safes/{safeAddress}/transactions/queued'({ params, url }) {
      const safeAddress = params.address('safeAddress')
      const [queue, state] = await Promise.all([ledger.queueOf(safeAddress), ledger.stateOf(safeAddress)])
      if (queue.some(({ confirmations }) => confirmations.some(({ owner }) => !state.owners.includes(owner))))
        throw new Refusal(502, 'Invalid signature')
      const items: ListItem[] = []
      for (const [index, stored] of queue.entries()) {
        const nonce = Number(stored.fields.nonce)
        const [follows, leads] = [-1, 1].map(
          (step) => queue[index + step]?.fields.nonce === stored.fields.nonce,
        )
        const label = nonce === state.nonce ? 'Next' : 'Queued'
        if (!items.some((each) => each.type === 'LABEL' && each.label === label))
          items.push({ type: 'LABEL', label })
        if (leads && !follows) items.push({ type: 'CONFLICT_HEADER', nonce })
        items.push(item(await summaryOf(safeAddress, stored), leads ? 'HasNext' : follows ? 'End' : 'None'))
      }
      return page(items, url)
    },

    async 'GET /v1/chains/{chainId}/transactions/{id}'({ params }) {
      const id = params.text('id')
      const key = id.slice(id.lastIndexOf('_') + 1)
      const stored = ledger.transactions.get(key)
      const safe = stored?.safe ?? address.safeParse(id.split('_')[1]).data
      const activities = safe ? await ledger.activityOf(safe) : []
      const activity = activities.find(
        (each) => each.id === key || (each.kind === 'execution' && each.hash === key),
      )
      const found = activity ? { ...activity, ...stored } : stored
      if (!safe || !found) throw new Refusal(404, 'Not Found')
      return detailsOf(safe, found)
    },
    async 'POST /v1/chains/{chainId}/transactions/{safeAddress}/propose'({ params, body }) {
      const safe = params.address('safeAddress')
      const proposal = readBody(gatewayProposal, body)
      return detailsOf(safe, await ledger.propose(safe, proposal, proposal.safeTxHash, true))
    },
    async 'POST /v1/chains/{chainId}/transactions/{safeTxHash}/confirmations'({ params, body }) {
      const { signature } = readBody(signed, body)
      const stored = await ledger.confirmTransaction(params.text('safeTxHash'), signature, true)
      return summaryOf(stored.safe, stored)
    },
    async 'POST /v2/chains/{chainId}/safes/{address}/multisig-transactions/estimations'({
      params,
      body,
    }): Promise<Estimation> {
      const safe = params.address('address')
      const { to, value, data, operation } = readBody(estimation, body)
      const [{ nonce }, queue] = await Promise.all([ledger.stateOf(safe), ledger.queueOf(safe)])
      const safeTxGas =
        operation === 0
          ? await chain.client.estimateGas({
              account: safe,
              to,
              data: data ?? undefined,
              value: BigInt(value),
            })
          : 400_000n
      return {
        currentNonce: nonce,
        recommendedNonce: queue.length > 0 ? Number(queue.at(-1)?.fields.nonce) + 1 : nonce,
        safeTxGas: String(safeTxGas),
      }
    },
    'POST /v1/chains/{chainId}/data-decoder'({ body }) {
      const decoded = decodeWith(
        Object.values(chain.contracts).flatMap(({ abi }) => abi),
        readBody(callData, body).data,
      )
      if (!decoded) throw new Refusal(404, 'Not Found')
      return decoded
    },

    'GET /v1/chains/{chainId}/safes/{safeAddress}/messages': async ({ params, url }) =>
      page(
        await Promise.all(
          ledger
            .messagesOf(params.address('safeAddress'))
            .map(async (stored) => ({ ...(await messageOf(stored)), type: 'MESSAGE' })),
        ),
        url,
      ),
    'GET /v1/chains/{chainId}/messages/{messageHash}': ({ params }) =>
      messageOf(ledger.find(ledger.messages, params.text('messageHash'))),
    'POST /v1/chains/{chainId}/safes/{safeAddress}/messages': ({ params, body }) =>
      ledger.createMessage(params.address('safeAddress'), readBody(newMessage, body)).then(() => empty(202)),
    'POST /v1/chains/{chainId}/messages/{messageHash}/signatures': ({ params, body }) =>
      ledger
        .confirmMessage(params.text('messageHash'), readBody(signed, body).signature)
        .then(() => empty(200)),

    'POST /v2/register/notifications'({ body }) {
      const { deviceUuid, safes } = readBody(device, body)
      extras.devices.set(
        deviceUuid,
        safes.map((safe) => safe.address),
      )
      return empty(201)
    },
    async 'POST /v1/register/notifications'({ body }) {
      const { uuid, timestamp, cloudMessagingToken, safeRegistrations } = readBody(signedDevice, body)
      const [{ safes, signatures }] = safeRegistrations
      const raw = keccak256(
        stringToHex(`gnosis-safe${timestamp}${uuid}${cloudMessagingToken}${safes.toSorted().join('')}`),
      )
      if (
        !(await ledger.stateOf(safes[0])).owners.includes(
          await recoverMessageAddress({ message: { raw }, signature: signatures[0] }),
        )
      )
        throw new Refusal(401, 'Unauthorized')
      extras.devices.set(uuid, safes)
      return empty(200)
    },
    'DELETE /v1/chains/{chainId}/notifications/devices/{uuid}': unregister,
    'DELETE /v1/chains/{chainId}/notifications/devices/{uuid}/safes/{safeAddress}': unregister,
    'DELETE /v2/chains/{chainId}/notifications/devices/{deviceUuid}': unregister,
    'DELETE /v2/chains/{chainId}/notifications/devices/{deviceUuid}/safes/{safeAddress}': unregister,
  }

  const forThisChain =
    (handle: Handler): Handler =>
    (asked) => {
      const chainId = asked.params.find('chainId')
      if (chainId && chainId !== String(chain.id)) throw new Refusal(404, 'Not Found')
      return handle(asked)
    }
  const server = await startBackend(
    Object.fromEntries(Object.entries(routes).map(([route, handle]) => [route, forThisChain(handle)])),
    ({ status, message }) => ({ json: { code: status, message } }),
  )
  return Object.assign(server, extras)
}
