import type { ReactNode } from 'react'
import type { ReviewProps } from '../review/reviewProps'

export const KeyProofs = (_: ReviewProps): ReactNode => null
