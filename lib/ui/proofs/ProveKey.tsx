import type { ReactNode } from 'react'

export const ProveKey = (): ReactNode => null
