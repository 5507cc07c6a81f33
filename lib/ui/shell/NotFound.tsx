import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { Page } from '../kit/Layout'
import { Empty } from '../kit/Notice'
import { hostUrl, routes } from './routes'

export function NotFound({ title }: { title: string }): ReactNode {
  return (
    <Page title="Not found" narrow>
      <Empty icon={SearchX} title={title}>
        <a href={hostUrl(routes.home)}>Go to Home</a>
      </Empty>
    </Page>
  )
}
