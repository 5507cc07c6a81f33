import { type ReactNode, useState } from 'react'
import { toDecimal } from '../../core/amounts'
import { unique } from '../../core/lists'
import { address } from '../../core/schemas'
import type { AddedSafe } from '../../domain/safes'
import { assetAmount, type Vocabulary } from '../../safe/describe'
import type { Limit } from '../../safe/spendingLimits'
import { AddressField } from '../addresses/AddressField'
import { FullAddress } from '../addresses/FullAddress'
import { resolveField } from '../addresses/resolveField'
import { useContact } from '../addresses/useContact'
import { type AssetName, AssetSelect } from '../assets/AssetSelect'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, Select } from '../kit/Field'
import { Failure, Notice } from '../kit/Notice'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import type { LimitList } from './useLimits'
import { assetOf, howOften } from './wording'

/** Safe{Wallet}'s periods, in minutes: once, a day, a week, and 30 days, which it calls a month. */
const periods = [0, 1440, 10_080, 43_200]

const periodName = (minutes: number): string =>
  minutes === 0 ? 'Once, with no reset' : howOften(minutes).replace('every', 'Every')

function typedAmount({ currency, tokens }: Vocabulary, { token, amount }: Limit): string {
  const facts = token ? tokens[token] : currency
  return facts && 'decimals' in facts ? toDecimal(amount, facts.decimals) : ''
}

type Props = {
  safe: AddedSafe
  list: LimitList
  words: Vocabulary
  assets: AssetName[]
  /** The limit to change. */
  limit?: Limit
  onClose(): void
}

export function LimitDialog({ safe, list, words, assets, limit, onClose }: Props): ReactNode {
  const { chainId } = safe
  const [who, setWho] = useState('')
  const [token, setToken] = useState(limit?.token)
  const [amount, setAmount] = useState(limit ? typedAmount(words, limit) : '')
  const [minutes, setMinutes] = useState(limit?.minutes ?? 0)
  const action = useAction()
  const typed = who.trim().toLowerCase()
  const contact = useContact(chainId, typed)
  const named = address.safeParse(typed).data ?? contact
  const old = limit ?? list.limits.find((each) => each.spender === named && each.token === token)

  async function review(): Promise<void> {
    const spender = limit?.spender ?? (await resolveField('spender', { chainId, text: who }))
    const wanted = { safe: safe.id, module: limit?.module, spender, token, amount, minutes }
    await requestReview(safe, await command('callsToSetLimit', wanted))
  }

  return (
    <Dialog title={limit ? 'Change a spending limit' : 'New spending limit'} onClose={onClose}>
      <Form onSubmit={() => action.run(review)}>
        {limit ? (
          <FullAddress chainId={chainId} address={limit.spender} />
        ) : (
          <>
            <AddressField
              label="Who may spend"
              chainId={chainId}
              hint="They need not be an owner. They pay the network's fee themselves."
              value={who}
              onChange={setWho}
              {...action.faultAt('spender')}
            />
            <AssetSelect assets={assets} value={token} onChange={setToken} {...action.faultAt('token')} />
          </>
        )}
        <Field
          label="Amount"
          aside={limit && assetOf(words, limit)}
          inputMode="decimal"
          placeholder="0.00"
          value={amount}
          onChange={setAmount}
          {...action.faultAt('amount')}
        />
        <Select
          label="How often"
          value={String(minutes)}
          options={unique([...periods, limit?.minutes ?? 0]).map((each) => [String(each), periodName(each)])}
          hint={minutes > 0 && 'What is not spent does not carry over.'}
          onChange={(value) => setMinutes(Number(value))}
          {...action.faultAt('minutes')}
        />
        {old && (
          <Notice>
            This replaces the limit of {assetAmount(words, old, old.amount)} {howOften(old.minutes)}.
            {old.spent > 0n &&
              ` The ${assetAmount(words, old, old.spent)} spent so far will no longer count, so the whole new amount can be spent at once.`}
          </Notice>
        )}
        {list.limits.length > 0 && !list.modules.some(({ isEnabled }) => isEnabled) && (
          <Notice tone="warn">
            This turns spending limits on, and with them every limit that is listed as off.
          </Notice>
        )}
        <Failure error={limit && !action.faultAt('amount').error ? action.error : action.formError} />
        <Button kind="primary" type="submit" busy={action.busy}>
          Review
        </Button>
      </Form>
    </Dialog>
  )
}
