import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { routes } from '../shell/routes'

export const HomeLink = ({ isPrimary = true }: { isPrimary?: boolean }): ReactNode => (
  <a className={`button ${isPrimary ? 'primary' : ''}`} href={`#${routes.home}`}>
    Continue to Home <ArrowRight aria-hidden />
  </a>
)
