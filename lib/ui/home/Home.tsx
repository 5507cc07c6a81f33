import type { ReactNode } from 'react'
import { Page } from '../kit/Layout'
import { Inbox } from './Inbox'

export function Home(): ReactNode {
  return (
    <Page title="Home">
      <Inbox />
    </Page>
  )
}
