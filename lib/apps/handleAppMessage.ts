import { zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { toDecimal } from '../core/amounts'
import { defaultCurrency } from '../core/constants'
import { codes, failure, invalid } from '../core/errors'
import { fiatDecimals } from '../core/fiat'
import { asRecord, isRecord, lookUp, parseJson } from '../core/json'
import { hash, orElse, parse } from '../core/schemas'
import { texts } from '../core/texts'
import { totalOf, worthOf } from '../domain/backend'
import { belongsTo, isConfirmed, type Proposal, proposalIdOf } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import { type Message, personalMessage } from '../safe/messages'
import { parseTypedRequest } from '../safe/typedRequest'
import { askServers } from '../wallet/backends/backendsOf'
import { readBalances } from '../wallet/backends/readBalances'
import { admit } from '../wallet/backends/syncQueue'
import { namesOn } from '../wallet/contacts'
import { carryOn } from '../wallet/diagnostics/log'
import { chainOf, copiedIdOf, type Engine, safeOf } from '../wallet/engine'
import { type Asking, askForAddressBook, askUser } from '../wallet/requests/askUser'
import { finishedSignature } from '../wallet/sites/finishedSignature'
import { readMethods, readNode } from '../wallet/sites/readNode'
import { setSafeSettings, signMessage } from '../wallet/sites/signMessage'
import { siteOf } from '../wallet/sites/sites'
import { safeInfoOf } from './envelope'
import { lookUpDetails } from './lookUpDetails'
import { readTransactions } from './readTransactions'

type Context = Asking & { engine: Engine; safe: AddedSafe }

const fiat = (value: bigint | undefined): string => toDecimal(value ?? 0n, fiatDecimals)

async function sign(context: Context, message: Message): Promise<unknown> {
  const signed = await signMessage(context.engine, context, context.safe, message, 'id')
  return 'signature' in signed ? signed : { safeTxHash: signed.transaction }
}

function permissionsOf({ engine, asker }: Context): unknown[] {
  const date = siteOf(engine, asker.origin).addressBookSince
  return date ? [{ invoker: asker.origin, parentCapability: 'requestAddressBook', date, caveats: [] }] : []
}

async function requireAddressBook(context: Context): Promise<void> {
  if (permissionsOf(context).length === 0) await askForAddressBook(context.engine, context)
}

const environmentOf = ({ engine }: Context): unknown => ({ origin: engine.origin })

const handlers: Record<string, (context: Context, params: unknown, json: string) => unknown> = {
  getSafeInfo: ({ engine, safe }) => safeInfoOf({ ...safe, chainId: copiedIdOf(engine, safe.chainId) }),
  getEnvironmentInfo: environmentOf,
  // The first SDKs' spelling.
  getEnvInfo: environmentOf,

  getChainInfo({ engine, safe }) {
    const { name, id, shortName, currency, explorerUrl } = chainOf(engine, safe.chainId)
    const template = (path: string): string => (explorerUrl ? `${explorerUrl}/${path}` : '')
    return {
      chainName: name,
      chainId: String(copiedIdOf(engine, id)),
      shortName,
      nativeCurrency: { ...currency, logoUri: '' },
      blockExplorerUriTemplate: {
        address: template('address/{{address}}'),
        txHash: template('tx/{{txHash}}'),
        api: '',
      },
    }
  },

  async sendTransactions(context, input) {
    const { calls, gas } = readTransactions(input)
    return {
      safeTxHash: await askUser(context.engine, context, {
        kind: 'transaction',
        safe: context.safe.id,
        calls,
        gas,
        reply: 'id',
      }),
    }
  },

  rpcCall({ engine, safe, asker }, input) {
    const { call: method, params } = parse(
      z.object({ call: z.string(), params: orElse(z.array(z.unknown()), [] as unknown[]) }),
      input,
      'rpcCall',
    )
    if (method === 'safe_setSettings') return setSafeSettings(engine, asker.origin, params[0])
    if (!readMethods.includes(method))
      throw failure('unsupported', texts.notImplemented(method.slice(0, 100)))
    return readNode(engine, { chainId: safe.chainId, safe, method, params, origin: asker.origin })
  },

  getTxBySafeTxHash({ engine, safe, asker }, input) {
    const safeTxHash = hash.safeParse(asRecord(input).safeTxHash).data
    if (!safeTxHash) throw invalid(texts.invalidSafeTxHash)
    return lookUpDetails(engine, { safe, origin: asker.origin, safeTxHash })
  },

  async getSafeBalances({ engine, safe }, input) {
    const currency = parse(
      orElse(z.string().check(z.regex(/^[a-z]{2,8}$/i, 'must be a currency code')), defaultCurrency),
      asRecord(input).currency,
      'currency',
    ).toLowerCase()
    const { holdings } = (await readBalances(engine, { safe: safe.id, currency, showSpam: false })).data
    const items = holdings.map((holding) => {
      const { token, name, symbol, decimals, balance, price } = holding
      return {
        tokenInfo: {
          type: token ? 'ERC20' : 'NATIVE_TOKEN',
          address: token ?? zeroAddress,
          name,
          symbol,
          decimals,
          logoUri: '',
        },
        balance: String(balance),
        fiatBalance: fiat(worthOf(holding)),
        fiatConversion: fiat(price),
      }
    })
    return { fiatTotal: fiat(totalOf(holdings)), items }
  },

  // Providers pass text as hex. Hex that is no text is signed as it is written, which is how the SDK checks it.
  signMessage(context, input) {
    const text: unknown = asRecord(input).message
    if (typeof text !== 'string') throw invalid(texts.invalidMessageType)
    const message = personalMessage(text)
    return sign(context, message.kind === 'text' ? message : { kind: 'text', text })
  },

  signTypedMessage: (context, input, json) =>
    sign(context, { kind: 'typed', typedData: parseTypedRequest(asRecord(input).typedData, json) }),

  async getOffChainSignature({ engine, safe }, input) {
    const messageHash = parse(hash, input, 'The message hash')
    const held = (): Promise<Proposal | undefined> =>
      engine.store.proposals.find(proposalIdOf(safe.chainId, messageHash))
    const known = await held()
    if (!known || !isConfirmed(known, safe.state))
      await askServers(engine, safe.chainId, (backend) => backend.message?.(safe, messageHash)).then(
        ({ data }) => admit(engine, safe, data),
        carryOn(
          engine,
          'looking up a message',
          'no-backend',
          'backend-unreachable',
          'backend-refused',
          'rate-limited',
        ),
      )
    const proposal = await held()
    if (proposal?.payload.kind !== 'message' || !belongsTo(proposal, safe)) return ''
    const answer = await finishedSignature(engine, proposal, proposal.payload.message)
    if (answer && 'error' in answer) throw answer.error
    // Apps take the empty text for "not yet", and ask again.
    return answer?.result ?? ''
  },

  wallet_getPermissions: permissionsOf,

  async wallet_requestPermissions(context, input) {
    const isValid =
      Array.isArray(input) &&
      input.every(
        (request) => isRecord(request) && Object.keys(request).every((name) => name === 'requestAddressBook'),
      )
    if (!isValid) throw failure('invalid-input', texts.invalidPermissions, { code: codes.rejected })
    if (input.some((request) => 'requestAddressBook' in request)) await requireAddressBook(context)
    return permissionsOf(context)
  },

  async requestAddressBook(context) {
    await requireAddressBook(context)
    const { chainId } = context.safe
    return Object.entries(await namesOn(context.engine, chainId)).map(([entry, name]) => ({
      address: entry,
      name,
      chainId: String(copiedIdOf(context.engine, chainId)),
    }))
  },
}

/** `origin` is the one that the browser gave the host for the message. `params` is the app's own JSON. */
export async function handleAppMessage(
  engine: Engine,
  input: { id: string; origin: string; safe: string; method: string; params: string },
): Promise<unknown> {
  const { id, origin, method } = input
  const handler = lookUp(handlers, method)
  if (!handler) throw failure('unsupported', texts.notImplemented(method))
  return handler(
    { engine, id: `${origin} ${id}`, asker: { via: 'app', origin }, safe: safeOf(engine, input.safe) },
    parseJson(input.params),
    input.params,
  )
}
