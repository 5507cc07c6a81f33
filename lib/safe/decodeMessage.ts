import type { Address } from 'viem'
import * as z from 'zod/mini'
import { isDefined } from '../core/lists'
import { address, uint } from '../core/schemas'
import { reveal, shorten } from '../core/text'
import { type Action, decodeCall, flatten, tokenOf } from './decode'
import { describeAction, describeGrant, nameIn, type Vocabulary } from './describe'
import type { Message } from './messages'
import { readSignIn, type SignIn } from './signIn'
import type { Grant } from './tokens'
import { type SafeTransaction, transactionSchema } from './transactions'
import type { TypedData } from './typedData'

export type MessageMeaning =
  | { kind: 'text'; text: string }
  | { kind: 'bytes' }
  | ({ kind: 'sign-in' } & SignIn)
  // A token's own permit is checked by `ecrecover`, which no Safe can satisfy unless the token also knows EIP-1271.
  | { kind: 'permit'; grants: { grant: Grant; amount: bigint }[]; deadline?: bigint; needsKey: boolean }
  | { kind: 'safe-transaction'; safe: Address; transaction: SafeTransaction; action: Action }
  | { kind: 'safe-message'; safe: Address }
  | { kind: 'typed'; name: string }

const asList = <T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> =>
  z.pipe(
    z.transform((value: unknown) => [value].flat()),
    z.array(item),
  )
const allowance = asList(z.object({ token: address, amount: uint }))
const deadline = z.optional(uint)

const ownPermit = z.object({
  spender: address,
  value: z.optional(uint),
  allowed: z.optional(z.boolean()),
  deadline,
  expiry: deadline,
})
const permit2Permit = z.object({
  spender: address,
  details: z.optional(allowance),
  permitted: z.optional(allowance),
  deadline,
  sigDeadline: deadline,
})

const everything = 2n ** 256n - 1n

function permitIn({ primaryType, message }: TypedData, contract: Address): MessageMeaning | undefined {
  if (!primaryType.startsWith('Permit')) return undefined
  const through = permit2Permit.safeParse(message).data
  const listed = through?.details ?? through?.permitted
  if (through && listed)
    return {
      kind: 'permit',
      needsKey: false,
      deadline: through.deadline ?? through.sigDeadline,
      grants: listed.map(({ token, amount }) => ({
        grant: { kind: 'permit2', token, spender: through.spender },
        amount,
      })),
    }
  const own = ownPermit.safeParse(message).data
  // DAI's permit has no amount: it allows all or nothing.
  const amount = own?.value ?? (own?.allowed === undefined ? undefined : own.allowed ? everything : 0n)
  if (!own || amount === undefined) return undefined
  return {
    kind: 'permit',
    needsKey: true,
    deadline: own.deadline ?? own.expiry,
    grants: [{ grant: { kind: 'erc20', token: contract, spender: own.spender }, amount }],
  }
}

function readTyped(typedData: TypedData, libraries: readonly Address[]): MessageMeaning {
  const { primaryType, message, domain } = typedData
  const contract = address.safeParse(domain.verifyingContract).data
  const transaction =
    primaryType === 'SafeTx'
      ? transactionSchema.safeParse({
          baseGas: message.dataGas,
          ...message,
          operation: Number(message.operation),
        }).data
      : undefined
  if (contract && transaction)
    return {
      kind: 'safe-transaction',
      safe: contract,
      transaction,
      action: decodeCall(transaction, contract, libraries),
    }
  if (contract && primaryType === 'SafeMessage') return { kind: 'safe-message', safe: contract }
  return (contract && permitIn(typedData, contract)) ?? { kind: 'typed', name: primaryType }
}

export function readMessage(message: Message, libraries: readonly Address[]): MessageMeaning {
  if (message.kind === 'bytes') return { kind: 'bytes' }
  if (message.kind !== 'text') return readTyped(message.typedData, libraries)
  const signIn = readSignIn(message.text)
  return signIn ? { kind: 'sign-in', ...signIn } : { kind: 'text', text: message.text }
}

export function tokensInMessage(meaning: MessageMeaning): Address[] {
  if (meaning.kind === 'permit') return meaning.grants.map(({ grant }) => grant.token)
  return meaning.kind === 'safe-transaction' ? flatten(meaning.action).map(tokenOf).filter(isDefined) : []
}

export function describeMessage(words: Vocabulary, meaning: MessageMeaning): string {
  switch (meaning.kind) {
    case 'text':
      return `Sign “${reveal(shorten(meaning.text.slice(0, 200).replace(/\s+/g, ' ').trim(), 48))}”`
    case 'bytes':
      return 'Sign raw bytes'
    case 'sign-in':
      return `Sign in to ${reveal(meaning.domain)}`
    case 'permit':
      return (
        meaning.grants.map(({ grant, amount }) => describeGrant(words, grant, amount)).join('; ') ||
        'Sign an empty permit'
      )
    case 'safe-transaction':
      return `As an owner of ${nameIn(words, meaning.safe)}: ${describeAction(words, meaning.action)}`
    case 'safe-message':
      return `Sign a message of the Safe ${nameIn(words, meaning.safe)}`
    case 'typed':
      return `Sign typed data: ${reveal(shorten(meaning.name, 40))}`
  }
}
