import { type ReactNode, useState } from 'react'
import type { Hex } from 'viem'
import { count, quote } from '../../core/text'
import type { Difference } from '../../domain/review/compareCalls'
import type { Signable } from '../../safe/hashes'
import type { Method } from '../../safe/methods'
import { Fact, Facts } from '../kit/Facts'
import { readFile } from '../kit/files'
import { Failure, Loading, Notice } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'

type Compared = ResultOf<'compareWithBatch'> & { name: string; hash: string }

const mostShown = 50

const bringIntoView = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' })

function DifferenceView({
  difference: { proposal, file, fields, isMoved },
}: {
  difference: Difference
}): ReactNode {
  if (isMoved)
    return (
      <strong className="break">
        {proposal
          ? `Call ${proposal.number} has another place in the file, or is there less often: ${proposal.text}`
          : `The file's call ${file?.number} has another place here, or is here less often: ${file?.text}`}
      </strong>
    )
  if (!proposal || !file)
    return (
      <strong className="break">
        {proposal
          ? `Call ${proposal.number} is not in the file: ${proposal.text}`
          : `The file's call ${file?.number} is missing here: ${file?.text}`}
      </strong>
    )
  const rows =
    proposal.text === file.text
      ? fields
      : [{ label: 'What it does', proposal: proposal.text, file: file.text }, ...fields]
  return (
    <>
      <strong>
        Call {proposal.number} differs
        {file.number !== proposal.number && ` from the file's call ${file.number}`}
      </strong>
      <Facts stacked>
        {rows.map((row) => (
          <Fact key={row.label} label={row.label}>
            <p className="break">Here: {row.proposal || 'nothing'}</p>
            <p className="break">In the file: {row.file || 'nothing'}</p>
          </Fact>
        ))}
      </Facts>
    </>
  )
}

function ComparisonView({ name, isIdentical, differences, remarks, warnings }: Compared): ReactNode {
  return (
    <Notice tone={isIdentical ? 'good' : 'bad'}>
      <div className="stack">
        <strong className="break">
          {isIdentical
            ? `Identical to ${quote(name)}`
            : `This differs from ${quote(name)} in ${count(differences.length + remarks.length, 'place')}`}
        </strong>
        {[...remarks, ...warnings.slice(0, mostShown)].map((remark) => (
          <p key={remark} className="break">
            {remark}
          </p>
        ))}
        {differences.slice(0, mostShown).map((difference, index) => (
          <div key={index} className="step stack tight">
            <DifferenceView difference={difference} />
          </div>
        ))}
        {differences.length > mostShown && (
          <p>and {count(differences.length - mostShown, 'further difference')}</p>
        )}
      </div>
    </Notice>
  )
}

/** Compares what is being reviewed with a batch file. The result is shown only beside the very bytes that were compared. */
export function useComparison(
  { chainId, safe, safeVersion, payload }: Signable,
  hash: Hex,
  methods?: Method[],
): {
  compare(file: File): void
  result: ReactNode
} {
  const [compared, setCompared] = useState<Compared>()
  const { run, busy, error } = useAction()
  const signable = { chainId, safe, safeVersion, payload }

  async function compare(file: File): Promise<void> {
    setCompared(undefined)
    const comparison = await command('compareWithBatch', { signable, methods, text: await readFile(file) })
    setCompared({ ...comparison, name: file.name, hash })
  }

  const isCurrent = compared && compared.hash === hash
  const result = (busy || error || isCurrent) && (
    <div ref={bringIntoView} key={`${busy} ${compared?.name}`}>
      {busy && <Loading>Comparing…</Loading>}
      <Failure error={error} />
      {isCurrent && <ComparisonView {...compared} />}
    </div>
  )
  return { compare: (file) => void run(() => compare(file)), result }
}
