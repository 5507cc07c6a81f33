import type { ReactNode } from 'react'
import { Sentence } from '../kit/Sentence'

const longestLarge = 70

export const Headline = ({ children }: { children: string }): ReactNode => (
  <h1 className={children.length > longestLarge ? 'long' : undefined}>
    <Sentence>{children}</Sentence>
  </h1>
)
