import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { failure, invalid } from '../core/errors'
import { asRecord, asText, isRecord, parseJson, toJson } from '../core/json'
import { limits } from '../core/limits'
import { address, chainId, hex, orElse, parse } from '../core/schemas'
import { readOrigin } from '../core/sites'
import { type Child, mostChildren } from '../safe/children'
import type { Payload, Signable } from '../safe/hashes'
import { type KeyProof, type OwnerProof, ownerProofSchema } from '../safe/keyProof'
import { digestOf, type Message, personalMessage } from '../safe/messages'
import { type Method, readMethods } from '../safe/methods'
import { newOwnersIn } from '../safe/newOwners'
import type { Memo } from '../safe/payouts'
import { type Call, transactionSchema } from '../safe/transactions'
import { parseTypedData } from '../safe/typedData'
import { safeVersions } from '../safe/versions'
import { readMemos } from './memos'
import { readNote } from './note'

/** No signature covers it: the site that asked, a note, who proposed it, the message that the transaction signs on the chain, names for its calls, and memos on its payments. */
type SharedContext = {
  site?: string
  note?: string
  proposer?: Address
  signs?: Message
  methods?: Method[]
  memos?: Memo[]
  /** Signatures by which new owners prove their keys. */
  proofs?: OwnerProof[]
  /** The proposals of child Safes whose hashes it signs. One counts only if it gives such a hash. */
  children?: Child[]
}

/** It holds no hash and no signer's address: both are computed. */
export type SharedProposal = Signable & { signatures: Hex[]; context?: SharedContext }

export const proposalFormat = 'shards-proposal'

const fileSchema = z.object({
  chainId,
  safe: address,
  // Safe's services add "+L2" to the version.
  safeVersion: z.pipe(
    z.transform((version: unknown) => asText(version).replace(/\+L2$/i, '')),
    z.enum(safeVersions, `must be one of ${safeVersions.join(', ')}`),
  ),
  signatures: orElse(
    z.array(hex).check(z.maxLength(limits.owners, `must be at most ${limits.owners}`)),
    [] as Hex[],
  ),
})

function readMessage(message: unknown): Message {
  if (typeof message === 'string') return { kind: 'text', text: message }
  if (isRecord(message) && 'raw' in message)
    return { kind: 'bytes', data: parse(hex, message.raw, 'Proposal: message.raw') }
  return isRecord(message) && 'preimageOf' in message
    ? { kind: 'preimage', typedData: parseTypedData(message.preimageOf) }
    : { kind: 'typed', typedData: parseTypedData(message) }
}

function writeMessage(message: Message): unknown {
  if (message.kind === 'text') return message.text
  if (message.kind === 'bytes') return { raw: message.data }
  return message.kind === 'typed' ? message.typedData : { preimageOf: message.typedData }
}

function readSigns(written: unknown): Message | undefined {
  try {
    const message = readMessage(written)
    digestOf(message)
    // Text has the digest of its bytes, and as bytes a sign-in would not be known for one.
    return message.kind === 'bytes' ? personalMessage(message.data) : message
  } catch {
    return undefined
  }
}

function readPayload(json: Record<string, unknown>): Payload {
  if ((json.transaction == null) === (json.message == null))
    throw invalid('A proposal must have either "transaction" or "message".')
  return json.transaction
    ? { kind: 'transaction', transaction: parse(transactionSchema, json.transaction, 'Transaction') }
    : { kind: 'message', message: readMessage(json.message) }
}

const writePayload = (payload: Payload): object =>
  payload.kind === 'transaction'
    ? { transaction: payload.transaction }
    : { message: writeMessage(payload.message) }

function readChild(json: unknown): Child[] {
  const written = asRecord(json)
  try {
    const payload = readPayload(written)
    if (payload.kind === 'message') digestOf(payload.message)
    return [
      {
        safe: parse(address, written.safe, 'Safe'),
        payload,
        site: readOrigin(written.site),
        signs: written.signs == null ? undefined : readSigns(written.signs),
        methods: readMethods(written.methods),
      },
    ]
  } catch {
    return []
  }
}

const readProofs = (written: unknown): OwnerProof[] =>
  (Array.isArray(written) ? written.slice(0, limits.owners) : []).flatMap(
    (each) => ownerProofSchema.safeParse(each).data ?? [],
  )

/** The first proof that it carries for each owner whom it brings in, as a proof for its own chain. None is verified. */
export function proofsIn(proposal: SharedProposal): KeyProof[] {
  const { chainId, context } = proposal
  return newOwnersIn(proposal, context?.children).flatMap(({ safe, owner }) => {
    const proof = context?.proofs?.find((each) => each.safe === safe && each.owner === owner)
    return proof ? [{ ...proof, chainId }] : []
  })
}

/** What cannot be read is left out: the proposal is good without it. */
function readContext(json: unknown): { context?: SharedContext } {
  const written = asRecord(json)
  const site = readOrigin(written.site)
  const note = readNote(written.note)
  const signs = written.signs == null ? undefined : readSigns(written.signs)
  const methods = readMethods(written.methods)
  const memos = readMemos(written.memos)
  const proposer = address.safeParse(written.proposer).data
  const proofs = readProofs(written.proofs)
  const children = Array.isArray(written.children)
    ? written.children.slice(0, mostChildren).flatMap(readChild)
    : []
  const context = {
    ...(site && { site }),
    ...(note && { note }),
    ...(proposer && { proposer }),
    ...(signs && { signs }),
    ...(methods.length > 0 && { methods }),
    ...(memos.length > 0 && { memos }),
    ...(proofs.length > 0 && { proofs }),
    ...(children.length > 0 && { children }),
  }
  return Object.keys(context).length > 0 ? { context } : {}
}

/** A message that would put the file over a limit stays behind. */
function writeSigns(message: Message): unknown {
  const signs = writeMessage(message)
  try {
    assertShareable(message)
    parseJson(toJson({ context: { signs } }))
    return signs
  } catch {
    return undefined
  }
}

/** Children that would put the file over a limit stay behind, and their hashes are then bare. */
function writeChildren(parent: Payload, children: Child[] = []): object[] | undefined {
  if (children.length === 0) return undefined
  const written = children.map(({ safe, payload, site, signs, methods }) => ({
    safe,
    ...writePayload(payload),
    site: readOrigin(site),
    signs: signs && writeMessage(signs),
    methods,
  }))
  const text = toJson({ ...writePayload(parent), context: { children: written } }, 2)
  try {
    parseJson(text)
    return new TextEncoder().encode(text).length > longestContent ? undefined : written
  } catch {
    return undefined
  }
}

function writeContext(payload: Payload, context: SharedContext = {}): object | undefined {
  const site = readOrigin(context.site)
  const signs = context.signs && writeSigns(context.signs)
  const methods = context.methods?.length ? context.methods : undefined
  const memos = context.memos?.length ? context.memos : undefined
  const proofs = context.proofs?.length ? context.proofs : undefined
  const written = {
    site,
    note: readNote(context.note),
    proposer: context.proposer,
    signs,
    methods,
    memos,
    proofs,
    children: writeChildren(payload, context.children),
  }
  return Object.values(written).some((part) => part !== undefined) ? written : undefined
}

export function readProposal(json: unknown): SharedProposal {
  if (!isRecord(json) || json.format !== proposalFormat) throw invalid('This is not a Shards proposal.')
  if (Number(asText(json.version)) !== 1)
    throw invalid(
      `This proposal is in format version ${toJson(json.version)}, and this Shards reads version 1. Update the extension.`,
    )
  const payload = readPayload(json)
  return { ...parse(fileSchema, json, 'Proposal'), payload, ...readContext(json.context) }
}

export function writeProposal(
  { chainId, safe, safeVersion, payload, signatures, context }: SharedProposal,
  indent?: number,
): string {
  return toJson(
    {
      format: proposalFormat,
      version: 1,
      chainId,
      safe,
      safeVersion,
      ...writePayload(payload),
      signatures,
      context: writeContext(payload, context),
    },
    indent,
  )
}

/** Room for a proposal's other fields and its signatures. */
const aroundContent = 100_000
/** A link is base64, and so a third longer than the file. */
const longestContent = (limits.fileBytes * 3) / 4 - aroundContent
/** A batch gives each call 85 bytes besides its data. */
const aroundCall = 170

/** Refuses what could be signed here, but could then be read from no file or link by a co-owner. */
export function assertShareable(content: Message | Call[]): void {
  const text = Array.isArray(content) ? '' : toJson({ message: writeMessage(content) }, 2)
  const length = Array.isArray(content)
    ? content.reduce((sum, { data }) => sum + data.length + aroundCall, 0)
    : new TextEncoder().encode(text).length
  if (length > longestContent)
    throw failure(
      'over-limit',
      `This is too large to share: a file or a link may be at most ${limits.fileBytes / 1_000_000} MB.`,
    )
  // The file nests a message one level deeper than its site did.
  if (text) parseJson(text)
}
