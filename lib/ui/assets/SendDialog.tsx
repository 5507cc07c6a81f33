import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { formatAmount, parseAmount, toDecimal } from '../../core/amounts'
import { invalid } from '../../core/errors'
import { inField } from '../../core/fields'
import { briefAddress, reveal, shorten } from '../../core/text'
import type { Holding } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { type Transfer, transferCall } from '../../safe/tokens'
import { AddressField } from '../addresses/AddressField'
import { resolveField } from '../addresses/resolveField'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, Select } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { useAnswer } from '../state/useAnswer'

export function SendDialog({
  safe,
  holdings,
  initial,
  onClose,
}: {
  safe: AddedSafe
  holdings: Holding[]
  /** Absent for the network's own currency. */
  initial?: Address
  onClose(): void
}): ReactNode {
  const { chainId } = safe
  const [token, setToken] = useState(initial)
  const [recipient, setRecipient] = useState('')
  const [amountText, setAmountText] = useState('')
  const sending = useAction()
  const onChain = useAnswer('readHolding', token ? { safe: safe.id, token } : undefined)
  const holding = token ? onChain.data : holdings[0]

  function transferTo(to: Address): Transfer {
    if (!holding) throw invalid(onChain.error ?? "The token's decimals are still being read. Try again.")
    const amount = parseAmount(amountText, holding.decimals)
    if (amount === 0n) throw invalid('The amount must be more than zero.')
    if (amount > holding.balance)
      throw invalid(
        `The Safe holds only ${formatAmount(holding.balance, holding.decimals)} ${reveal(holding.symbol)}.`,
      )
    return token ? { standard: 'erc20', token, to, amount } : { standard: 'coin', to, amount }
  }

  async function review(): Promise<void> {
    const to = await resolveField('recipient', { chainId, text: recipient })
    await requestReview(safe, [transferCall(safe.safe, await inField('amount', () => transferTo(to)))])
  }

  return (
    <Dialog title="Send" onClose={onClose}>
      <Form onSubmit={() => sending.run(review)}>
        <AddressField
          label="Recipient"
          chainId={chainId}
          value={recipient}
          onChange={setRecipient}
          {...sending.faultAt('recipient')}
        />
        <Select
          label="Asset"
          value={token ?? ''}
          options={holdings.map((each) => [
            each.token ?? '',
            `${reveal(shorten(each.symbol))}${each.token ? ` (${briefAddress(each.token)})` : ''}`,
          ])}
          onChange={(value) => setToken((value as Address) || undefined)}
        />
        <Field
          label="Amount"
          inputMode="decimal"
          placeholder="0.00"
          value={amountText}
          onChange={setAmountText}
          {...sending.faultAt('amount')}
        />
        <div className="row spread">
          <span className="small muted break">
            {holding
              ? `Balance: ${formatAmount(holding.balance, holding.decimals)} ${reveal(holding.symbol)}`
              : (onChain.error ?? 'Reading the balance…')}
          </span>
          <Button
            kind="quiet"
            disabled={!holding}
            onClick={() => holding && setAmountText(toDecimal(holding.balance, holding.decimals))}
          >
            Max
          </Button>
        </div>
        <Failure error={sending.formError} />
        <Button kind="primary" type="submit" busy={sending.busy} disabled={onChain.isLoading}>
          Review
        </Button>
      </Form>
    </Dialog>
  )
}
