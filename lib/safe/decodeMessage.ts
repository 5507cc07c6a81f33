import { type Address, zeroAddress } from 'viem'
import { reveal, shorten } from '../core/text'
import { bareContext, flatten, type ReadContext, readAction } from './decode'
import {
  describeAction,
  describeGrant,
  describePhrase,
  nameIn,
  tokenAmount,
  type Vocabulary,
} from './describe'
import type { MessageMeaning, Signs } from './messageMeaning'
import type { Message } from './messages'
import { type Permit, readPermit } from './readers/permits'
import { addressesNamed, hasType, verifierOf } from './readers/typedTypes'
import { tokensInAction, tokensInReading } from './roles'
import { readSignIn } from './signIn'
import { permit2 } from './tokens'
import { transactionSchema } from './transactions'
import type { TypedData } from './typedData'

/** @deprecated Import it from './messageMeaning'. */
export type { MessageMeaning }

const safeTx = (gasName: string): string =>
  `address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 ${gasName},uint256 gasPrice,address gasToken,address refundReceiver,uint256 nonce`

function safeMeaning(typedData: TypedData, context: ReadContext): MessageMeaning | undefined {
  const { message } = typedData
  const safe = verifierOf(typedData)
  if (!safe) return undefined
  if (hasType(typedData, { SafeMessage: 'bytes message' })) return { kind: 'safe-message', safe }
  if (!['baseGas', 'dataGas'].some((name) => hasType(typedData, { SafeTx: safeTx(name) }))) return undefined
  const fields = { baseGas: message.dataGas, ...message, operation: Number(message.operation) }
  const transaction = transactionSchema.safeParse(fields).data
  return (
    transaction && {
      kind: 'safe-transaction',
      safe,
      transaction,
      action: readAction(transaction, safe, context),
    }
  )
}

function readTyped(typedData: TypedData, account: Address, context: ReadContext): MessageMeaning {
  const ofSafe = safeMeaning(typedData, context)
  if (ofSafe) return ofSafe
  const permit = readPermit(typedData)
  if (permit && !permit.witness) return { kind: 'permit', ...permit }
  const spenders = addressesNamed(typedData.message, /^(spender|operator)$/i)
  const signs: Signs = {
    ...(spenders.length > 0 && { spenders }),
    ...(verifierOf(typedData) === permit2 && { isForPermit2: true }),
  }
  for (const { source, readTypedData } of context.readers) {
    const reading = readTypedData?.(typedData, { ...context.lookups, account })
    if (reading && permit) return { kind: 'permit', ...permit, order: reading }
    if (reading) return { kind: 'read', source: reading.source ?? source, reading, ...signs }
  }
  if (permit) return { kind: 'permit', ...permit }
  const takers = addressesNamed(typedData.message, /^(recipient|receiver)$/i).filter(
    (taker) => taker !== zeroAddress,
  )
  // An order that nobody has worded may name fees too, so its takers count only if the Safe is none of them.
  const isForOthers = takers.length > 0 && !takers.includes(account)
  return { kind: 'typed', name: typedData.primaryType, ...signs, ...(isForOthers && { takers }) }
}

/** Reads a message that the Safe `account` signs. */
export function readMeaning(message: Message, account: Address, context: ReadContext): MessageMeaning {
  if (message.kind === 'bytes') return { kind: 'bytes' }
  if (message.kind !== 'text') return readTyped(message.typedData, account, context)
  const signIn = readSignIn(message.text)
  return signIn ? { kind: 'sign-in', ...signIn } : { kind: 'text', text: message.text }
}

export const readMessage = (message: Message, libraries: readonly Address[]): MessageMeaning =>
  readMeaning(message, zeroAddress, bareContext(libraries))

export function tokensInMessage(meaning: MessageMeaning): Address[] {
  if (meaning.kind === 'permit')
    return [
      ...meaning.grants.map(({ grant }) => grant.token),
      ...(meaning.order ? tokensInReading(meaning.order) : []),
    ]
  if (meaning.kind === 'read') return tokensInReading(meaning.reading)
  return meaning.kind === 'safe-transaction' ? flatten(meaning.action).flatMap(tokensInAction) : []
}

/** A transfer of nothing withdraws no allowance, so it is never worded as one that does. */
const describePermit = (words: Vocabulary, { grants, isOnce }: Permit): string[] =>
  grants.map(({ grant, amount }) =>
    isOnce && amount === 0n
      ? `Let ${nameIn(words, grant.spender)} take ${tokenAmount(words, grant.token, amount)} through Permit2`
      : describeGrant(words, grant, amount),
  )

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
        [
          ...(meaning.order ? [describePhrase(words, meaning.order.sentence)] : []),
          ...describePermit(words, meaning),
        ].join('; ') || 'Sign an empty permit'
      )
    case 'read':
      return describePhrase(words, meaning.reading.sentence)
    case 'safe-transaction':
      return `As an owner of ${nameIn(words, meaning.safe)}: ${describeAction(words, meaning.action)}`
    case 'safe-message':
      return `Sign a message of the Safe ${nameIn(words, meaning.safe)}`
    case 'typed':
      return `Sign typed data: ${reveal(shorten(meaning.name, 40))}`
  }
}
