import { useState } from 'react'
import { type ErrorKind, kindOfError, messageOf } from '../../core/errors'

type ActionState = { busy: boolean; error?: string; errorKind?: ErrorKind }

/** The busy and error states of something that the user set off. */
export function useAction(): ActionState & { run(work: () => unknown): Promise<void> } {
  const [state, setState] = useState<ActionState>({ busy: false })
  async function run(work: () => unknown): Promise<void> {
    setState({ busy: true })
    try {
      await work()
      setState({ busy: false })
    } catch (error) {
      setState({ busy: false, error: messageOf(error), errorKind: kindOfError(error) })
    }
  }
  return { ...state, run }
}
