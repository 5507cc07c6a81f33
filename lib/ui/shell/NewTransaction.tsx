import { ArrowUpRight, Blocks, FileInput, Image, type LucideIcon, Plus, Sheet } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { SafeRef } from '../../safe/state'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { routes } from './routes'

const waysFor = (safe: SafeRef): [icon: LucideIcon, title: string, hint: string, route: string][] => [
  [ArrowUpRight, 'Send tokens', 'One payment to one address.', routes.safe(safe, 'assets/send')],
  [Sheet, 'Payouts', 'Many payments at once, from a spreadsheet.', routes.safe(safe, 'payouts')],
  [Image, 'Send an NFT', 'Pick one that the Safe holds.', routes.safe(safe, 'assets/nfts')],
  [Blocks, 'Builder', 'Call contracts, or open a batch file.', routes.safe(safe, 'builder')],
  [FileInput, 'Open a proposal', 'From the link or file of a co-owner.', routes.open],
]

export function NewTransaction({ safe }: { safe: SafeRef }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button kind="primary" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Plus aria-hidden /> New transaction
      </Button>
      {isOpen && (
        <Dialog title="New transaction" onClose={close}>
          <ul className="list">
            {waysFor(safe).map(([Icon, title, hint, route]) => (
              <li key={title}>
                <a className="item" href={`#${route}`} onClick={close}>
                  <span className="avatar">
                    <Icon aria-hidden />
                  </span>
                  <span className="stack tight">
                    <strong>{title}</strong>
                    <span className="small muted">{hint}</span>
                  </span>
                </a>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  )
}
