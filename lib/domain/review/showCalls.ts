import { type Address, maxUint256, zeroAddress } from 'viem'
import { formatAmount } from '../../core/amounts'
import { describeTime } from '../../core/dates'
import { reveal } from '../../core/text'
import { type Action, innerActions } from '../../safe/decode'
import { describeMessage } from '../../safe/decodeMessage'
import {
  coinAmount,
  describeAction,
  describePhrase,
  describeTransaction,
  describeValue,
  nameIn,
  type Vocabulary,
  worthOf,
} from '../../safe/describe'
import type { MessageMeaning } from '../../safe/messageMeaning'
import { digestOf } from '../../safe/messages'
import { isDeploying } from '../../safe/newContracts'
import { verifiedSource } from '../../safe/readers/abiReader'
import type { Value } from '../../safe/readers/reader'
import { amountOf, type Field, party, type Reading, text } from '../../safe/readers/reader'
import { paymentsIn, rolesInMessage, rolesOf } from '../../safe/roles'
import { isUnlimited } from '../../safe/tokens'
import type { Case } from './case'
import { deploymentFields } from './deploymentFields'
import { callsOf, paymentTables } from './payments'
import { addressField, bytesField, type ShownCall, type ShownField } from './review'

const own = 'Shards'

/** A word such as "unlimited" stands for many figures, so any but the very largest is given too. */
function asideOf(words: Vocabulary, value: Value & { type: 'amount' }): string | undefined {
  if (!value.word && !isUnlimited(value.amount)) return worthOf(words, value, value.amount)
  return value.amount === maxUint256 ? undefined : `${formatAmount(value.amount, 0)} raw units`
}

export function showField(words: Vocabulary, [label, value]: Field): ShownField {
  if (value.type === 'party') return addressField(label, value.address)
  if (value.type === 'group')
    return { label, value: '', fields: value.fields.map((field) => showField(words, field)) }
  if (value.type === 'bytes') return bytesField(label, value.text)
  if (value.type === 'text') return { label, value: reveal(value.text) }
  const aside = value.type === 'amount' ? asideOf(words, value) : undefined
  return { label, value: describeValue(words, value), ...(aside && { aside }) }
}

const showSteps = (words: Vocabulary, { steps = [] }: Reading, source: string): ShownCall[] =>
  steps.map((step) => ({
    reading: 'words',
    source,
    text: describePhrase(words, step.sentence),
    fields: step.fields.map((field) => showField(words, field)),
    calls: showSteps(words, step, source),
  }))

const parties = (named: Record<string, Address | undefined>): ShownField[] =>
  Object.entries(named).flatMap(([label, address]) => (address ? [addressField(label, address)] : []))

/** Permit2 takes 0 for the end of the block in which the allowance is set. */
const expiryField = (expiration: bigint): ShownField => ({
  label: 'The approval ends',
  value:
    expiration === 0n
      ? 'with the block in which it is set'
      : describeTime(expiration).replace('no end', 'never'),
})

/** Every address that the sentence shortens, and whatever it leaves out. */
function fieldsOf(words: Vocabulary, action: Action): ShownField[] {
  const { to, data, value } = action.call
  switch (action.kind) {
    case 'coin':
      return parties({ To: to })
    case 'transfer':
    case 'nft':
      return parties({
        From: action.from === action.account ? undefined : action.from,
        To: action.to,
        Token: to,
      })
    case 'grant':
      return [
        ...parties({ Spender: action.grant.spender, Token: action.grant.token }),
        ...(action.grant.kind === 'collection'
          ? []
          : [showField(words, ['Amount', amountOf(action.grant.token, action.amount)])]),
        ...(action.expiration === undefined || action.amount === 0n
          ? []
          : [expiryField(BigInt(action.expiration))]),
      ]
    case 'setting': {
      const { setting } = action
      return parties({
        'Old owner': 'from' in setting ? setting.from : undefined,
        Owner: 'owner' in setting ? setting.owner : undefined,
        Contract: 'target' in setting && setting.target !== zeroAddress ? setting.target : undefined,
      })
    }
    case 'execute':
      return parties({ Safe: to })
    case 'approve-hash':
      return [...parties({ Safe: to }), bytesField('safeTxHash', action.hash)]
    case 'sign-message':
      return [bytesField("The message's hash", action.digest)]
    case 'upgrade':
      return parties({ "Safe's migration contract": to })
    case 'read':
      return action.reading.fields.map((field) => showField(words, field))
    case 'unknown':
      return [
        ...parties({ Contract: to }),
        ...(value > 0n ? [{ label: 'Pays', value: coinAmount(words, value) }] : []),
        bytesField('Selector', data.slice(0, 10)),
        bytesField('Call data', data),
      ]
    default:
      return []
  }
}

function worthFields(words: Vocabulary, action: Action): ShownField[] {
  const [payment] = action.kind === 'read' ? [] : paymentsIn(rolesOf(action, words.tokens))
  const worth = payment && worthOf(words, payment, payment.amount)
  return worth ? [{ label: 'Worth', value: worth }] : []
}

const childFor = ({ children }: Case, action: Action): Case | undefined =>
  children.find(
    ({ data }) =>
      data ===
      (action.kind === 'approve-hash' ? action.hash : action.kind === 'sign-message' && action.digest),
  )?.child

/** A hash says nothing, so what is behind it is told, where that is known. */
function sentenceFor(words: Vocabulary, subject: Case, action: Action): string | undefined {
  const child = childFor(subject, action)
  if (!child) return undefined
  const lead =
    action.kind === 'approve-hash'
      ? describeAction(words, action)
      : `As an owner of ${nameIn(words, child.safe)}`
  return `${lead}: ${headlineOf(words, child)}`
}

export function headlineOf(words: Vocabulary, subject: Case): string {
  const { transaction, signed, children } = subject
  if (transaction) {
    const { fields, action } = transaction
    const sentence = fields.gasPrice === 0n ? sentenceFor(words, subject, action) : undefined
    return sentence ?? describeTransaction(words, fields, action)
  }
  const child = children[0]?.child
  if (child) return `As an owner of ${nameIn(words, child.safe)}: ${headlineOf(words, child)}`
  return signed ? describeMessage(words, signed.meaning) : ''
}

function showChild(words: Vocabulary, child: Case): ShownCall {
  const [only, ...others] = showCalls(words, child)
  const nonce = child.transaction
    ? [{ label: 'Its nonce', value: String(child.transaction.fields.nonce) }]
    : []
  const fields = [addressField('Made by the Safe', child.safe), ...nonce]
  const text = headlineOf(words, child)
  return only && others.length === 0
    ? { ...only, text, fields: [...fields, ...only.fields] }
    : {
        reading: 'words',
        source: own,
        text,
        fields,
        calls: only ? [only, ...others] : [],
        tables: paymentTables(words, child.transaction ? callsOf(child.transaction.action) : []),
      }
}

const lacksAbi = (action: Action): boolean =>
  action.kind === 'read'
    ? action.reading.isOnlyNamed === true && action.source !== verifiedSource
    : action.kind === 'unknown' && action.call.operation === 0

function showAction(words: Vocabulary, subject: Case, action: Action): ShownCall {
  const child = childFor(subject, action)
  const { signed } = subject
  const isSigning = action.kind === 'sign-message' && signed && digestOf(signed.message) === action.digest
  const inner = child
    ? [showChild(words, child)]
    : isSigning
      ? [showMessage(words, subject, signed.meaning)]
      : undefined
  const steps = action.kind === 'read' ? showSteps(words, action.reading, action.source) : []
  const tables = inner || steps.length > 0 ? [] : paymentTables(words, innerActions(action))
  return {
    reading:
      action.kind === 'unknown'
        ? 'raw'
        : action.kind === 'read' && action.reading.isOnlyNamed
          ? 'named'
          : 'words',
    source: action.kind === 'read' ? action.source : own,
    text: sentenceFor(words, subject, action) ?? describeAction(words, action),
    fields: [
      ...(isDeploying(action) ? deploymentFields(subject, action) : fieldsOf(words, action)),
      ...worthFields(words, action),
    ],
    calls: inner ?? [...steps, ...innerActions(action).map((each) => showAction(words, subject, each))],
    ...(tables.length > 0 && { tables }),
    ...(lacksAbi(action) && { unverified: action.call.to }),
  }
}

function messageFields(words: Vocabulary, meaning: MessageMeaning): ShownField[] {
  if (meaning.kind === 'read') return meaning.reading.fields.map((field) => showField(words, field))
  if (meaning.kind === 'safe-transaction') {
    const { to, value, gasPrice, gasToken, refundReceiver } = meaning.transaction
    const fields: Field[] = [
      ['Target', party(to)],
      ['Value', amountOf(undefined, value)],
      ['Gas price', text(gasPrice)],
      ['Gas token', party(gasToken)],
      ['Refund receiver', party(refundReceiver)],
    ]
    return [showField(words, ['Its own fields', { type: 'group', fields }])]
  }
  if (meaning.kind !== 'permit') return []
  const { grants, deadline = 0n, isOnce, needsKey } = meaning
  return [
    ...parties({ Spender: grants[0]?.grant.spender }),
    ...grants.flatMap(({ grant: { token }, amount, expiration }) => [
      addressField('Token', token),
      { label: 'Amount', value: describeValue(words, { type: 'amount', token, amount }) },
      ...(expiration === undefined ? [] : [expiryField(expiration)]),
    ]),
    ...rolesInMessage(meaning).flatMap((role) =>
      role.role === 'proceeds' ? [addressField('Receiver', role.party)] : [],
    ),
    ...(meaning.order?.fields ?? []).map((field) => showField(words, field)),
    ...(needsKey ? [{ label: 'The approval ends', value: 'never' }] : []),
    ...(isOnce ? [{ label: 'It allows', value: 'one transfer, to whomever the spender chooses' }] : []),
    { label: 'The signature can be handed in until', value: describeTime(deadline) },
  ]
}

function showMessage(words: Vocabulary, { children, signed }: Case, meaning: MessageMeaning): ShownCall {
  const child = children.find(({ data }) => signed && data === digestOf(signed.message))?.child
  return {
    reading: meaning.kind === 'bytes' ? 'raw' : meaning.kind === 'typed' ? 'named' : 'words',
    source: meaning.kind === 'read' ? meaning.source : own,
    text: describeMessage(words, meaning),
    fields: messageFields(words, meaning),
    calls: child
      ? [showChild(words, child)]
      : meaning.kind === 'read'
        ? showSteps(words, meaning.reading, meaning.source)
        : [],
  }
}

/** One for each call of a batch, or one for a lone call or a message. */
export function showCalls(words: Vocabulary, subject: Case): ShownCall[] {
  const { transaction, signed } = subject
  if (!transaction) return signed ? [showMessage(words, subject, signed.meaning)] : []
  return callsOf(transaction.action).map((each) => showAction(words, subject, each))
}
