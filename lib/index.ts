// The package's public entry: what a program needs to read, check and write a Safe's proposals. It touches no network.
export { CodedError, type ErrorKind } from './core/errors'
export { inspect } from './formats/inspect'
export { readLink, writeLink } from './formats/link'
export { readProposal, type SharedProposal, writeProposal } from './formats/proposal'
export { hashesOf, type Payload, type Signable } from './safe/hashes'
export { type OwnerSignature, pack, recover } from './safe/signatures'
export { batch, type Call, call, type SafeTransaction, toTransaction } from './safe/transactions'
