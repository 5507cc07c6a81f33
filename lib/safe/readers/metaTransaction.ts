import * as z from 'zod/mini'
import { address, hex, uint } from '../../core/schemas'
import { decodeCall } from '../decode'
import { rolesOf } from '../roles'
import { call } from '../transactions'
import { standard } from './functionReader'
import { amountOf, bytes, type Field, party, type Reader, say, text } from './reader'
import { hasType, verifierOf } from './typedTypes'

const MetaTransaction = 'uint256 nonce,address from,bytes functionSignature'
const schema = z.object({ nonce: uint, from: address, functionSignature: hex })

/** The contract calls itself in the signer's name. Only a token's own transfers and approvals are opened. */
export const metaTransaction: Reader = {
  source: standard('of meta-transactions'),
  readTypedData(typedData) {
    const contract = verifierOf(typedData)
    if (!contract || !hasType(typedData, { MetaTransaction })) return undefined
    const { nonce, from, functionSignature: data } = schema.parse(typedData.message)
    const action = decodeCall(call(contract, data), from, [])
    const lead = say`Let anyone have ${party(contract)}`
    const fields: Field[] = [
      ['Contract', party(contract)],
      ['In the name of', party(from)],
      ['Nonce', text(nonce)],
      ['Call data', bytes(data)],
    ]
    const roles = rolesOf(action, {})
    if (action.kind === 'transfer')
      return {
        sentence: say`Send ${amountOf(contract, action.amount)} to ${party(action.to)}, by this signature alone`,
        fields: [['From', party(action.from)], ['To', party(action.to)], ...fields],
        roles,
      }
    if (action.kind === 'grant' && action.grant.kind === 'erc20')
      return {
        sentence: say`Let ${party(action.grant.spender)} spend ${action.adds ? 'a further ' : ''}${amountOf(contract, action.amount)}, by this signature alone`,
        fields: [['Spender', party(action.grant.spender)], ...fields],
        roles,
      }
    return {
      sentence: say`${lead} run a call in the name of ${party(from)}`,
      fields,
      roles: [...roles, { role: 'unseen', party: contract, what: 'what the call in this message does' }],
    }
  },
}
