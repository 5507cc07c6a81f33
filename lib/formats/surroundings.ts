import type { KeyProof } from '../safe/keyProof'
import type { SafeRef } from '../safe/state'
import type { SafeVersion } from '../safe/versions'
import type { ForeignProposal } from './foreign/foreign'
import type { Pointer } from './foreign/webLink'

export type AskedNode = {
  chainId: number
  versionOf(safe: SafeRef): Promise<SafeVersion>
  isSignedByContract(proof: KeyProof): Promise<boolean>
}

/** What a node or a server adds to a file that `inspect` reads. */
export type Surroundings = {
  connect?(): Promise<AskedNode>
  follow?(pointer: Pointer): Promise<ForeignProposal>
}
