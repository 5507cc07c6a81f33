import { type ReactNode, useMemo, useState } from 'react'
import { parseAmount } from '../../core/amounts'
import type { AddedSafe } from '../../domain/safes'
import { decodeCall } from '../../safe/decode'
import { nameIn, symbolOf } from '../../safe/describe'
import { grantCall, isUnlimited } from '../../safe/tokens'
import type { Call } from '../../safe/transactions'
import { Field } from '../kit/Field'
import { useVocabulary } from '../review/useVocabulary'
import { attempt } from '../state/attempt'

/** Lets the user turn each unlimited approval among `asked` into an amount. */
export function useAllowanceEdits(
  safe: AddedSafe,
  asked: Call[],
): { calls: Call[]; fields: ReactNode[]; error?: string } {
  const [typed, setTyped] = useState<Record<number, string>>({})
  const approvals = useMemo(
    () =>
      asked.flatMap((call, index) => {
        const action = decodeCall(call, safe.safe, [])
        return action.kind === 'grant' && action.grant.kind !== 'collection' && isUnlimited(action.amount)
          ? [{ ...action, index }]
          : []
      }),
    [asked, safe.safe],
  )
  const words = useVocabulary(
    safe.chainId,
    approvals.map(({ grant }) => grant.token),
  )
  const edits = useMemo(
    () =>
      approvals.flatMap((approval) => {
        const facts = words.tokens[approval.grant.token]
        const text = typed[approval.index]?.trim()
        return facts?.standard === 'erc20'
          ? [{ ...approval, amount: text ? attempt(() => parseAmount(text, facts.decimals)) : undefined }]
          : []
      }),
    [approvals, words.tokens, typed],
  )
  const calls = useMemo(
    () =>
      asked.map((call, index) => {
        const edit = edits.find((each) => each.index === index)
        return edit?.amount?.value === undefined
          ? call
          : { ...grantCall(edit.grant, edit.amount.value, edit.expiration), value: call.value }
      }),
    [asked, edits],
  )
  const fields = edits.map(({ index, grant, amount }) => (
    <Field
      key={index}
      label={`Limit ${nameIn(words, grant.spender)} to an amount of ${symbolOf(words, grant.token)}`}
      placeholder="Unlimited"
      inputMode="decimal"
      value={typed[index] ?? ''}
      error={amount?.error}
      onChange={(text) => setTyped({ ...typed, [index]: text })}
    />
  ))
  return { calls, fields, error: edits.find(({ amount }) => amount?.error)?.amount?.error }
}
