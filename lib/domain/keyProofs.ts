import * as z from 'zod/mini'
import { address, hex } from '../core/schemas'

/** A would-be owner's signature of the text for one Safe. It was verified before it was stored. */
export const keyProofSchema = z.object({ id: z.string(), safe: z.string(), owner: address, signature: hex })
