import { keccak256 } from 'viem'
import { type Deploying, saltedAddress } from '../../safe/newContracts'
import type { Case } from './case'
import { addressField, bytesField, type ShownField } from './review'

export function deploymentFields({ newContracts }: Case, action: Deploying): ShownField[] {
  const { salt, factory, code } = action
  const { address = saltedAddress(action), codeHash } = newContracts?.get(action) ?? {}
  return [
    address &&
      addressField(salt ? 'New address' : 'New address, if no other deployment comes first', address),
    codeHash && bytesField('Hash of the deployed code', codeHash),
    bytesField('Hash of the creation code', keccak256(code)),
    factory && addressField('Created by the CREATE2 factory', factory),
    salt && bytesField('Salt', salt),
    bytesField('Code', code),
  ].filter((field) => field !== undefined)
}
