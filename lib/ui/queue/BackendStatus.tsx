import { type ReactNode, useState } from 'react'
import { usesService } from '../../core/chains'
import { reveal } from '../../core/text'
import { type BackendKind, quotaOf } from '../../domain/backend'
import { nodeFaultsOf } from '../../domain/nodeFaults'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Notice, Tag } from '../kit/Notice'
import { optionsUrl } from '../shell/routes'
import { useChain, useRow, useRows, useSettings } from '../state/tables'
import { QuotaNotice } from './QuotaNotice'

const kinds: Record<BackendKind, { name: string; means: string }> = {
  gateway: {
    name: 'Gateway',
    means: "Proposals and signatures are shared with co-owners through Safe's gateway. Nothing is missing.",
  },
  service: {
    name: 'Transaction Service',
    means:
      'Proposals and signatures are shared through the Transaction Service. Missing: prices, unknown tokens and the app catalogue.',
  },
  local: {
    name: 'Node only',
    means:
      "You can propose, sign and execute, and share by link or file. Missing: co-owners' proposals, prices, unknown tokens and the app catalogue.",
  },
}

export function BackendStatus({ chainId }: { chainId: number }): ReactNode {
  const chain = useChain(chainId)
  const known = useRow('backends', chainId)
  const faults = nodeFaultsOf(chain, useSettings().nodeKey, useRows('problems'))
  const usage = useRow('usage', usesService(chain) ? new URL(chain.serviceUrl).origin : '')
  const [isOpen, setOpen] = useState(false)
  const status = chain.backend === 'none' ? undefined : known
  const { name, means } =
    kinds[
      status?.using ??
        (chain.backend === 'none' ? 'local' : chain.backend === 'service' ? 'service' : 'gateway')
    ]
  const needsAttention = Boolean(status?.problem) || faults.length > 0 || quotaOf(usage)?.isLow
  return (
    <>
      <Button kind="quiet" aria-label={`Server: ${name}`} onClick={() => setOpen(true)}>
        <Tag tone={needsAttention ? 'warn' : undefined}>{name}</Tag>
      </Button>
      {isOpen && (
        <Dialog title={`${chain.name}: ${name}`} onClose={() => setOpen(false)}>
          {status?.problem && <Notice tone="warn">{status.problem}</Notice>}
          {faults.map((fault) => (
            <Notice key={fault} tone="warn">
              {reveal(fault)} <a href={optionsUrl('/networks')}>Check the nodes</a>
            </Notice>
          ))}
          <QuotaNotice usage={usage} />
          <p>{means}</p>
          <a href={optionsUrl('/backends')}>Choose the server</a>
        </Dialog>
      )}
    </>
  )
}
