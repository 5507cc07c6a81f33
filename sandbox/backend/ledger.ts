// The one store behind the local gateway and Transaction Service. It shares no code with Shards: hashes come from the contracts.
import {
  type Address,
  getAddress,
  type Hex,
  hashMessage,
  hashTypedData,
  recoverAddress,
  zeroAddress,
} from 'viem'
import { artifact, currentVersions, published } from '../artifacts'
import type { Chain } from '../chain'
import { hashOnChain } from '../coOwner'
import { createIndexer } from './indexer'

export class Refusal extends Error {
  status: number
  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export type Confirmation = { owner: Address; signature: Hex; at: number }
export type Stored = {
  safe: Address
  hash: Hex
  confirmations: Confirmation[]
  at: number
  origin?: string
  fields?: any
  message?: any
}
export type Ledger = ReturnType<typeof createLedger>

const numbers = ['value', 'safeTxGas', 'baseGas', 'gasPrice', 'nonce']
const trustedTargets = [
  ...currentVersions.map((version) => published(version, 'MultiSendCallOnly').address),
  ...currentVersions.map((version) => published(version, 'SignMessageLib').address),
  published('1.5.0', 'SafeMigration').address,
]

export function createLedger(chain: Chain) {
  const transactions = new Map<string, Stored>()
  const messages = new Map<string, Stored>()
  const blocked = new Set<Address>()

  async function stateOf(safe: Address) {
    const [owners, threshold, nonce, version] = await Promise.all(
      ['getOwners', 'getThreshold', 'nonce', 'VERSION'].map((name) => chain.readSafe(safe, name)),
    ).catch(() => {
      throw new Refusal(404, 'Not Found')
    })
    return {
      owners: owners as Address[],
      threshold: Number(threshold),
      nonce: Number(nonce),
      version: version as string,
    }
  }

  async function confirm(
    stored: Stored,
    signature: Hex,
    { allowsEthSign = false, sender = undefined as string | undefined } = {},
  ) {
    const v = Number.parseInt(signature?.slice(130, 132), 16)
    if (v > 30 && !allowsEthSign) throw new Refusal(422, 'eth_sign is disabled')
    const signed =
      v > 30
        ? {
            hash: hashMessage({ raw: stored.hash }),
            signature: `${signature.slice(0, 130)}${(v - 4).toString(16)}` as Hex,
          }
        : { hash: stored.hash, signature }
    const owner = v >= 27 ? await recoverAddress(signed).catch(() => zeroAddress) : zeroAddress
    if (blocked.has(owner)) throw new Refusal(422, 'Unauthorized address')
    if (!(await stateOf(stored.safe)).owners.includes(owner) || (sender && sender !== owner))
      throw new Refusal(422, 'Invalid signature')
    if (stored.confirmations.some((each) => each.owner === owner)) return false
    return stored.confirmations.push({ owner, signature, at: Date.now() }) > 0
  }

  async function assertNonce(safe: Address, nonce: bigint) {
    if (nonce < (await stateOf(safe)).nonce) throw new Refusal(422, 'Invalid nonce')
  }

  function find(store: Map<string, Stored>, hash: string) {
    const stored = store.get(hash)
    if (!stored) throw new Refusal(404, 'Not Found')
    return stored
  }

  return {
    chain,
    transactions,
    messages,
    blocked,
    stateOf,
    find,
    ...createIndexer(chain),

    /** `strict` is the gateway, which refuses more than the service does. */
    async propose(safe: Address, body: any, claimedHash: string, strict: boolean) {
      if (strict && !numbers.every((name) => typeof body[name] === 'string' && /^\d+$/.test(body[name])))
        throw new Refusal(422, 'Invalid base-10 numeric string')
      if (
        body.origin &&
        (body.origin.length > (strict ? 188 : 200) || (strict && !body.origin.startsWith('{')))
      )
        throw new Refusal(422, 'Invalid origin')
      const fields = {
        to: getAddress(body.to),
        data: body.data ?? '0x',
        operation: body.operation,
        gasToken: body.gasToken ?? zeroAddress,
        refundReceiver: body.refundReceiver ?? zeroAddress,
        ...Object.fromEntries(numbers.map((name) => [name, BigInt(body[name])])),
      } as any
      await assertNonce(safe, fields.nonce)
      if (strict && fields.operation === 1 && !trustedTargets.includes(fields.to))
        throw new Refusal(422, 'Delegate call is disabled')
      const hash = await hashOnChain(chain, safe, fields)
      if (hash !== claimedHash) throw new Refusal(422, 'Invalid safeTxHash')
      const stored = transactions.get(hash) ?? {
        safe,
        hash,
        fields,
        confirmations: [],
        at: Date.now(),
        origin: body.origin,
      }
      await confirm(stored, body.signature, { allowsEthSign: !strict, sender: body.sender })
      transactions.set(hash, stored)
      return stored
    },

    async confirmTransaction(hash: string, signature: Hex, strict: boolean) {
      const stored = find(transactions, hash)
      await assertNonce(stored.safe, stored.fields.nonce)
      await confirm(stored, signature, { allowsEthSign: !strict })
      return stored
    },

    async createMessage(safe: Address, { message, signature, origin }: any) {
      const digest = typeof message === 'string' ? hashMessage(message) : hashTypedData(message)
      const hash = (await chain.client.readContract({
        address: safe,
        abi: artifact('1.4.1', 'CompatibilityFallbackHandler').abi,
        functionName: 'getMessageHash',
        args: [digest],
      })) as Hex
      if (messages.has(hash))
        throw new Refusal(400, `Message with hash ${hash} for safe ${safe} already exists in DB`)
      const stored = { safe, hash, message, confirmations: [], at: Date.now(), origin }
      await confirm(stored, signature, { allowsEthSign: true })
      messages.set(hash, stored)
    },

    async confirmMessage(hash: string, signature: Hex) {
      if (!(await confirm(find(messages, hash), signature, { allowsEthSign: true })))
        throw new Refusal(400, 'Signature for owner already exists')
    },

    async queueOf(safe: Address) {
      const { nonce } = await stateOf(safe)
      return [...transactions.values()]
        .filter((each) => each.safe === safe && each.fields.nonce >= nonce)
        .sort((a, b) => Number(a.fields.nonce - b.fields.nonce))
    },

    messagesOf: (safe: Address) => [...messages.values()].filter((each) => each.safe === safe).reverse(),
  }
}

export const packed = ({ confirmations }: Stored) =>
  `0x${confirmations
    .toSorted((a, b) => Number(BigInt(a.owner) - BigInt(b.owner)))
    .map(({ signature }) => signature.slice(2))
    .join('')}`
