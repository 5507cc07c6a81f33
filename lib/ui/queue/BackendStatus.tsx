import { type ReactNode, useState } from 'react'
import type { BackendKind } from '../../protocol/backend'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Notice, Tag } from '../kit/Notice'
import { optionsUrl } from '../shell/routes'
import { useChain, useRow } from '../state/tables'

const kinds: Record<BackendKind, { name: string; means: string }> = {
  gateway: {
    name: 'Gateway',
    means: "Proposals and signatures are shared with co-owners through Safe's gateway. Nothing is missing.",
  },
  service: {
    name: 'Transaction Service',
    means:
      'Proposals and signatures are shared through the Transaction Service. Missing: prices, NFTs, unknown tokens and the app catalogue.',
  },
  local: {
    name: 'Node only',
    means:
      "You can propose, sign and execute, and share by link or file. Missing: co-owners' proposals, prices, NFTs, unknown tokens and the app catalogue.",
  },
}

export function BackendStatus({ chainId }: { chainId: number }): ReactNode {
  const chain = useChain(chainId)
  const known = useRow('backends', chainId)
  const [isOpen, setOpen] = useState(false)
  const status = chain.backend === 'none' ? undefined : known
  const { name, means } =
    kinds[
      status?.using ??
        (chain.backend === 'none' ? 'local' : chain.backend === 'service' ? 'service' : 'gateway')
    ]
  return (
    <>
      <Button kind="quiet" aria-label={`Backend: ${name}`} onClick={() => setOpen(true)}>
        <Tag tone={status?.problem ? 'warn' : undefined}>{name}</Tag>
      </Button>
      {isOpen && (
        <Dialog title={`${chain.name}: ${name}`} onClose={() => setOpen(false)}>
          {status?.problem && <Notice tone="warn">{status.problem}</Notice>}
          <p>{means}</p>
          <a href={optionsUrl('/backends')}>Choose the backend</a>
        </Dialog>
      )}
    </>
  )
}
