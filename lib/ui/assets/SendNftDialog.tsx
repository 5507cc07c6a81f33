import { type ReactNode, useState } from 'react'
import { formatAmount } from '../../core/amounts'
import { invalid } from '../../core/errors'
import { inField } from '../../core/fields'
import { quote } from '../../core/text'
import type { Collectible } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { nftTransfer, type Transfer, transferCall } from '../../safe/tokens'
import { AddressField } from '../addresses/AddressField'
import { resolveField } from '../addresses/resolveField'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { fetchQuery, useQuery } from '../state/useQuery'
import { command } from '../state/worker'
import { nftTitle } from './nftTitle'

function parseQuantity(text: string, held: bigint): bigint {
  if (!/^(\d+|\d{1,3}(,\d{3})+)$/.test(text.trim()))
    throw invalid(`${quote(text)} is not a quantity. Use a whole number, such as 3.`)
  const quantity = BigInt(text.replaceAll(',', ''))
  if (quantity === 0n) throw invalid('The quantity must be more than zero.')
  if (quantity > held) throw invalid(`The Safe holds only ${formatAmount(held, 0)}.`)
  return quantity
}

type Props = { safe: AddedSafe; nft: Collectible; onClose(): void }

export function SendNftDialog({ safe, nft, onClose }: Props): ReactNode {
  const { chainId } = safe
  const { token, tokenId: id } = nft
  const [recipient, setRecipient] = useState('')
  const [quantity, setQuantity] = useState('1')
  const sending = useAction()
  const question = { safe: safe.id, nfts: [{ token, tokenId: id }] }
  const latest = useQuery('heldNfts', question, safe.readAt).data?.data
  const amountHeld = (latest ? latest[0] : nft)?.held?.amount ?? 0n

  async function review(): Promise<void> {
    const to = await resolveField('recipient', { chainId, text: recipient })
    const [{ data }, tokens] = await Promise.all([
      fetchQuery('heldNfts', question),
      command('describeTokens', { chainId, tokens: [token] }),
    ])
    const held = data[0]?.held
    if (!held) throw invalid('The Safe no longer holds this NFT.')
    const transfer: Transfer =
      held.standard === 'erc1155'
        ? {
            standard: 'erc1155',
            token,
            to,
            id,
            amount: await inField('quantity', () => parseQuantity(quantity, held.amount)),
          }
        : nftTransfer(tokens[token], { token, to, id })
    await requestReview(safe, [transferCall(safe.safe, transfer)])
  }

  return (
    <Dialog title={`Send ${nftTitle(nft)}`} onClose={onClose}>
      <Form onSubmit={() => sending.run(review)}>
        <AddressField
          label="Recipient"
          chainId={chainId}
          value={recipient}
          onChange={setRecipient}
          {...sending.faultAt('recipient')}
        />
        {nft.held?.standard === 'erc1155' && (
          <>
            <Field
              label="Quantity"
              inputMode="numeric"
              value={quantity}
              onChange={setQuantity}
              {...sending.faultAt('quantity')}
            />
            <div className="row spread">
              <span className="small muted break">The Safe holds {formatAmount(amountHeld, 0)}</span>
              <Button kind="quiet" onClick={() => setQuantity(String(amountHeld))}>
                Max
              </Button>
            </div>
          </>
        )}
        <Failure error={sending.formError} />
        <Button kind="primary" type="submit" busy={sending.busy}>
          Review
        </Button>
      </Form>
    </Dialog>
  )
}
