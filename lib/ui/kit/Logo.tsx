import type { ReactNode } from 'react'
import logo from '../../../assets/logo.svg'

export const Logo = ({ size = 28 }: { size?: number }): ReactNode => (
  <img src={logo} width={size} height={size} alt="" />
)
