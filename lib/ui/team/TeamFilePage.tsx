import type { ReactNode } from 'react'
import { dropTarget, FileButton } from '../kit/files'
import { Page, Section } from '../kit/Layout'
import { SignTeamFile } from './SignTeamFile'
import { useTeamImport } from './useTeamImport'

export function TeamFilePage(): ReactNode {
  const { open, outcome } = useTeamImport()
  return (
    <Page title="Settings" narrow>
      <SignTeamFile />
      <div {...dropTarget(open)}>
        <Section
          card
          title="Import a team file"
          actions={<FileButton label="Choose team file" onFile={open} />}
        >
          <p className="muted">
            Shards checks its signer on the chain, and shows what would change before it changes anything.
          </p>
          {outcome}
        </Section>
      </div>
    </Page>
  )
}
