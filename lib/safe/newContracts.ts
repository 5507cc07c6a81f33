import { type Address, getContractAddress } from 'viem'
import type { Action } from './decode'

export type Deploying = Extract<Action, { kind: 'deploy' }>

export const isDeploying = (action: Action): action is Deploying => action.kind === 'deploy'

/** Only a contract that an account creates itself uses up one of its nonces. */
export const isOwnDeployment = (action: Action): action is Deploying => isDeploying(action) && !action.factory

/** One with a salt has its address whenever it is made. */
export const saltedAddress = ({ salt, code, factory, account }: Deploying): Address | undefined =>
  salt && getContractAddress({ opcode: 'CREATE2', from: factory ?? account, bytecode: code, salt })

/** Where the contracts of `actions` end up, for an account whose own nonce is `nonce` before them. */
export function newAddresses(actions: readonly Action[], from: Address, nonce: bigint): Map<Action, Address> {
  const addresses = new Map<Action, Address>()
  let next = nonce
  for (const action of actions.filter(isDeploying).filter(({ account }) => account === from)) {
    addresses.set(action, saltedAddress(action) ?? getContractAddress({ from, nonce: next }))
    if (isOwnDeployment(action)) next++
  }
  return addresses
}
