import * as z from 'zod/mini'
import { address, uint } from '../../core/schemas'
import { standard } from './functionReader'
import { amountOf, party, type Reader, say, time } from './reader'
import { hasType, verifierOf } from './typedTypes'

const fields = 'address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce'
const schema = z.object({ from: address, to: address, value: uint, validAfter: uint, validBefore: uint })

/** USDC takes these from a Safe, so the signature is itself a payment. */
export const authorisedTransfer: Reader = {
  source: standard('ERC-3009'),
  readTypedData(typedData) {
    const token = verifierOf(typedData)
    const isOne = ['TransferWithAuthorization', 'ReceiveWithAuthorization'].some((name) =>
      hasType(typedData, { [name]: fields }),
    )
    if (!token || !isOne) return undefined
    const { from, to, value, validAfter, validBefore } = schema.parse(typedData.message)
    return {
      sentence: say`Send ${amountOf(token, value)} to ${party(to)}, by this signature alone`,
      fields: [
        ['From', party(from)],
        ['To', party(to)],
        ['Token', party(token)],
        ['Valid from', time(validAfter)],
        ['Valid until', time(validBefore)],
      ],
      roles: [{ role: 'payment', from, to, token, amount: value }],
    }
  },
}
