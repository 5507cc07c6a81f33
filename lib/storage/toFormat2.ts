// A migration reads the stored JSON alone, and none of today's schemas, which later formats will change.
import { isRecord } from '../core/json'
import type { Items } from './area'

type Stored = Record<string, unknown>

function sharingOf({ listed, held, isDraft, shareProblem: problem, signatures, status }: Stored): Stored {
  const isUntouched =
    Array.isArray(signatures) &&
    signatures.length === 0 &&
    isRecord(status) &&
    (status.step === 'sending' || (status.step === 'open' && !status.setback))
  if (held && typeof problem === 'string') return { step: 'trial', problem, isListed: listed === true }
  if (listed) return { step: 'listed', problem }
  if (held) return { step: 'held' }
  return isDraft && isUntouched ? { step: 'draft' } : { step: 'unlisted', problem }
}

function proposalOf(stored: Stored): Stored {
  const { listed: _listed, held: _held, isDraft: _isDraft, shareProblem: _problem, status, ...rest } = stored
  const origins = stored.origins ?? []
  const [origin] = Array.isArray(origins) ? origins : []
  return {
    ...rest,
    origins,
    authorisedBy: 'owners',
    // Format 1 watched no outcome after its first block.
    status: isRecord(status) && 'block' in status ? { ...status, final: true } : status,
    sharing: sharingOf(stored),
    context: origin ? { site: { origin, source: 'self' } } : {},
  }
}

export const toFormat2 = (items: Items): Items =>
  Object.fromEntries(
    Object.entries(items).flatMap(([key, item]): [string, unknown][] => {
      if (!isRecord(item)) return []
      if (key.startsWith('proposals/') && !('authorisedBy' in item)) return [[key, proposalOf(item)]]
      // Shards' own monthly count. The service now says what is left.
      return key.startsWith('usage/') && !('limit' in item) ? [[key, null]] : []
    }),
  )
