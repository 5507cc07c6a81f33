import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { formatAmount, parseAmount, toDecimal } from '../../core/amounts'
import { invalid } from '../../core/errors'
import { inField } from '../../core/fields'
import { reveal } from '../../core/text'
import type { Holding } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { leftOf } from '../../safe/spendingLimits'
import { type Transfer, transferCall } from '../../safe/tokens'
import { AddressField } from '../addresses/AddressField'
import { resolveField } from '../addresses/resolveField'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { PayerChoice, usePayer } from '../limits/PayerChoice'
import { go, routes } from '../shell/routes'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { useAnswer } from '../state/useAnswer'
import { command } from '../state/worker'
import { AssetSelect } from './AssetSelect'

export function SendDialog({
  safe,
  holdings,
  initial,
  spender,
  onClose,
}: {
  safe: AddedSafe
  holdings: Holding[]
  /** Absent for the network's own currency. */
  initial?: Address
  /** The account whose spending limit is to pay, if the user has chosen one. */
  spender?: Address
  onClose(): void
}): ReactNode {
  const { chainId } = safe
  const [token, setToken] = useState(initial)
  const [recipient, setRecipient] = useState('')
  const [amountText, setAmountText] = useState('')
  const sending = useAction()
  const onChain = useAnswer('readHolding', token ? { safe: safe.id, token } : undefined)
  const holding = token ? onChain.data : holdings[0]
  const payer = usePayer(safe, token, spender)
  const { limit } = payer
  const most = holding && (limit && leftOf(limit) < holding.balance ? leftOf(limit) : holding.balance)

  function transferTo(to: Address): Transfer & { amount: bigint } {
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
    const transfer = await inField('amount', () => transferTo(to))
    if (!limit) return void (await requestReview(safe, [transferCall(safe.safe, transfer)]))
    const { module, spender } = limit
    const payment = { safe: safe.id, module, spender, token, to, amount: transfer.amount }
    go(routes.limitPayment({ ...safe, id: await command('draftLimitPayment', payment) }))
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
        <AssetSelect assets={[...holdings, ...payer.assets]} value={token} onChange={setToken} />
        <PayerChoice safe={safe} payer={payer} />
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
            onClick={() => holding && setAmountText(toDecimal(most ?? 0n, holding.decimals))}
          >
            Max
          </Button>
        </div>
        <Failure error={sending.formError} />
        <Button
          kind="primary"
          type="submit"
          busy={sending.busy}
          disabled={onChain.isLoading || payer.isLoading}
        >
          Review
        </Button>
      </Form>
    </Dialog>
  )
}
