import { type ReactNode, useMemo } from 'react'
import { usesServer } from '../../core/chains'
import { count, reveal } from '../../core/text'
import { agendaOf, awaitedOwners, type Listed, type Agenda as Lists } from '../../domain/inbox'
import type { AddedSafe } from '../../domain/safes'
import { PartyName } from '../addresses/PartyName'
import { Identicon } from '../kit/Identicon'
import { Section } from '../kit/Layout'
import { Notice } from '../kit/Notice'
import { ProposalRow } from '../queue/ProposalRow'
import { routes } from '../shell/routes'
import { useChains, useRows, useTable } from '../state/tables'
import { useOwnWallets } from './useInbox'

const mostRows = 20
const mostOwners = 12

export function useAgenda(): Lists {
  const proposals = useRows('proposals')
  const safes = useRows('safes')
  const wallets = useOwnWallets()
  const turns = useTable('turns')
  return useMemo(() => agendaOf(proposals, safes, wallets, turns), [proposals, safes, wallets, turns])
}

export function ProposalList({ items, most = mostRows }: { items: Listed[]; most?: number }): ReactNode {
  return (
    <ul className="list">
      {items.slice(0, most).map(({ proposal, safe }) => (
        <ProposalRow key={proposal.id} proposal={proposal} safe={safe} showSafe />
      ))}
      {items.length > most && <li className="item muted">and {items.length - most} more</li>}
    </ul>
  )
}

/** The Safes whose server did not answer, so that what co-owners have proposed since is not known. */
function useUnreadSafes(): AddedSafe[] {
  const problems = useTable('problems')
  const served = useChains().filter(usesServer)
  return useRows('safes').filter(
    ({ id, chainId }) => problems[`queue:${id}`] && served.some((chain) => chain.id === chainId),
  )
}

export function UnreadQueues(): ReactNode {
  const [first, ...others] = useUnreadSafes()
  return (
    first && (
      <Notice tone="warn">
        The queue of {reveal(first.name)}
        {others.length > 0 && ` and ${count(others.length, 'other Safe')}`} could not be read, so more may be
        waiting.
      </Notice>
    )
  )
}

export function NothingWaits(): ReactNode {
  const isConnected = useRows('connections').length > 0
  const isUnsure = useUnreadSafes().length > 0
  if (isConnected && isUnsure) return null
  return (
    <p className="card muted">
      {isConnected
        ? 'Nothing needs your signature right now.'
        : "Connect an owner's wallet to see what needs your signature."}
    </p>
  )
}

function AwaitedOwners({ items }: { items: Listed[] }): ReactNode {
  const owners = awaitedOwners(items)
  return (
    <ul className="row wrap" aria-label="Owners who have yet to sign">
      {owners.slice(0, mostOwners).map(({ owner, chainId, count: waiting }) => (
        <li key={owner} className="chip">
          <Identicon address={owner} size={18} />
          <span className="break">
            <PartyName chainId={chainId} address={owner} />
          </span>
          <span className="muted unbroken">{waiting} to sign</span>
        </li>
      ))}
      {owners.length > mostOwners && <li className="muted">and {owners.length - mostOwners} more</li>}
    </ul>
  )
}

/** All that is open across the Safes, by whose turn it is. */
export function Agenda(): ReactNode {
  const { toSign, ready, forOthers, behind } = useAgenda()
  const signAll = (
    <a className="button" href={`#${routes.signAll}`}>
      Sign everything
    </a>
  )
  return (
    <>
      <Section title="Waiting for you" actions={toSign.length > 0 && signAll}>
        <UnreadQueues />
        {toSign.length > 0 ? <ProposalList items={toSign} /> : <NothingWaits />}
      </Section>
      {ready.length > 0 && (
        <Section title="Ready to execute">
          <ProposalList items={ready} />
        </Section>
      )}
      {forOthers.length > 0 && (
        <Section title="Waiting for others">
          <AwaitedOwners items={forOthers} />
          <ProposalList items={forOthers} />
        </Section>
      )}
      {behind.length > 0 && (
        <Section title="Signed, and waiting for an earlier nonce">
          <ProposalList items={behind} />
        </Section>
      )}
    </>
  )
}
