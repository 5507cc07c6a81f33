// ERC-7730 descriptors: which contracts one is bound to, and the registry in the form that the extension packages.
import { type ClearSigDef, repository } from 'micro-eth-signer/clearsig.js'
import { type Address, getAddress } from 'viem'
import { asRecord } from '../../core/json'
import { type TokenFacts, tokenFactsSchema } from '../tokens'
import { indexPath } from './indexPath'

/** A descriptor with all that it includes, by path. The descriptor itself comes first. */
export type Descriptor = Record<string, ClearSigDef>

export type Binding = { chainId: number; address: Address }

/** The chains and addresses on which a descriptor counts. It throws for one that cannot be read. */
export function bindingsOf(descriptor: Descriptor): Binding[] {
  const { contracts, eip712 } = repository(descriptor)
  return [contracts, eip712].flatMap((byChain) =>
    Object.entries(byChain).flatMap(([chainId, byAddress]) =>
      Object.keys(byAddress).map((address) => ({ chainId: Number(chainId), address: getAddress(address) })),
    ),
  )
}

/** A part of the metadata. That of the descriptor outranks that of what it includes. */
const metadataOf = (descriptor: Descriptor, name: string): unknown =>
  Object.values(descriptor)
    .map((file) => asRecord(file.metadata)[name])
    .find((value) => value !== undefined)

export function ownerOf(descriptor: Descriptor): string | undefined {
  const owner = metadataOf(descriptor, 'owner')
  return typeof owner === 'string' && owner ? owner : undefined
}

/** For each address of one chain: the files of its descriptors, who makes it, and its facts if it is a token. */
export type RegistryIndex = Record<
  Address,
  { files: string[]; owner?: string; token?: TokenFacts } | undefined
>

/** @deprecated Import this from `./indexPath`. */
export { indexPath } from './indexPath'

function withIncludes(registry: Descriptor, path: string): Descriptor {
  const file = registry[path] ?? {}
  const included = [file.includes ?? []]
    .flat()
    .map((name: string) => (registry[name] ? name : new URL(name, `file:///${path}`).pathname.slice(1)))
  return Object.assign({ [path]: file }, ...included.map((name) => withIncludes(registry, name)))
}

/** One file for each descriptor, and an index for each chain, so that a review reads only what it needs. */
export function packRegistry(registry: Descriptor): Map<string, unknown> {
  const files = new Map<string, unknown>()
  for (const [number, path] of Object.keys(registry).entries()) {
    const descriptor = withIncludes(registry, path)
    const { ticker: symbol, decimals } = asRecord(metadataOf(descriptor, 'token'))
    const token = tokenFactsSchema.safeParse({ standard: 'erc20', symbol, decimals }).data
    const file = `registry/${number}.json`
    for (const { chainId, address } of bindingsOf(descriptor)) {
      const index = (files.get(indexPath(chainId)) ?? {}) as RegistryIndex
      const known = index[address]
      index[address] = {
        files: [...new Set([...(known?.files ?? []), file])],
        owner: known?.owner ?? ownerOf(descriptor),
        token: known?.token ?? token,
      }
      files.set(indexPath(chainId), index).set(file, descriptor)
    }
  }
  return files
}
