import { type Address, type Hex, zeroAddress } from 'viem'
import { addressInWord } from '../core/addresses'
import { limits } from '../core/limits'
import type { SafeLookup } from '../domain/safes'
import { safeAbi, sentinel, slots } from '../safe/abi'
import { libraries, singletonVersion } from '../safe/deployments'
import type { SafeState } from '../safe/state'
import { isAtLeast } from '../safe/versions'
import { getStorageAt } from './chain'
import { account, read, readAtOnce } from './lens'
import type { Node } from './node'
import { pinTo } from './send'

/** A Safe with more says so, in `hasMoreModules`. */
export const mostModules = 100n

export function addressInSlot(word: Hex | undefined): Address | undefined {
  const address = word && addressInWord(word)
  return address === zeroAddress ? undefined : address
}

export async function readSlot(node: Node, contract: Address, slot: bigint): Promise<Address | undefined> {
  return addressInSlot(await getStorageAt(node, contract, slot))
}

/** One request for a Safe of 1.3.0 or later. Older ones cannot tell their own storage, and take a second. */
export async function readSafe(node: Node, safe: Address): Promise<SafeLookup> {
  const { block, answers } = await readAtOnce(node, [
    account(safe),
    read(safe, safeAbi, 'masterCopy'),
    read(safe, safeAbi, 'getOwners'),
    read(safe, safeAbi, 'getThreshold'),
    read(safe, safeAbi, 'nonce'),
    read(safe, safeAbi, 'getModulesPaginated', [sentinel, mostModules]),
    read(safe, safeAbi, 'getModules'),
    read(safe, safeAbi, 'getStorageAt', [slots.fallbackHandler, 1n]),
    read(safe, safeAbi, 'getStorageAt', [slots.guard, 1n]),
    read(safe, safeAbi, 'getStorageAt', [slots.moduleGuard, 1n]),
    ...libraries.map(({ address }) => account(address)),
  ])
  const [
    self,
    masterCopy,
    owners,
    threshold,
    nonce,
    modulePage,
    oldModules,
    handler,
    guard,
    moduleGuard,
    ...code
  ] = answers
  const ref = { chainId: node.chainId, safe }
  const noSafe = { ...ref, block }
  if (!self?.codeHash) return { ...noSafe, found: 'nothing', reason: 'There is no contract at this address.' }
  if (threshold === undefined || nonce === undefined)
    return { ...noSafe, found: 'other-contract', reason: 'This address is a contract, but not a Safe.' }

  const pinned = pinTo(node, block)
  const singleton = masterCopy ?? (await readSlot(pinned, safe, slots.singleton))
  const version = singleton && singletonVersion(singleton)
  if (!singleton || !version)
    return {
      ...noSafe,
      found: 'unknown-singleton',
      reason: `This contract looks like a Safe, but its singleton ${singleton ?? zeroAddress} is not a released Safe version. Shards cannot tell what a signature for it would do.`,
    }
  if (!owners?.length || owners.length > limits.owners)
    return {
      ...noSafe,
      found: 'other-contract',
      reason: `This Safe has no owners, or more than the limit of ${limits.owners}.`,
    }

  // A page ends with the module to go on from. Safe 1.0.0 has no pages, and the lens drops a reply that is too long.
  const hasMoreModules = modulePage ? BigInt(modulePage[1]) > BigInt(sentinel) : !oldModules
  const state: SafeState = {
    version,
    singleton,
    owners: [...owners],
    threshold: Number(threshold),
    nonce,
    modules: [...(modulePage?.[0] ?? oldModules ?? [])],
    ...(hasMoreModules && { hasMoreModules }),
    guard: addressInSlot(guard),
    moduleGuard: isAtLeast(version, '1.5.0') ? addressInSlot(moduleGuard) : undefined,
    fallbackHandler: isAtLeast(version, '1.3.0')
      ? addressInSlot(handler)
      : await readSlot(pinned, safe, slots.fallbackHandler),
    balance: self.balance,
    libraries: libraries
      .filter(({ codeHash }, index) => code[index]?.codeHash === codeHash)
      .map(({ address }) => address),
    block,
  }
  return { ...ref, found: 'safe', state }
}
