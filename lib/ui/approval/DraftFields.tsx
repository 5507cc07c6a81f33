import { useIsMutating } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { briefAddress, reveal, shorten } from '../../core/text'
import type { Draft, DraftChoices } from '../../domain/drafting'
import type { RequestOf } from '../../domain/requests'
import { useNames } from '../addresses/names'
import { Disclosure } from '../kit/Disclosure'
import { Checkbox, Field } from '../kit/Field'
import { queryClient } from '../state/queryClient'

type Props = { draft: Draft; choices: DraftChoices; onChange(change: DraftChoices): void }

/** From the press of a button on, the draft is on its way to a wallet, and an edit would only change the screen. */
const Card = ({ children }: { children: ReactNode }): ReactNode => (
  <fieldset className="card stack" disabled={useIsMutating({}, queryClient) > 0}>
    {children}
  </fieldset>
)

/** Lets the user turn each unlimited approval into an amount. */
export function LimitFields({ draft, choices, onChange, chainId }: Props & { chainId: number }): ReactNode {
  const nameOf = useNames(chainId)
  if (draft.limits.length === 0) return null
  return (
    <Card>
      {draft.limits.map(({ index, grant: { spender }, symbol, error }) => (
        <Field
          key={index}
          label={`Limit ${nameOf(spender) ?? briefAddress(spender)} to an amount of ${reveal(shorten(symbol)) || 'the token'}`}
          placeholder="Unlimited"
          inputMode="decimal"
          value={choices.limits?.[index] ?? ''}
          error={error}
          onChange={(text) => onChange({ limits: { ...choices.limits, [index]: text } })}
        />
      ))}
    </Card>
  )
}

export function DraftEditor({
  draft,
  choices,
  onChange,
  ask,
}: Props & Pick<RequestOf<'transaction'>, 'ask'>): ReactNode {
  const { recommendedNonce, nonceError, gas, signable } = draft
  return (
    <Card>
      <Disclosure summary="Change nonce or gas">
        <Field
          label="Nonce"
          inputMode="numeric"
          value={choices.nonce ?? String(ask.nonce ?? recommendedNonce)}
          error={nonceError}
          hint={`Recommended: ${recommendedNonce}. A nonce that is in the queue competes with that transaction.`}
          onChange={(nonce) => onChange({ nonce })}
        />
        {gas && (
          <Field
            label="safeTxGas"
            inputMode="numeric"
            value={choices.safeTxGas ?? gas.value?.toString() ?? ''}
            error={gas.error}
            hint={`A Safe ${signable.safeVersion} needs this figure. Gas that is not used is not paid for.`}
            onChange={(safeTxGas) => onChange({ safeTxGas })}
          />
        )}
        {!gas && Boolean(ask.gas) && (
          <Checkbox
            label={`Sign the site's gas figure of ${ask.gas?.toLocaleString('en-US')} as safeTxGas`}
            hint="With it, a failing call spends the nonce in place of reverting."
            checked={choices.keepsGas === true}
            onChange={(keepsGas) => onChange({ keepsGas })}
          />
        )}
      </Disclosure>
    </Card>
  )
}
