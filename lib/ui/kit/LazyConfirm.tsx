import { lazy } from 'react'

/** For a review, which has to open at once and weighs less than a dialog. It needs a `Suspense` around it. */
export const LazyConfirm = lazy(async () => ({ default: (await import('./Confirm')).Confirm }))
