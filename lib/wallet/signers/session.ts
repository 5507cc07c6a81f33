import type { Connection } from '../../domain/signers'
import type { Signer } from '../../signers/signer'
import type { Dialogue } from './exchange'

/** An exchange with a wallet that is connected, or was until it locked. */
export type Session = Dialogue & { connection: Connection; signer: Signer }
