import { type Address, zeroAddress } from 'viem'
import { formatAmount } from '../core/amounts'
import { describeDuration, describeTime } from '../core/dates'
import { briefAddress, count, reveal, shorten } from '../core/text'
import type { Action, Setting } from './decode'
import { limitSetBy } from './limitBatch'
import type { Phrase, Value } from './readers/reader'
import { type Grant, isUnlimited, type Tokens } from './tokens'
import type { SafeTransaction } from './transactions'

/** What it takes to put addresses and amounts into words. */
export type Vocabulary = {
  currency: { symbol: string; decimals: number }
  tokens: Tokens
  nameOf(address: Address): string | undefined
  /** In the user's currency, where a price is known. */
  worthOf?(token: Address | undefined, amount: bigint): string | undefined
}

export const nameIn = ({ nameOf }: Vocabulary, address: Address): string =>
  nameOf(address) ?? briefAddress(address)

export const coinAmount = ({ currency }: Vocabulary, amount: bigint): string =>
  `${formatAmount(amount, currency.decimals)} ${currency.symbol}`

export function symbolOf(words: Vocabulary, token: Address): string {
  const symbol = words.tokens[token]?.symbol
  return symbol ? reveal(shorten(symbol)) : `token ${nameIn(words, token)}`
}

/** Until the chain has told a token's decimals, its amount is given in raw units, and says so. */
export function tokenAmount(words: Vocabulary, token: Address, amount: bigint): string {
  const facts = words.tokens[token]
  if (facts?.standard === 'erc20') return `${formatAmount(amount, facts.decimals)} ${symbolOf(words, token)}`
  return facts?.standard === 'erc721'
    ? `${symbolOf(words, token)} #${amount}`
    : `${formatAmount(amount, 0)} raw units of ${symbolOf(words, token)}`
}

export const nftAmount = (words: Vocabulary, token: Address, id: bigint, amount?: bigint): string =>
  `${amount === undefined ? '' : `${formatAmount(amount, 0)} × `}${symbolOf(words, token)} #${id}`

/** What a grant lets its spender do, such as "spend 5 USDC". Nothing means that it is withdrawn. */
function powerOf(
  words: Vocabulary,
  { kind, token }: Grant,
  amount: bigint,
  adds?: boolean,
): string | undefined {
  if (kind === 'erc20' && words.tokens[token]?.standard === 'erc721')
    return `take ${tokenAmount(words, token, amount)}`
  if (amount === 0n && !adds) return undefined
  if (kind === 'collection') return `take every ${symbolOf(words, token)}`
  const what = isUnlimited(amount)
    ? `unlimited ${symbolOf(words, token)}`
    : `${adds ? 'a further ' : ''}${tokenAmount(words, token, amount)}`
  return `spend ${what}${kind === 'permit2' ? ' through Permit2' : ''}`
}

/** An NFT has one spender at most, and the zero address stands for none. */
const isNftFreed = (words: Vocabulary, { kind, token, spender }: Grant): boolean =>
  kind === 'erc20' && spender === zeroAddress && words.tokens[token]?.standard === 'erc721'

/** The act of granting. */
export function describeGrant(words: Vocabulary, grant: Grant, amount: bigint, adds?: boolean): string {
  if (isNftFreed(words, grant)) return `Revoke the approval of ${tokenAmount(words, grant.token, amount)}`
  const [who, power] = [nameIn(words, grant.spender), powerOf(words, grant, amount, adds)]
  return power
    ? `Let ${who} ${power}`
    : `Stop ${who} from spending ${symbolOf(words, grant.token)}${grant.kind === 'permit2' ? ' through Permit2' : ''}`
}

/** A grant as it stands. */
export function describeAllowance(words: Vocabulary, grant: Grant, amount: bigint): string {
  if (isNftFreed(words, grant))
    return `${tokenAmount(words, grant.token, amount)} is no longer approved for anyone`
  const power = powerOf(words, grant, amount) ?? `no longer spend ${symbolOf(words, grant.token)}`
  return `${nameIn(words, grant.spender)} can ${power}`
}

/** An amount of the coin, of a token, or of the NFT with this `id`. */
export function assetAmount(
  words: Vocabulary,
  { token, id }: { token?: Address; id?: bigint },
  amount: bigint,
): string {
  if (!token) return coinAmount(words, amount)
  if (id !== undefined) return nftAmount(words, token, id, amount === 1n ? undefined : amount)
  // A collection's balance is a count, and tells no number.
  return words.tokens[token]?.standard === 'erc721'
    ? `${formatAmount(amount, 0)} × ${symbolOf(words, token)}`
    : tokenAmount(words, token, amount)
}

export const worthOf = (
  words: Vocabulary,
  { token, id }: { token?: Address; id?: bigint },
  amount: bigint,
): string | undefined =>
  id === undefined && amount > 0n && !isUnlimited(amount) ? words.worthOf?.(token, amount) : undefined

function describeAmount(words: Vocabulary, value: Value & { type: 'amount' }): string {
  const { token, id, amount, word } = value
  if (token && id === undefined && words.tokens[token]?.standard === 'erc721')
    return tokenAmount(words, token, amount)
  if (id !== undefined || (!word && !isUnlimited(amount))) return assetAmount(words, value, amount)
  return `${reveal(shorten(word ?? 'unlimited')).toLowerCase()} ${token ? symbolOf(words, token) : words.currency.symbol}`
}

/** A value as it stands in a sentence. `actions` are the calls within the one that it belongs to. */
export function describeValue(words: Vocabulary, value: Value, actions: readonly Action[] = []): string {
  switch (value.type) {
    case 'party':
      return nameIn(words, value.address)
    case 'amount':
      return describeAmount(words, value)
    case 'time':
      return describeTime(value.seconds)
    case 'duration':
      return describeDuration(value.seconds)
    case 'group':
      return value.fields.map(([, inner]) => describeValue(words, inner)).join(', ')
    case 'calls':
      return lowerFirst(describeBatch(words, actions))
    default:
      return reveal(shorten(value.text, 60))
  }
}

export function describePhrase(words: Vocabulary, phrase: Phrase, actions: readonly Action[] = []): string {
  const text = phrase
    .map((part) => (typeof part === 'string' ? part : describeValue(words, part, actions)))
    .join('')
  return text.charAt(0).toUpperCase() + text.slice(1)
}

const roles = { 'fallback-handler': 'fallback handler', guard: 'guard', 'module-guard': 'module guard' }

export function describeSetting(words: Vocabulary, setting: Setting): string {
  switch (setting.change) {
    case 'add-owner':
      return `Add the owner ${nameIn(words, setting.owner)}, with a threshold of ${setting.threshold}`
    case 'remove-owner':
      return `Remove the owner ${nameIn(words, setting.owner)}, with a threshold of ${setting.threshold}`
    case 'swap-owner':
      return `Replace the owner ${nameIn(words, setting.from)} with ${nameIn(words, setting.owner)}`
    case 'threshold':
      return `Change the threshold to ${setting.threshold}`
    case 'singleton':
      return `Replace the Safe's code with ${nameIn(words, setting.target)}`
    case 'enable-module':
      return `Enable the module ${nameIn(words, setting.target)}`
    case 'disable-module':
      return `Disable the module ${nameIn(words, setting.target)}`
    default:
      return setting.target === zeroAddress
        ? `Remove the ${roles[setting.change]}`
        : `Set the ${roles[setting.change]} to ${nameIn(words, setting.target)}`
  }
}

const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1)

function describeBatch(words: Vocabulary, actions: readonly Action[]): string {
  const limit = limitSetBy(actions)
  if (limit) {
    const sentence = `${describeAction(words, limit.action)}${limit.resets ? ', starting afresh' : ''}`
    return limit.enablesModule ? `Turn on spending limits, and ${lowerFirst(sentence)}` : sentence
  }
  const [first, second] = actions
  if (first && actions.length <= 2)
    return (
      describeAction(words, first) + (second ? `, then ${lowerFirst(describeAction(words, second))}` : '')
    )
  const arePayments = actions.every(
    ({ kind, call }) => kind === 'coin' || ((kind === 'transfer' || kind === 'nft') && call.value === 0n),
  )
  return first && arePayments
    ? `Make ${count(actions.length, 'payment')}`
    : `Run a batch of ${count(actions.length, 'call')}`
}

function describeMeaning(words: Vocabulary, action: Action): string {
  const target = nameIn(words, action.call.to)
  switch (action.kind) {
    case 'coin':
      return `Send ${coinAmount(words, action.call.value)} to ${target}`
    case 'rejection':
      return 'Use up this nonce, to reject any other transaction that has it'
    case 'transfer':
    case 'nft': {
      const token = action.call.to
      const what =
        action.kind === 'transfer'
          ? tokenAmount(words, token, action.amount)
          : action.items.map(({ id, amount }) => nftAmount(words, token, id, amount)).join(', ')
      return `${action.from === action.account ? `Send ${what}` : `Move ${what} from ${nameIn(words, action.from)}`} to ${nameIn(words, action.to)}`
    }
    case 'grant':
      return describeGrant(words, action.grant, action.amount, action.adds)
    case 'setting':
      return describeSetting(words, action.setting)
    case 'batch':
      return describeBatch(words, action.actions)
    case 'execute':
      return `Have the Safe ${target} ${lowerFirst(describeAction(words, action.action))}`
    case 'approve-hash':
      return `Approve a transaction of the Safe ${target}`
    case 'sign-message':
      return 'Sign a message on the chain'
    case 'deploy':
      return `Deploy a contract${action.value > 0n ? ` with ${coinAmount(words, action.value)}` : ''}`
    case 'upgrade':
      return `Upgrade the Safe to ${action.version}`
    case 'read':
      return describePhrase(words, action.reading.sentence, action.actions)
    case 'unknown':
      return action.call.operation === 1
        ? `Give ${target} full control of the Safe for one call`
        : `Call ${target}`
  }
}

/** One sentence, such as "Send 1,200 USDC to Payroll". */
export function describeAction(words: Vocabulary, action: Action): string {
  const { value, operation } = action.call
  const sentence = describeMeaning(words, action)
  const isSaid =
    action.kind === 'coin' ||
    (action.kind === 'deploy' && action.value === value) ||
    (action.kind === 'read' &&
      action.reading.sentence.some(
        (part) => typeof part === 'object' && part.type === 'amount' && !part.token && part.amount === value,
      ))
  return operation === 0 && value > 0n && !isSaid
    ? `${sentence}, paying ${coinAmount(words, value)}`
    : sentence
}

/** The sentence for a whole transaction, which also pays whatever refund its fields set. */
export function describeTransaction(words: Vocabulary, transaction: SafeTransaction, action: Action): string {
  const { gasPrice, refundReceiver } = transaction
  if (gasPrice === 0n) return describeAction(words, action)
  const receiver = refundReceiver === zeroAddress ? 'whoever executes it' : nameIn(words, refundReceiver)
  return action.kind === 'rejection'
    ? `Pay a gas refund to ${receiver}, and use up this nonce`
    : `${describeAction(words, action)}, and pay a gas refund to ${receiver}`
}
