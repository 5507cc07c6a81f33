// From what was asked and what the user has typed to what the owners would sign.
import { type Address, type Hex, zeroAddress } from 'viem'
import { parseAmount } from '../core/amounts'
import { invalid, isKind, messageOf } from '../core/errors'
import { toJson } from '../core/json'
import { type Action, decodeCall } from '../safe/decode'
import { hashesOf, type Signable } from '../safe/hashes'
import { decodeMultiSend } from '../safe/multiSend'
import { isBeyondLimit } from '../safe/risks/ofGrants'
import { type Grant, grantCall, type Tokens } from '../safe/tokens'
import { batch, type Call, sameCalls } from '../safe/transactions'
import { needsSafeTxGas } from '../safe/versions'
import { draftSignable } from './draftSignable'
import { type Proposal, recommendedNonce } from './proposals'
import type { RequestOf } from './requests'
import type { AddedSafe } from './safes'

type Ask = RequestOf<'transaction' | 'message'>['ask']

/** As the user typed them. `limits` are by the index of the call. */
export type DraftChoices = {
  nonce?: string
  safeTxGas?: string
  keepsGas?: boolean
  limits?: Record<string, string>
}

/** What the node has told. `gas` is an estimate for a Safe that needs one, or why there is none. */
export type DraftFacts = {
  tokens: Tokens
  supplies: Record<Address, bigint | undefined>
  gas?: bigint | string
}

export type Draft = {
  signable: Signable
  /** The safeTxHash or safeMessageHash. */
  hash: Hex
  recommendedNonce: bigint
  nonceError?: string
  /** Present where the Safe's version needs the figure. */
  gas?: { value?: bigint; error?: string }
  /** The unlimited approvals, which the user may turn into amounts. */
  limits: { index: number; grant: Grant; symbol: string; error?: string }[]
  /** The asked calls with those limits, unless one of them cannot be read. */
  calls?: Call[]
  /** Why it cannot be signed as it stands. */
  obstacle?: string
}

const withHash = (signable: Signable): Pick<Draft, 'signable' | 'hash'> => ({
  signable,
  hash: hashesOf(signable).hash,
})

type Approval = Action & { kind: 'grant' }

export function approvalIn(call: Call, safe: Address): Approval | undefined {
  const action = decodeCall(call, safe, [])
  return action.kind === 'grant' && action.grant.kind !== 'collection' ? action : undefined
}

const limited = ({ grant, expiration, call }: Approval, amount: bigint): Call => ({
  ...grantCall(grant, amount, expiration),
  value: call.value,
})

function withLimit(approval: Approval, text: string, decimals: number): { call?: Call; error?: string } {
  try {
    const amount = parseAmount(text, decimals)
    if (amount > approval.amount)
      throw invalid('That is more than the site asked for. Leave the field empty for no limit.')
    return { call: limited(approval, amount) }
  } catch (error) {
    if (isKind(error, 'invalid-input')) return { error: messageOf(error) }
    throw error
  }
}

function nonceProblem(text: string | undefined, { state }: AddedSafe): string | undefined {
  if (text === undefined) return undefined
  if (!/^\d{1,15}$/.test(text.trim())) return 'The nonce must be a whole number.'
  return BigInt(text) < state.nonce ? `That nonce is used. The Safe is at ${state.nonce}.` : undefined
}

function gasFor(
  asked: bigint | undefined,
  typed: string | undefined,
  estimate: DraftFacts['gas'],
): NonNullable<Draft['gas']> {
  const value = asked || (typeof estimate === 'bigint' ? estimate : undefined)
  if (typed === undefined) return { value }
  return /^[1-9]\d{0,8}$/.test(typed.trim())
    ? { value: BigInt(typed) }
    : { value, error: 'The gas must be a whole number from 1 to 999,999,999.' }
}

export function draftOf(
  safe: AddedSafe,
  ask: Ask,
  proposals: readonly Proposal[],
  choices: DraftChoices,
  facts?: DraftFacts,
): Draft {
  const recommended = recommendedNonce(proposals, safe)
  if (ask.kind === 'message')
    return {
      ...withHash(draftSignable(safe, ask, { nonce: recommended })),
      recommendedNonce: recommended,
      limits: [],
    }

  const nonceText = choices.nonce ?? ask.nonce?.toString()
  const nonceError = nonceProblem(nonceText, safe)
  const nonce = nonceText === undefined || nonceError ? recommended : BigInt(nonceText)
  const edits = ask.calls.flatMap((call, index) => {
    const approval = approvalIn(call, safe.safe)
    const token = approval && facts?.tokens[approval.grant.token]
    if (
      !approval ||
      token?.standard !== 'erc20' ||
      !isBeyondLimit(approval.amount, facts?.supplies[approval.grant.token])
    )
      return []
    const text = choices.limits?.[index]?.trim()
    return [
      {
        index,
        grant: approval.grant,
        symbol: token.symbol,
        ...(text ? withLimit(approval, text, token.decimals) : {}),
      },
    ]
  })
  const calls = ask.calls.map((call, index) => edits.find((edit) => edit.index === index)?.call ?? call)
  const limitError = edits.find(({ error }) => error)?.error
  const gas = needsSafeTxGas(safe.state.version) ? gasFor(ask.gas, choices.safeTxGas, facts?.gas) : undefined
  const safeTxGas = gas ? gas.value : choices.keepsGas ? ask.gas : 0n
  const lacksGas = gas && gas.value === undefined ? String(facts?.gas ?? 'Estimating gas…') : undefined
  return {
    ...withHash(draftSignable(safe, ask, { calls, nonce, safeTxGas })),
    recommendedNonce: recommended,
    nonceError,
    gas,
    limits: edits.map(({ index, grant, symbol, error }) => ({ index, grant, symbol, error })),
    calls: limitError ? undefined : calls,
    obstacle: nonceError ?? gas?.error ?? limitError ?? lacksGas,
  }
}

/** Whether `calls` are the asked ones, but for approvals that were made smaller. */
export const areAskedCalls = (safe: Address, asked: readonly Call[], calls: readonly Call[]): boolean =>
  sameCalls(
    calls,
    asked.map((call, index) => {
      const [approval, edited] = [call, calls[index] ?? call].map((each) => approvalIn(each, safe))
      return approval && edited && edited.amount < approval.amount ? limited(approval, edited.amount) : call
    }),
  )

/** Whether some choice of the user's makes `signable` of `ask`: a nonce, a figure for gas, and smaller approvals. */
export function isDraftOf(safe: AddedSafe, ask: Ask, { payload, safeVersion }: Signable): boolean {
  if (safeVersion !== safe.state.version) return false
  if (ask.kind === 'message')
    return payload.kind === 'message' && toJson(payload.message) === toJson(ask.message)
  if (payload.kind !== 'transaction') return false
  const { transaction } = payload
  const calls = ask.calls.length > 1 ? decodeMultiSend(transaction.data) : [transaction]
  const paysNoRefund =
    transaction.gasPrice + transaction.baseGas === 0n &&
    transaction.gasToken === zeroAddress &&
    transaction.refundReceiver === zeroAddress
  return (
    paysNoRefund &&
    calls !== undefined &&
    areAskedCalls(safe.safe, ask.calls, calls) &&
    sameCalls([transaction], [batch(calls, safe.state.libraries)])
  )
}
