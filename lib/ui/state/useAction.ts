import { useMutation } from '@tanstack/react-query'
import { type ErrorKind, kindOfError, messageOf } from '../../core/errors'
import { queryClient } from './queryClient'

type Action = {
  run(work: () => unknown): Promise<void>
  busy: boolean
  error?: string
  errorKind?: ErrorKind
}

/** The busy and error states of something that the user set off. */
export function useAction(): Action {
  const { mutateAsync, isPending, error } = useMutation(
    { mutationFn: async (working: Promise<unknown>) => void (await working) },
    queryClient,
  )
  return {
    run(work) {
      // A mutation starts a tick later, when an event's target has been reset, so the work starts here.
      const working = (async () => work())()
      // The failure is this hook's `error`.
      working.catch(() => {})
      return mutateAsync(working).catch(() => {})
    },
    busy: isPending,
    error: error ? messageOf(error) : undefined,
    errorKind: error ? kindOfError(error) : undefined,
  }
}
