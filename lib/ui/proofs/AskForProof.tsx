import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react'

// A dialog weighs more than the review itself, which has to open at once.
const ProofDialog = lazy(async () => ({ default: (await import('./ProofDialog')).ProofDialog }))

export const AskForProof = (props: ComponentProps<typeof ProofDialog>): ReactNode => (
  <Suspense>
    <ProofDialog {...props} />
  </Suspense>
)
