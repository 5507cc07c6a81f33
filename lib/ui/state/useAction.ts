import { useState } from 'react'
import { messageOf } from '../../core/errors'

type ActionState = { run(work: () => unknown): Promise<void>; busy: boolean; error: string | undefined }

/** The busy and error states of something that the user set off. */
export function useAction(): ActionState {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false })
  async function run(work: () => unknown): Promise<void> {
    setState({ busy: true })
    try {
      await work()
      setState({ busy: false })
    } catch (error) {
      setState({ busy: false, error: messageOf(error) })
    }
  }
  return { run, busy: state.busy, error: state.error }
}
