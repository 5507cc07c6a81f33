import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import { isKind } from '../../core/errors'
import type { DraftChoices } from '../../domain/drafting'
import { proposalIdOf } from '../../domain/proposals'
import { proposalOfRequest, type RequestOf, sitesBehind } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { isListed } from '../../domain/sharing'
import { encode } from '../../protocol/wire'
import { Failure } from '../kit/Notice'
import { NoteField } from '../review/NoteField'
import { Review } from '../review/Review'
import { queryClient } from '../state/queryClient'
import { useStoredRow } from '../state/stored'
import { useRow, useTable } from '../state/tables'
import { command } from '../state/worker'
import { DraftEditor, LimitFields } from './DraftFields'
import { useDraftNote } from './useDraftNote'

type Props = { request: RequestOf<'transaction' | 'message'>; safe: AddedSafe; leave: ReactNode }

/** A request's review: of the worker's draft, until that has become a proposal. */
export function SigningRequest({ request, safe, leave }: Props): ReactNode {
  const stored = useStoredRow('proposals', proposalOfRequest(request))
  const proposal = stored.row
  const [choices, setChoices] = useState<DraftChoices>({})
  const [note, setNote] = useDraftNote(request)
  const requests = useTable('requests')
  const [site] = sitesBehind(request, (id) => requests[id])
  const { data: facts, refetch } = useQuery(
    {
      queryKey: ['draft facts', request.id],
      queryFn: () => command('readDraftFacts', { request: request.id }),
      retry: (failures, error) => failures < 3 && isKind(error, 'lost-contact'),
    },
    queryClient,
  )
  const isOffline = useRow('problems', `node:${safe.id}`) !== undefined
  useEffect(() => void (!isOffline && facts && refetch()), [isOffline])
  const input = { request: request.id, choices, facts }
  const drafting = useQuery(
    {
      queryKey: ['draft', encode(input)],
      queryFn: () => command('draftRequest', input),
      enabled: !proposal && !stored.isLoading,
      placeholderData: keepPreviousData,
      meta: { reads: ['proposals', 'safes'] },
    },
    queryClient,
  )
  const preview = useRow('previews', request.id)
  const draft = proposal ? undefined : (drafting.data ?? (drafting.error ? undefined : preview?.draft))

  // The same hash may have been signed before, for a message that a site repeats above all.
  const earlier = useStoredRow('proposals', draft && proposalIdOf(safe.chainId, draft.hash)).row
  const subject = proposal ? { signable: proposal, hash: proposal.hash } : draft
  if (!subject)
    return (
      drafting.error && (
        <div className="sheet">
          <Failure error={drafting.error.message} />
          <div className="row">{leave}</div>
        </div>
      )
    )
  const fields = draft && {
    draft,
    choices,
    onChange: (change: DraftChoices) => setChoices({ ...choices, ...change }),
  }
  // A server keeps only the note that came with the first post.
  const isNoteOpen = draft !== undefined && !(earlier && isListed(earlier.sharing))
  return (
    <Review
      safe={safe}
      signable={subject.signable}
      hash={subject.hash}
      proposal={proposal ?? earlier}
      request={request}
      limits={fields && <LimitFields {...fields} chainId={safe.chainId} />}
      editor={fields && request.ask.kind === 'transaction' && <DraftEditor {...fields} ask={request.ask} />}
      note={isNoteOpen ? note : undefined}
      noteField={
        isNoteOpen && (
          <NoteField
            signable={subject.signable}
            threshold={safe.state.threshold}
            site={site}
            value={note}
            onChange={setNote}
          />
        )
      }
      calls={draft?.calls}
      obstacle={draft?.obstacle}
      isDrafting={draft && (!drafting.data || drafting.isPlaceholderData)}
      leave={leave}
    />
  )
}
