import type { ReactNode } from 'react'
import { Tag } from '../kit/Notice'
import { useChain, useRow } from '../state/tables'

/** Stands beside what belongs to this Safe, if it is on a rehearsal network. */
export function RehearsalTag({ safe }: { safe: string | undefined }): ReactNode {
  const chain = useChain(useRow('safes', safe)?.chainId ?? 0)
  return chain.rehearsal && <Tag tone="warn">Rehearsal</Tag>
}
