import type { Address } from 'viem'
import { unique } from '../../lib/core/lists'
import type { Batch } from '../../lib/formats/batch'
import { decodeCall } from '../../lib/safe/decode'
import { caution, grave, note, type Risk } from '../../lib/safe/risks/risk'
import type { Sources } from '../../lib/wallet/review/sources'

/** `risks` say how far the choice can be trusted. */
export type Choice = { safe?: Address; risks: Risk[] }

const wayOut = 'Name it with --safe.'

/** Only a Safe itself can change its settings. With a node, what is no Safe, such as a module with an owner list, is left out. */
async function safesChangedBy({ calls }: Batch, sources: Sources): Promise<Address[]> {
  const targets = unique(
    calls.filter((call) => decodeCall(call, call.to, []).kind === 'setting').map(({ to }) => to),
  )
  const lookups = await Promise.all(targets.map(sources.stateOf))
  return targets.filter((_, index) => !lookups[index]?.problem)
}

/** The Safe that a batch file is reviewed for. `told` is the one from the command line. */
export async function safeOfBatch(
  batch: Batch,
  told: Address | undefined,
  sources: Sources,
): Promise<Choice> {
  if (batch.safe && told && batch.safe !== told) {
    const why = `It is reviewed for that one. For ${told} its calls may mean something else.`
    return {
      safe: batch.safe,
      risks: [caution('other-safe', `The file was made for another Safe, ${batch.safe}`, why)],
    }
  }
  const named = batch.safe ?? told
  if (named) return { safe: named, risks: [] }

  const [safe, ...others] = await safesChangedBy(batch, sources)
  if (!safe) {
    const why = `So it was not simulated, and whatever comes back to the Safe looks as if it went to a stranger. ${wayOut}`
    return { risks: [note('unknown-safe', 'The file does not name its Safe', why)] }
  }
  const why = `It is reviewed for ${safe}, whose settings it changes. ${wayOut}`
  return {
    safe,
    risks: [
      others.length > 0
        ? grave('unknown-safe', 'The file names no Safe, and changes the settings of several', why)
        : note('unknown-safe', 'The file does not name its Safe', why),
    ],
  }
}
