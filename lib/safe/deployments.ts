import type { Address } from 'viem'
import { includesAddress, sameAddress } from '../core/addresses'
import { failure } from '../core/errors'
import { deployments } from './deployments.generated'
import type { SafeVersion } from './versions'

export type Deployment = (typeof deployments)[number]
export type ContractName = Deployment['name']

const libraryNames = [
  'MultiSend',
  'MultiSendCallOnly',
  'SignMessageLib',
  'CreateCall',
  'SafeMigration',
] as const

export type LibraryName = (typeof libraryNames)[number]

export const deploymentsOf = (...names: ContractName[]): Deployment[] =>
  deployments.filter(({ name }) => names.includes(name))

/** The contracts that are made to be called by delegate call. */
export const libraries: readonly Deployment[] = deploymentsOf(...libraryNames)

export const deploymentAt = (address: string): Deployment | undefined =>
  deployments.find((deployment) => sameAddress(deployment.address, address))

export function singletonVersion(address: Address): SafeVersion | undefined {
  const deployment = deploymentAt(address)
  return deployment?.name === 'Safe' || deployment?.name === 'SafeL2' ? deployment.version : undefined
}

// 1.4.1's libraries serve every version and are the most widely trusted by gateways. 1.5.0's come
// last because its MultiSend reads the zero address as the Safe itself.
const preference: SafeVersion[] = ['1.4.1', '1.3.0', '1.1.1', '1.5.0']

/** Picks among the libraries whose code was verified on the chain: a delegate call to nothing "succeeds". */
export function pickLibrary(name: LibraryName, verified: readonly Address[]): Address {
  const [best] = deploymentsOf(name)
    .filter(({ address }) => includesAddress(verified, address))
    .sort((a, b) => preference.indexOf(a.version) - preference.indexOf(b.version))
  if (!best)
    throw failure(
      'not-possible',
      `This needs Safe's ${name} contract, which is not deployed on this network.`,
    )
  return best.address
}
