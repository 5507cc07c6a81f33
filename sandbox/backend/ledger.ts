// The one store behind the local gateway and Transaction Service. It shares no code with Shards: hashes come from the contracts.
import {
  type Address,
  concatHex,
  getAddress,
  type Hex,
  hashMessage,
  hashTypedData,
  pad,
  zeroAddress,
} from 'viem'
import { currentVersions, published } from '../artifacts'
import type { Chain } from '../chain'
import { type Fields, hashOnChain } from '../coOwner'
import { createDelegates } from './delegates'
import { createIndexer, type Execution } from './indexer'
import { passOn } from './origin'
import { Refusal } from './refusal'
import type { NewMessage, Proposal } from './requests'
import { safeAbi } from './safeAbi'
import { isEthSign, signerOf } from './signatures'

export { Refusal }

export type Confirmation = { owner: Address; signature: Hex; at: number }
export type Stored = {
  safe: Address
  hash: Hex
  confirmations: Confirmation[]
  at: number
  origin?: string | null
}
export type StoredTransaction = Stored & {
  fields: Required<Fields>
  /** For a delegate's proposal, the owner who added that delegate. */
  proposer?: Address
  delegate?: Address
  /** It came with no signature, so it is in no list and is found only by its hash. */
  isUntrusted?: boolean
}
export type StoredMessage = Stored & { message: NewMessage['message']; proposer: Address }

/** A proposal, or an execution, or both. */
export type Multisig = Pick<StoredTransaction, 'hash' | 'fields' | 'at'> &
  Partial<Omit<StoredTransaction, 'safe'> & Pick<Execution, 'txHash' | 'succeeded'>>

type SafeState = { owners: readonly Address[]; threshold: number; nonce: number; version: string }
type Rules = { allowsEthSign: boolean; sender?: string | null }
export type Ledger = ReturnType<typeof createLedger>

const numbers = ['value', 'safeTxGas', 'baseGas', 'gasPrice', 'nonce'] as const
const trustedTargets = [
  ...currentVersions.map((version) => published(version, 'MultiSendCallOnly').address),
  ...currentVersions.map((version) => published(version, 'SignMessageLib').address),
  published('1.5.0', 'SafeMigration').address,
]

export function createLedger(chain: Chain) {
  const transactions = new Map<string, StoredTransaction>()
  const messages = new Map<string, StoredMessage>()
  const blocked = new Set<Address>()

  async function stateOf(safe: Address): Promise<SafeState> {
    const contract = { address: safe, abi: safeAbi }
    const [owners, threshold, nonce, version] = await Promise.all([
      chain.client.readContract({ ...contract, functionName: 'getOwners' }),
      chain.client.readContract({ ...contract, functionName: 'getThreshold' }),
      chain.client.readContract({ ...contract, functionName: 'nonce' }),
      chain.client.readContract({ ...contract, functionName: 'VERSION' }),
    ]).catch(() => {
      throw new Refusal(404, 'Not Found')
    })
    return { owners, threshold: Number(threshold), nonce: Number(nonce), version }
  }

  const delegates = createDelegates(chain.id, async (safe) => (await stateOf(safe)).owners)

  async function allowedSigner(hash: Hex, signature: Hex, allowsEthSign: boolean): Promise<Address> {
    if (isEthSign(signature) && !allowsEthSign) throw new Refusal(422, 'eth_sign is disabled')
    const signer = await signerOf(hash, signature)
    if (blocked.has(signer)) throw new Refusal(422, 'Unauthorized address')
    return signer
  }

  /** Adds the signature and gives its owner, unless that owner has signed already. */
  async function confirm(
    stored: Stored,
    signature: Hex,
    { allowsEthSign, sender }: Rules,
  ): Promise<Address | undefined> {
    const owner = await allowedSigner(stored.hash, signature, allowsEthSign)
    if (!(await stateOf(stored.safe)).owners.includes(owner) || (sender && sender !== owner))
      throw new Refusal(422, 'Invalid signature')
    if (stored.confirmations.some((each) => each.owner === owner)) return undefined
    stored.confirmations.push({ owner, signature, at: Date.now() })
    return owner
  }

  async function assertNonce(safe: Address, nonce: bigint): Promise<void> {
    if (nonce < (await stateOf(safe)).nonce) throw new Refusal(422, 'Invalid nonce')
  }

  /** An approval on the chain is a confirmation, and so puts an unsigned transaction into the queue. */
  async function indexApprovals(safe: Address): Promise<void> {
    const logs = await chain.client.getContractEvents({
      address: safe,
      abi: safeAbi,
      eventName: 'ApproveHash',
      fromBlock: 0n,
      strict: true,
    })
    for (const { approvedHash, owner } of logs.map(({ args }) => args)) {
      const stored = transactions.get(approvedHash)
      if (!stored || stored.confirmations.some((each) => each.owner === owner)) continue
      const signature = concatHex([pad(owner), pad('0x00'), '0x01']).toLowerCase() as Hex
      stored.confirmations.push({ owner, signature, at: Date.now() })
      stored.isUntrusted = false
    }
  }

  function find<T extends Stored>(store: Map<string, T>, hash: string): T {
    const stored = store.get(hash)
    if (!stored) throw new Refusal(404, 'Not Found')
    return stored
  }

  return {
    chain,
    transactions,
    messages,
    blocked,
    delegates,
    stateOf,
    find,
    ...createIndexer(chain),

    /** `strict` is the gateway, which refuses more than the service does. */
    async propose(
      safe: Address,
      body: Proposal,
      claimedHash: string,
      strict: boolean,
    ): Promise<StoredTransaction> {
      if (strict && !numbers.every((name) => typeof body[name] === 'string' && /^\d+$/.test(body[name])))
        throw new Refusal(422, 'Invalid base-10 numeric string')
      if (strict && body.origin && (body.origin.length > 188 || !body.origin.startsWith('{')))
        throw new Refusal(422, 'Invalid origin')
      const origin = strict ? passOn(body.origin) : body.origin
      if (origin && origin.length > 200) throw new Refusal(422, 'Invalid origin')
      const fields: Required<Fields> = {
        to: getAddress(body.to),
        data: body.data ?? '0x',
        operation: body.operation,
        gasToken: body.gasToken ?? zeroAddress,
        refundReceiver: body.refundReceiver ?? zeroAddress,
        value: BigInt(body.value),
        safeTxGas: BigInt(body.safeTxGas),
        baseGas: BigInt(body.baseGas),
        gasPrice: BigInt(body.gasPrice),
        nonce: BigInt(body.nonce),
      }
      await assertNonce(safe, fields.nonce)
      if (strict && fields.operation === 1 && !trustedTargets.includes(fields.to))
        throw new Refusal(422, 'Delegate call is disabled')
      const hash = await hashOnChain(chain, safe, fields)
      if (hash !== claimedHash) throw new Refusal(422, 'Invalid safeTxHash')
      const sender = getAddress(body.sender)
      const isOwner = (await stateOf(safe)).owners.includes(sender)
      const proposer = isOwner ? sender : await delegates.delegatorOf(safe, sender, strict)
      if (!proposer)
        throw new Refusal(422, strict ? 'Invalid signature' : `Sender=${sender} is not an owner or delegate.`)
      const stored: StoredTransaction = transactions.get(hash) ?? {
        ...{ safe, hash, fields, origin, proposer },
        delegate: isOwner ? undefined : sender,
        confirmations: [],
        at: Date.now(),
        isUntrusted: true,
      }
      if (body.signature) {
        if (isOwner) await confirm(stored, body.signature, { allowsEthSign: !strict, sender })
        else if ((await allowedSigner(hash, body.signature, !strict)) !== sender)
          throw new Refusal(422, 'Invalid signature')
        // Only the first signed post sets the origin.
        if (stored.isUntrusted) Object.assign(stored, { origin, isUntrusted: false })
      }
      transactions.set(hash, stored)
      return stored
    },

    async confirmTransaction(hash: string, signature: Hex, strict: boolean): Promise<StoredTransaction> {
      const stored = find(transactions, hash)
      await assertNonce(stored.safe, stored.fields.nonce)
      await confirm(stored, signature, { allowsEthSign: !strict })
      stored.isUntrusted = false
      return stored
    },

    async createMessage(safe: Address, { message, signature, origin }: NewMessage): Promise<void> {
      const digest = typeof message === 'string' ? hashMessage(message) : hashTypedData(message)
      const hash = await chain.client.readContract({
        address: safe,
        abi: safeAbi,
        functionName: 'getMessageHash',
        args: [digest],
      })
      if (messages.has(hash))
        throw new Refusal(400, `Message with hash ${hash} for safe ${safe} already exists in DB`)
      const stored: Stored = { safe, hash, confirmations: [], at: Date.now(), origin }
      const proposer = await confirm(stored, signature, { allowsEthSign: true })
      if (proposer) messages.set(hash, { ...stored, message, proposer })
    },

    async confirmMessage(hash: string, signature: Hex): Promise<void> {
      if (!(await confirm(find(messages, hash), signature, { allowsEthSign: true })))
        throw new Refusal(400, 'Signature for owner already exists')
    },

    async queueOf(safe: Address): Promise<StoredTransaction[]> {
      const [{ nonce }] = await Promise.all([stateOf(safe), indexApprovals(safe)])
      return [...transactions.values()]
        .filter((each) => each.safe === safe && each.fields.nonce >= nonce && !each.isUntrusted)
        .sort((a, b) => Number(a.fields.nonce - b.fields.nonce))
    },

    messagesOf: (safe: Address): StoredMessage[] =>
      [...messages.values()].filter((each) => each.safe === safe).reverse(),
  }
}

export const packed = ({ confirmations }: Stored): Hex =>
  `0x${confirmations
    .toSorted((a, b) => Number(BigInt(a.owner) - BigInt(b.owner)))
    .map(({ signature }) => signature.slice(2))
    .join('')}`
