// What a file of calls holds, whichever tool wrote it.
import type { Address } from 'viem'
import { invalid } from '../core/errors'
import { pickLibrary } from '../safe/deployments'
import type { Method } from '../safe/methods'
import type { Call } from '../safe/transactions'

export type Batch = {
  chainId: number
  safe?: Address
  name?: string
  /** A script was run as its Safe, so its calls hold for no other. */
  isScript?: boolean
  /** The only delegate calls are deployments. */
  calls: Call[]
  methods: Method[]
  warnings: string[]
}

/** Its calls for one Safe, with deployments through the CreateCall that this Safe's chain has. */
export function callsFor(batch: Batch, safe: Address | undefined, libraries: readonly Address[]): Call[] {
  if (batch.isScript && safe && batch.safe !== safe)
    throw invalid(
      `This script was run as ${batch.safe}, and not as the Safe ${safe}. Run it again with --sender ${safe}.`,
    )
  return batch.calls.map((call) =>
    call.operation === 1 ? { ...call, to: pickLibrary('CreateCall', libraries) } : call,
  )
}
