import { useEffect, useState } from 'react'
import type { Removal } from '../../domain/removals'
import type { Row } from '../../domain/tables'
import { type Method, methodsFor } from '../../safe/methods'
import type { Call } from '../../safe/transactions'
import { queryClient } from '../state/queryClient'
import { command, perform } from '../state/worker'
import { useSentToReview } from './useSentToReview'

type SavedBatch = Row<'drafts'>

type Batch = {
  calls: Call[]
  methods: Method[]
  /** `named` are names for new calls. */
  setCalls(calls: Call[], named?: Method[]): Promise<void>
  /** As `setCalls`, for a change that loses calls. It gives what undoes it. */
  dropCalls(calls: Call[], named?: Method[]): Promise<Removal>
  /** `open` starts the review and gives its request's id. */
  sendToReview(open: () => Promise<string>): Promise<void>
}

/** The batch in hand. It is stored at each change, comes back from a discarded review, and is gone once signed. */
export function useBatch(id: string, safe: string, drafts: SavedBatch[]): Batch {
  // Stands in until the stored one has been read again, so that quick changes build on each other.
  const [pending, setPending] = useState<SavedBatch>()
  const draft = pending ?? drafts.find((each) => each.id === id)
  const request = draft?.request
  const { isInHand, isDiscarded, withdraw } = useSentToReview(request)
  useEffect(() => {
    if (request && isDiscarded) perform('reclaimBatch', { id, request })
  }, [id, request, isDiscarded])
  const seen = draft?.calls ?? []
  const methods = draft?.methods ?? []

  async function store(next: SavedBatch): Promise<void> {
    setPending(next)
    try {
      await command('changeBatch', { draft: next, seen })
    } finally {
      await queryClient.refetchQueries({ queryKey: ['stored', 'listRows'] })
      setPending((latest) => (latest === next ? undefined : latest))
    }
  }

  async function setCalls(calls: Call[], named: Method[] = []): Promise<void> {
    await Promise.all([
      withdraw(),
      store({ id, safe, name: '', calls, methods: methodsFor(calls, [...named, ...methods]) }),
    ])
  }

  return {
    calls: isInHand ? seen : [],
    methods,
    setCalls,
    async dropCalls(calls, named) {
      await setCalls(calls, named)
      return { of: 'drafts', row: { id, safe, name: '', calls: seen, methods }, left: calls }
    },
    async sendToReview(open) {
      await withdraw()
      await store({ id, safe, name: '', calls: seen, methods, request: await open() })
    },
  }
}
