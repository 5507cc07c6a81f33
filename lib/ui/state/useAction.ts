import { useMutation } from '@tanstack/react-query'
import { type ErrorKind, kindOfError, messageOf, type Spot, spotOf } from '../../core/errors'
import { queryClient } from './queryClient'

/** Props for the field that an error is about. */
export type FaultAt = (field: string) => { error?: string; spot?: Spot }

type Action = {
  run(work: () => unknown): Promise<void>
  busy: boolean
  error?: string
  errorKind?: ErrorKind
  faultAt: FaultAt
  /** The error, unless it belongs at a field. */
  formError?: string
  /** For a form whose fields have moved, so that an error would stand at the wrong one. */
  clearError(): void
}

/** The busy and error states of something that the user set off. */
export function useAction(): Action {
  const { mutateAsync, isPending, error, reset } = useMutation(
    { mutationFn: async (working: Promise<unknown>) => void (await working) },
    queryClient,
  )
  const message = error ? messageOf(error) : undefined
  const spot = spotOf(error)
  return {
    run(work) {
      // A mutation starts a tick later, when an event's target has been reset, so the work starts here.
      const working = (async () => work())()
      // The failure is this hook's `error`.
      working.catch(() => {})
      return mutateAsync(working).catch(() => {})
    },
    busy: isPending,
    error: message,
    faultAt: (field) => (spot?.field === field ? { error: message, spot } : {}),
    formError: spot?.field === undefined ? message : undefined,
    clearError: () => void (error && reset()),
    errorKind: error ? kindOfError(error) : undefined,
  }
}
