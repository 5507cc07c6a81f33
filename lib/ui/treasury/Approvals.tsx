import { ShieldOff } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { Address } from 'viem'
import { uniqueBy } from '../../core/lists'
import { count } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { describeAllowance, nameIn, nftAmount, type Vocabulary } from '../../safe/describe'
import { assetKey } from '../../safe/flows'
import { revokeNftCall } from '../../safe/nftApprovals'
import { grantCall, grantKey } from '../../safe/tokens'
import type { Call } from '../../safe/transactions'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Empty, Failure, Loading, Notice } from '../kit/Notice'
import { useVocabulary } from '../review/useVocabulary'
import { isWorthRetrying } from '../state/answer'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { command, type ResultOf } from '../state/worker'

type Scan = ResultOf<'findAllowances'>

type Approval = { key: string; text: string; token: Address; spender: Address; revocation: Call }

const approvalsIn = (words: Vocabulary, { found, nfts }: Scan): Approval[] => [
  ...found.map(({ grant, amount }) => ({
    ...grant,
    key: grantKey(grant),
    text: describeAllowance(words, grant, amount),
    revocation: grantCall(grant, 0n),
  })),
  ...nfts.map((nft) => ({
    ...nft,
    key: assetKey(nft),
    text: `${nameIn(words, nft.spender)} can take ${nftAmount(words, nft.token, nft.id)}`,
    revocation: revokeNftCall(nft),
  })),
]

export function Approvals({ safe }: { safe: AddedSafe }): ReactNode {
  const [scan, setScan] = useState<Scan>()
  const [picked, setPicked] = useState<string[]>([])
  const action = useAction()
  const { found = [], nfts = [], unreadable = [] } = scan ?? {}
  const words = useVocabulary(
    safe.chainId,
    [...found.map(({ grant }) => grant), ...nfts].map(({ token }) => token),
  )
  const approvals = scan ? approvalsIn(words, scan) : []
  const search = (): Promise<void> =>
    action.run(async () => {
      const more = await command('findAllowances', { safe: safe.id, from: scan?.next })
      setScan({
        ...more,
        unreadable: uniqueBy([...unreadable, ...more.unreadable], grantKey),
        found: uniqueBy([...found, ...more.found], ({ grant }) => grantKey(grant)),
        nfts: uniqueBy([...nfts, ...more.nfts], assetKey),
      })
    })
  useEffect(() => void search(), [])
  const revoke = (): Promise<void> =>
    action.run(() =>
      requestReview(
        safe,
        approvals.filter(({ key }) => picked.includes(key)).map(({ revocation }) => revocation),
      ),
    )
  const isComplete = scan !== undefined && scan.next === undefined
  return (
    <Page
      title="Approvals"
      actions={
        <Button kind="primary" disabled={picked.length === 0} onClick={revoke}>
          Revoke {picked.length > 0 && count(picked.length, 'approval')}
        </Button>
      }
    >
      <p className="muted">
        These can take the Safe's tokens and NFTs with no further signature. Revoke those that you no longer
        use.
      </p>
      <Failure error={action.error} />
      {scan?.isNarrow && (
        <Notice tone="warn">
          This node searches only named contracts, so only well-known and watched tokens were checked.
        </Notice>
      )}
      {unreadable.length > 0 && (
        <Notice tone="warn">
          {count(unreadable.length, 'earlier approval')} could not be read from the token, and may still
          stand.
        </Notice>
      )}
      {approvals.length > 0 && (
        <fieldset className="list" aria-label="Approvals">
          {approvals.map(({ key, text, token, spender }) => (
            <label key={key} className="item">
              <input
                type="checkbox"
                checked={picked.includes(key)}
                onChange={({ target }) =>
                  setPicked(target.checked ? [...picked, key] : picked.filter((each) => each !== key))
                }
              />
              <span className="stack tight">
                <strong className="break">{text}</strong>
                <span className="small muted">
                  Spender <span className="mono">{spender}</span>
                </span>
                <span className="small muted">
                  Token <span className="mono">{token}</span>
                </span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {isComplete && approvals.length === 0 && <Empty icon={ShieldOff} title="No approval was found" />}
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
