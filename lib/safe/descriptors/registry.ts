// The whole public registry. Only the build, the `shards` command and tests import this: it is half a megabyte.
import { ERCS, OURS } from 'micro-eth-signer/clearsig/repo.js'
import { CLEARSIG_REPO_FULL } from 'micro-eth-signer/clearsig/repo-full.js'
import { packRegistry } from './descriptor'

let packed: Map<string, unknown> | undefined

export function registryFiles(): Map<string, unknown> {
  packed ??= packRegistry({ ...ERCS, ...OURS, ...CLEARSIG_REPO_FULL })
  return packed
}

export const readRegistryFile = async (path: string): Promise<unknown> => registryFiles().get(path)
