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
    { mutationFn: async (work: () => unknown) => void (await work()) },
    queryClient,
  )
  return {
    // The failure is this hook's `error`.
    run: (work) => mutateAsync(work).catch(() => {}),
    busy: isPending,
    error: error ? messageOf(error) : undefined,
    errorKind: error ? kindOfError(error) : undefined,
  }
}
