import { ShieldOff } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { uniqueBy } from '../../core/lists'
import { count } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { describeAllowance } from '../../safe/describe'
import { grantCall, grantKey } from '../../safe/tokens'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty, Failure, Loading, Notice } from '../kit/Notice'
import { useVocabulary } from '../review/useVocabulary'
import { isWorthRetrying } from '../state/answer'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'

export function Allowances({ safe }: { safe: AddedSafe }): ReactNode {
  const [scan, setScan] = useState<ResultOf<'findAllowances'>>()
  const [picked, setPicked] = useState<string[]>([])
  const action = useAction()
  const found = scan?.found ?? []
  const unreadable = scan?.unreadable ?? []
  const words = useVocabulary(
    safe.chainId,
    found.map(({ grant }) => grant.token),
  )
  const search = (): Promise<void> =>
    action.run(async () => {
      const more = await command('findAllowances', { safe: safe.id, from: scan?.next })
      setScan({
        ...more,
        unreadable: uniqueBy([...unreadable, ...more.unreadable], grantKey),
        found: uniqueBy([...found, ...more.found], ({ grant }) => grantKey(grant)),
      })
    })
  useEffect(() => void search(), [])
  const revoke = (): Promise<void> =>
    action.run(() =>
      requestReview(
        safe,
        found
          .filter(({ grant }) => picked.includes(grantKey(grant)))
          .map(({ grant }) => grantCall(grant, 0n)),
      ),
    )
  const isComplete = scan !== undefined && scan.next === undefined
  return (
    <Page
      title="Allowances"
      actions={
        <Button kind="primary" disabled={picked.length === 0} onClick={revoke}>
          Revoke {picked.length > 0 && count(picked.length, 'allowance')}
        </Button>
      }
    >
      <p className="muted">
        These can take the Safe's tokens with no further signature. Revoke those that you no longer use.
      </p>
      <Failure error={action.error} />
      {scan?.isNarrow && (
        <Notice tone="warn">
          This node searches only named contracts, so only well-known and watched tokens were checked.
        </Notice>
      )}
      {unreadable.length > 0 && (
        <Notice tone="warn">
          {count(unreadable.length, 'earlier allowance')} could not be read from the token, and may still
          stand.
        </Notice>
      )}
      {found.length > 0 && (
        <fieldset className="list" aria-label="Allowances">
          {found.map(({ grant, amount }) => (
            <label key={grantKey(grant)} className="item">
              <input
                type="checkbox"
                checked={picked.includes(grantKey(grant))}
                onChange={({ target }) =>
                  setPicked(
                    target.checked
                      ? [...picked, grantKey(grant)]
                      : picked.filter((key) => key !== grantKey(grant)),
                  )
                }
              />
              <span className="stack tight">
                <strong className="break">{describeAllowance(words, grant, amount)}</strong>
                <span className="small muted">
                  Spender <span className="mono">{grant.spender}</span>
                </span>
                <span className="small muted">
                  Token <span className="mono">{grant.token}</span>
                </span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {isComplete && found.length === 0 && <Empty icon={ShieldOff} title="No allowance was found" />}
      {action.busy ? (
        <Loading>Searching the chain…</Loading>
      ) : (
        !isComplete &&
        (scan || isWorthRetrying(action.errorKind)) && (
          <div className="row">
            <Button onClick={search}>{scan ? 'Search further back' : 'Try again'}</Button>
            {scan && <span className="muted">Blocks up to {String(scan.next)} are not searched yet.</span>}
          </div>
        )
      )}
    </Page>
  )
}
