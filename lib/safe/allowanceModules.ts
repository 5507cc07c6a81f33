// Safe's Allowance module is known by its address and its code.
import { type Address, type Hex, keccak256 } from 'viem'
import { allowanceModules } from './allowanceModules.generated'

export type ModuleDeployment = (typeof allowanceModules)[number]

/**
 * Safe publishes no hashes for it, so these are of its source as released, built by solc 0.7.4 and 0.7.6 with no
 * optimiser. They leave out the compiler's metadata, which never runs, and which differs with the builder's folder.
 */
const codeHashes: Record<ModuleDeployment['version'], Hex> = {
  '0.1.0': '0x1703f99e708ecdffc4191cb73511b1dc13eaacf3a94cec4b18ad2075f4f4a6ec',
  '0.1.1': '0xfe1d13450d0cc73a5ead54e4cd7e7e15beccd04e8b434a8c7cde9afe90e5fa91',
}

const metadataBytes = 53

export const allowanceModuleAt = (address: Address): ModuleDeployment | undefined =>
  allowanceModules.find((each) => each.address === address)

export const isPublishedOn = ({ chains }: ModuleDeployment, chainId: number): boolean =>
  (chains as readonly number[]).includes(chainId)

export const isPublishedCode = ({ version }: ModuleDeployment, code: Hex): boolean =>
  code.length > 2 + metadataBytes * 2 &&
  keccak256(code.slice(0, -metadataBytes * 2) as Hex) === codeHashes[version]

/** The Safe's own, oldest first, which is the order in which Safe{Wallet} looks for one. */
export const enabledModules = (modules: readonly Address[]): ModuleDeployment[] =>
  allowanceModules.filter(({ address }) => modules.includes(address))

/** Those to enable, best first: as in Safe{Wallet}, the newest that is published for the chain. */
export const modulesToEnable = (chainId: number): ModuleDeployment[] =>
  allowanceModules
    .toReversed()
    .sort((a, b) => Number(isPublishedOn(b, chainId)) - Number(isPublishedOn(a, chainId)))
