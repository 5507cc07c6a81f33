import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { count } from '../../core/text'
import { withProofs } from '../../domain/keyProofs'
import type { Proposal } from '../../domain/proposals'
import { toShared } from '../../domain/toShared'
import { writeLink } from '../../formats/link'
import { writeProposal } from '../../formats/proposal'
import { safeIdOf } from '../../safe/state'
import { Button } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { Dialog } from '../kit/Dialog'
import { TextArea } from '../kit/Field'
import { download } from '../kit/files'
import { Qr, qrCapacity } from '../kit/Qr'
import { useRow, useRows } from '../state/tables'
import { Remind } from './Remind'

export function ShareDialog({ proposal, onClose }: { proposal: Proposal; onClose(): void }): ReactNode {
  const shared = withProofs(toShared(proposal), useRows('keyProofs'))
  const link = writeLink(shared)
  const safe = useRow('safes', safeIdOf(proposal))
  return (
    <Dialog title="Share with a co-owner" onClose={onClose}>
      <p className="muted">
        It holds the proposal and its {count(shared.signatures.length, 'signature')}, and passes through no
        server. They paste it under "Open a proposal".
      </p>
      <div className="stack centered">
        {link.length <= qrCapacity ? (
          <Qr text={link} label="QR code of the link" />
        ) : (
          <p className="muted">It is too large for a QR code.</p>
        )}
      </div>
      <TextArea label="Link" rows={2} readOnly value={link} onChange={() => {}} />
      <div className="row">
        <CopyButton grow text={link} label="Copy link" />
        <Button
          grow
          onClick={() =>
            download(`proposal-${proposal.hash.slice(2, 10)}.json`, `${writeProposal(shared, 2)}\n`)
          }
        >
          <Download aria-hidden /> Save file
        </Button>
      </div>
      {safe && <Remind proposal={proposal} safe={safe} link={link} />}
    </Dialog>
  )
}
