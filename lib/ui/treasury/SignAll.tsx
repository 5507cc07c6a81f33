import { CheckCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import { useInbox } from '../home/useInbox'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty } from '../kit/Notice'
import { ProposalPage } from '../review/ProposalPage'

/** Walks the inbox. An item leaves it when the connected owners have done all that they can. */
export function SignAll(): ReactNode {
  const [skipped, setSkipped] = useState<string[]>([])
  const left = useInbox().filter(({ proposal }) => !skipped.includes(proposal.id))
  const id = left[0]?.proposal.id
  if (id)
    return (
      <ProposalPage
        id={id}
        leave={<Button onClick={() => setSkipped([...skipped, id])}>Skip ({left.length} left)</Button>}
      />
    )
  return (
    <Page title="Sign everything" narrow>
      <Empty icon={CheckCheck} title="Nothing more needs you">
        {skipped.length > 0 && (
          <Button onClick={() => setSkipped([])}>
            Go back to the {count(skipped.length, 'skipped item')}
          </Button>
        )}
      </Empty>
    </Page>
  )
}
