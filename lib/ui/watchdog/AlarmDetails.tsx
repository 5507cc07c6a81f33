import type { ReactNode } from 'react'
import { explorerLink } from '../../core/chains'
import { briefAddress, grouped, reveal } from '../../core/text'
import { timeAgo } from '../../core/time'
import type { LedgerEntry } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import type { AlarmTransaction, Finding } from '../../domain/watchdog/alarms'
import { describeFinding, remarksOn } from '../../domain/watchdog/words'
import { FullAddress } from '../addresses/FullAddress'
import { useNames } from '../addresses/names'
import { PartyNames } from '../addresses/PartyName'
import { Movements } from '../history/Movements'
import { ExternalLink } from '../kit/ExternalLink'
import { Fact, Facts } from '../kit/Facts'
import { routes } from '../shell/routes'
import { useChain } from '../state/tables'
import { ControlChanges } from './ControlChanges'

type Props = { safe: AddedSafe; finding: Finding }

export function AlarmSentence({ safe: { chainId, safe }, finding }: Props): ReactNode {
  const { currency } = useChain(chainId)
  const nameOf = useNames(chainId)
  return describeFinding({ safe, currency, nameOf: (each) => nameOf(each) ?? briefAddress(each) }, finding)
}

function Actor({
  chainId,
  act: { module, nonce, signers },
}: {
  chainId: number
  act: LedgerEntry
}): ReactNode {
  if (module)
    return (
      <Fact label="Module">
        <FullAddress chainId={chainId} address={module} />
      </Fact>
    )
  return (
    <Fact label={nonce === undefined ? 'Signed by' : `Nonce ${nonce}, signed by`}>
      {signers ? <PartyNames chainId={chainId} addresses={signers} /> : 'Owners whom the node does not show'}
    </Fact>
  )
}

function Behind({
  safe,
  transaction: { hash, block, acts },
}: {
  safe: AddedSafe
  transaction: AlarmTransaction
}): ReactNode {
  const [first] = acts
  const time = first?.timestamp && new Date(first.timestamp).toLocaleString()
  return (
    <>
      {first && (
        <Movements safe={safe} entry={{ ...first, movements: acts.flatMap(({ movements }) => movements) }} />
      )}
      <Facts>
        <Fact mono label="Transaction">
          <ExternalLink href={explorerLink(useChain(safe.chainId), 'tx', hash)}>{hash}</ExternalLink>
        </Fact>
        <Fact label="Block">{[grouped(String(block)), time].filter(Boolean).join(', at ')}</Fact>
        {acts.map((act) => (
          <Actor key={act.id} chainId={safe.chainId} act={act} />
        ))}
      </Facts>
    </>
  )
}

/** What changed, and the transaction or the proposal behind it. */
export function AlarmDetails({ safe, finding }: Props): ReactNode {
  return (
    <>
      {remarksOn(finding).map((remark) => (
        <p key={remark} className="break">
          {remark}
        </p>
      ))}
      {'changes' in finding && (
        <ControlChanges
          chainId={safe.chainId}
          changes={finding.changes}
          isOfTeamFile={finding.kind === 'team-file'}
        />
      )}
      {'transaction' in finding && finding.transaction && (
        <Behind safe={safe} transaction={finding.transaction} />
      )}
      {finding.kind === 'proposal' && (
        <>
          <p className="break">
            <a href={`#${routes.proposal(finding.proposal)}`}>{reveal(finding.headline)}</a>
          </p>
          {finding.risks.slice(1).map(({ title }) => (
            <p key={title} className="break">
              Also: {reveal(title)}.
            </p>
          ))}
        </>
      )}
      {finding.kind === 'unchecked' && (
        <p>It was last checked {timeAgo(finding.since)}. Any change since then would be unknown to Shards.</p>
      )}
    </>
  )
}
