// A site's flow, rehearsed on top of the chain. None of it is a proposal, so none of it can be shown as paid.
import * as z from 'zod/mini'
import { address, hash, hex, uint } from '../core/schemas'
import { count } from '../core/text'
import { type Call, callSchema } from '../safe/transactions'

const stepSchema = z.object({
  /** The site's call, which it may send again. */
  request: z.string(),
  /** What the site was given in place of a transaction's hash. */
  hash,
  calls: z.array(callSchema),
  /** The newest block when it was recorded, in which the site is told that it ran. */
  block: z.object({ number: uint, hash }),
  gasUsed: uint,
  logs: z.array(z.object({ address, topics: z.array(hash), data: hex })),
  deployed: z.optional(address),
  /** The Safe's account nonce at that deployment. */
  creationNonce: z.optional(uint),
  isBridging: z.boolean(),
})

export type RecordedStep = z.infer<typeof stepSchema>

export const recordingSchema = z.object({
  /** The site's origin. */
  id: z.string(),
  safe: z.string(),
  steps: z.array(stepSchema),
  /** Whether the site has read the chain through Shards since its first step. */
  sight: z.enum(['unknown', 'seen', 'unseen']),
  /** Why the site's last request was not recorded. */
  refusal: z.optional(z.string()),
  /** A step that worked when it was recorded, and that the chain has since spoilt. */
  spoilt: z.optional(z.object({ step: z.int(), reason: z.string() })),
  /** The request that reviews its batch. With one it is stopped, and it is kept until that is signed or shared. */
  review: z.optional(z.string()),
})

export type Recording = z.infer<typeof recordingSchema>

export const callsOf = (steps: readonly RecordedStep[]): Call[] => steps.flatMap(({ calls }) => calls)

export const progressOf = ({ steps }: Recording): string =>
  steps.length === 0
    ? 'Nothing is recorded yet.'
    : `${count(steps.length, 'step')} recorded, and nothing is paid.`

export function warningsOf({ steps, sight, refusal, spoilt }: Recording): string[] {
  const bridge = steps.findIndex(({ isBridging }) => isBridging) + 1
  return [
    refusal,
    spoilt && `Step ${spoilt.step} would now fail, and the whole batch with it: ${spoilt.reason}.`,
    bridge > 0 &&
      `Step ${bridge} looks like a bridge. Nothing arrives on the other network until the batch is executed, so what follows there cannot join it.`,
    sight === 'unseen' &&
      'The site has read nothing through Shards since the first step. If it still shows the old state, it reads from a node of its own and cannot see the steps.',
  ].filter((warning) => typeof warning === 'string')
}
