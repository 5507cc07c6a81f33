import {
  type Address,
  encodeFunctionData,
  encodePacked,
  getCreate2Address,
  type Hex,
  keccak256,
  parseAbi,
  zeroAddress,
} from 'viem'
import { failure } from '../core/errors'
import { libraryAbi } from './abi'
import { type ContractName, type Deployment, deploymentAt, deploymentsOf } from './deployments'
import { assertOwnership, type Ownership } from './settings'
import type { SafeState } from './state'
import { type Call, delegateCall } from './transactions'
import { isAtLeast, type SafeVersion } from './versions'

export const creationAbi = parseAbi([
  'function setup(address[] owners, uint256 threshold, address to, bytes data, address fallbackHandler, address paymentToken, uint256 payment, address paymentReceiver)',
  'function setupToL2(address l2Singleton)',
  'function createProxyWithNonce(address singleton, bytes initializer, uint256 saltNonce) returns (address)',
  'function proxyCreationCode() pure returns (bytes)',
])

const parts = ['Safe', 'SafeL2', 'SafeProxyFactory', 'CompatibilityFallbackHandler', 'SafeToL2Setup'] as const

/** All that a new Safe can be made from. */
export const creationContracts: Deployment[] = deploymentsOf(...parts)

export type Recipe = {
  version: SafeVersion
  factory: Address
  singleton: Address
  initializer: Hex
  salt: bigint
}

/** `available` is what every chosen chain has. One recipe for all of them gives one address on all of them. */
export function recipeFor(
  ownership: Ownership,
  salt: bigint,
  chainIds: readonly number[],
  available: readonly Deployment[],
): Recipe {
  assertOwnership(ownership)
  for (const version of ['1.5.0', '1.4.1', '1.3.0'] as const) {
    const find = (name: ContractName): Address | undefined =>
      available.find((each) => each.name === name && each.version === version)?.address
    const [plain, l2, factory, handler, toL2] = parts.map(find)
    if (!plain || !l2 || !factory || !handler) continue
    // Indexers need the L2 singleton's events everywhere but on Ethereum. SafeToL2Setup switches to it there by itself.
    const extra = toL2
      ? encodeFunctionData({ abi: creationAbi, functionName: 'setupToL2', args: [l2] })
      : '0x'
    const initializer = encodeFunctionData({
      abi: creationAbi,
      functionName: 'setup',
      args: [
        ownership.owners,
        BigInt(ownership.threshold),
        toL2 ?? zeroAddress,
        extra,
        handler,
        zeroAddress,
        0n,
        zeroAddress,
      ],
    })
    return {
      version,
      factory,
      singleton: toL2 || chainIds.every((id) => id === 1) ? plain : l2,
      initializer,
      salt,
    }
  }
  throw failure('not-possible', 'No version of Safe is deployed on all of these networks.')
}

export function addressOf({ factory, singleton, initializer, salt }: Recipe, proxyCode: Hex): Address {
  return getCreate2Address({
    from: factory,
    salt: keccak256(encodePacked(['bytes32', 'uint256'], [keccak256(initializer), salt])),
    bytecode: encodePacked(['bytes', 'uint256'], [proxyCode, BigInt(singleton)]),
  })
}

export const encodeCreation = ({ singleton, initializer, salt }: Recipe): Hex =>
  encodeFunctionData({
    abi: creationAbi,
    functionName: 'createProxyWithNonce',
    args: [singleton, initializer, salt],
  })

/** The upgrades that this chain has a verified migration for. A handler of the user's own choosing is kept. */
export function upgradesFor({
  version,
  singleton,
  fallbackHandler,
  libraries,
}: SafeState): { version: SafeVersion; call: Call }[] {
  const isL2 = deploymentAt(singleton)?.name === 'SafeL2'
  const keepsHandler =
    fallbackHandler &&
    !['CompatibilityFallbackHandler', 'DefaultCallbackHandler'].includes(
      deploymentAt(fallbackHandler)?.name ?? '',
    )
  const functionName =
    `migrate${isL2 ? 'L2' : ''}${keepsHandler ? 'Singleton' : 'WithFallbackHandler'}` as const
  return deploymentsOf('SafeMigration')
    .filter((migration) => libraries.includes(migration.address) && !isAtLeast(version, migration.version))
    .map((migration) => ({
      version: migration.version,
      call: delegateCall(migration.address, encodeFunctionData({ abi: libraryAbi, functionName })),
    }))
}
