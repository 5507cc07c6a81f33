import { type ReactNode, useMemo, useState } from 'react'
import { draftSignable } from '../../domain/draftSignable'
import { proposalIdOf, recommendedNonce } from '../../domain/proposals'
import { proposalOfRequest, type RequestOf } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { hashesOf } from '../../safe/hashes'
import type { Call } from '../../safe/transactions'
import { needsSafeTxGas } from '../../safe/versions'
import { Disclosure } from '../kit/Disclosure'
import { Checkbox, Field } from '../kit/Field'
import { Review } from '../review/Review'
import { useStoredRow } from '../state/stored'
import { useRows } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import { useAllowanceEdits } from './useAllowanceEdits'

type Props = { request: RequestOf<'transaction' | 'message'>; safe: AddedSafe; leave: ReactNode }

const noCalls: Call[] = []

function nonceProblem(text: string | undefined, safe: AddedSafe): string | undefined {
  if (text === undefined) return undefined
  if (!/^\d{1,15}$/.test(text.trim())) return 'The nonce must be a whole number.'
  return BigInt(text) < safe.state.nonce
    ? `That nonce is used. The Safe is at ${safe.state.nonce}.`
    : undefined
}

/** Drafts the proposal here, from what the page already holds, so the review opens at once and what it shows is what is signed. */
export function SigningRequest({ request, safe, leave }: Props): ReactNode {
  const { ask } = request
  const proposal = useStoredRow('proposals', proposalOfRequest(request)).row
  const proposals = useRows('proposals')
  const [nonceText, setNonceText] = useState(ask.kind === 'transaction' ? ask.nonce?.toString() : undefined)
  const [gasText, setGasText] = useState<string>()
  const [keepsGas, setKeepsGas] = useState(false)
  const { version } = safe.state

  const recommended = recommendedNonce(proposals, safe)
  const nonceError = nonceProblem(nonceText, safe)
  const nonce = nonceText === undefined || nonceError ? recommended : BigInt(nonceText)
  const asked = ask.kind === 'transaction' ? ask : undefined
  const { calls, fields, error: limitError } = useAllowanceEdits(safe, asked?.calls ?? noCalls)
  const mustHaveGas = Boolean(asked) && needsSafeTxGas(version)
  const estimate = useAnswer(
    'estimateSafeTxGas',
    asked && mustHaveGas && !asked.gas ? { safe: safe.id, calls: asked.calls } : undefined,
  )
  const gasError =
    gasText === undefined || /^[1-9]\d{0,8}$/.test(gasText.trim())
      ? undefined
      : 'The gas must be a whole number from 1 to 999,999,999.'
  const typedGas = gasText === undefined || gasError ? undefined : BigInt(gasText)
  const safeTxGas = mustHaveGas || keepsGas ? (typedGas ?? (asked?.gas || estimate.data)) : 0n

  const draft = useMemo(
    () => draftSignable(safe, ask, { calls, nonce, safeTxGas }),
    [safe, ask, calls, nonce, safeTxGas],
  )

  // The same hash may have been signed before, for a message that a site repeats above all.
  const draftId = useMemo(() => proposalIdOf(safe.chainId, hashesOf(draft).hash), [safe.chainId, draft])
  const earlier = useStoredRow('proposals', proposal ? undefined : draftId).row

  const editor = asked && !proposal && (
    <div className="card stack">
      <Disclosure summary="Change nonce or gas">
        <Field
          label="Nonce"
          inputMode="numeric"
          value={nonceText ?? String(recommended)}
          error={nonceError}
          hint={`Recommended: ${recommended}. A nonce that is in the queue competes with that transaction.`}
          onChange={setNonceText}
        />
        {mustHaveGas && (
          <Field
            label="safeTxGas"
            inputMode="numeric"
            value={gasText ?? safeTxGas?.toString() ?? ''}
            error={gasError}
            hint={`A Safe ${version} needs this figure. Gas that is not used is not paid for.`}
            onChange={setGasText}
          />
        )}
        {!mustHaveGas && Boolean(asked.gas) && (
          <Checkbox
            label={`Sign the site's gas figure of ${asked.gas?.toLocaleString('en-US')} as safeTxGas`}
            hint="With it, a failing call spends the nonce in place of reverting."
            checked={keepsGas}
            onChange={setKeepsGas}
          />
        )}
      </Disclosure>
    </div>
  )
  const obstacle = proposal
    ? undefined
    : (nonceError ??
      gasError ??
      limitError ??
      (safeTxGas === undefined ? (estimate.error ?? 'Estimating gas…') : undefined))
  return (
    <Review
      safe={safe}
      signable={proposal ?? draft}
      proposal={proposal ?? earlier}
      request={request}
      limits={!proposal && fields.length > 0 && <div className="card stack">{fields}</div>}
      editor={editor}
      calls={limitError ? undefined : calls}
      obstacle={obstacle}
      leave={leave}
    />
  )
}
