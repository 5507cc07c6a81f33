import type { ReactNode } from 'react'
import type { SafeState } from '../../safe/state'
import { Notice } from '../kit/Notice'

export function MoreModules({ state }: { state: SafeState }): ReactNode {
  return (
    state.hasMoreModules && (
      <Notice tone="warn">
        This Safe has more modules than the {state.modules.length} that are listed. Each can move its funds.
      </Notice>
    )
  )
}
