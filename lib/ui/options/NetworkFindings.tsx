import type { ReactNode } from 'react'
import { usesServer } from '../../core/chains'
import { reveal } from '../../core/text'
import type { AddedNetwork, Finding } from '../../domain/networkChecks'
import { Button } from '../kit/Button'
import { Notice, Tag } from '../kit/Notice'
import { hostUrl, routes } from '../shell/routes'

const tags: Record<Finding['standing'], ReactNode> = {
  works: <Tag tone="good">Checked</Tag>,
  fails: <Tag tone="warn">Not usable</Tag>,
  unknown: <Tag tone="warn">No answer</Tag>,
}

export function NetworkFindings({ chain, findings, onDone }: AddedNetwork & { onDone(): void }): ReactNode {
  return (
    <>
      <ul className="list" aria-label="Checks">
        {findings.map(({ subject, standing, text }, index) => (
          <li key={index} className="item">
            <span className="grow stack tight">
              <strong>{subject}</strong>
              <span className="small muted break">{reveal(text)}</span>
            </span>
            {tags[standing]}
          </li>
        ))}
      </ul>
      <Notice>
        {usesServer(chain)
          ? 'Co-owners share one queue through the server. You can change that under Servers.'
          : 'This network has no shared queue, so proposals travel by link or file. You can choose a server under Servers.'}
      </Notice>
      <div className="row">
        <Button autoFocus onClick={onDone}>
          Done
        </Button>
        <a className="button primary grow" href={hostUrl(routes.addSafe)}>
          Add a Safe
        </a>
      </div>
    </>
  )
}
