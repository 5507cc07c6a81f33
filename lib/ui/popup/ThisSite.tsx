import { Globe, Hourglass } from 'lucide-react'
import type { ReactNode } from 'react'
import { markedName } from '../../core/chains'
import { reveal } from '../../core/text'
import { countedSignatures, missingOwners } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { atTurn } from '../../domain/turns'
import { safeIdOf } from '../../safe/state'
import { PartyNames } from '../addresses/PartyName'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { SiteSwitches } from '../options/Sites'
import { useHeadline } from '../review/useHeadline'
import { hostUrl, routes } from '../shell/routes'
import { useChain, useRow, useRows } from '../state/tables'
import { perform } from '../state/worker'

/** A proposal whose outcome the site is still waiting for. */
function SiteWait({ id }: { id: string }): ReactNode {
  const proposal = useRow('proposals', id)
  const safe = useRow('safes', proposal && safeIdOf(proposal))
  const headline = useHeadline(proposal)
  const turns = useRow('turns', safe?.id)
  if (!proposal || !safe) return null
  const { state } = atTurn(safe, turns, proposal.payload)
  const owners = missingOwners(proposal, state)
  const lacking = state.threshold - countedSignatures(proposal, state).length
  const isOpen = proposal.status.step === 'open'
  return (
    <a className="item" href={hostUrl(routes.proposal(id))} target="_blank" rel="noopener">
      <Hourglass className="warn" aria-hidden />
      <span className="grow stack tight break">
        <strong>
          {!isOpen
            ? 'The site waits for the chain'
            : lacking <= 0
              ? 'The site waits for this to be executed'
              : `The site waits for ${lacking === 1 ? 'a co-owner' : `${lacking} co-owners`}`}
        </strong>
        <span className="small muted">{headline}</span>
        {isOpen && lacking > 0 && (
          <span className="small muted">
            Not signed yet: <PartyNames chainId={safe.chainId} addresses={owners} />
          </span>
        )}
      </span>
    </a>
  )
}

export function ThisSite({ origin, shown }: { origin: string; shown: AddedSafe }): ReactNode {
  const site = useRow('sites', origin)
  const connected = useRow('safes', site?.safe)
  const network = reveal(markedName(useChain(site?.chainId ?? shown.chainId)))
  const awaited = useRows('requests').flatMap(({ asker, state }) =>
    asker.origin === origin && state.step === 'signed' ? state.proposal : [],
  )
  const isRecorded = useRow('recordings', origin) !== undefined
  const connect = (): void => perform('connectSite', { origin, safe: shown.id })
  return (
    <section className="list" aria-label="This site">
      <div className="item">
        <Globe className={connected ? 'good' : 'muted'} aria-hidden />
        <span className="grow stack tight break">
          <strong>{new URL(origin).host}</strong>
          <span className="small muted">
            {connected
              ? `Connected to ${reveal(connected.name)} on ${network}`
              : site
                ? `Not connected. It reads ${network}.`
                : 'Not connected'}
          </span>
        </span>
        <Button kind="quiet" onClick={connected ? () => perform('disconnectSite', { origin }) : connect}>
          {connected ? 'Disconnect' : 'Connect'}
        </Button>
      </div>
      {[...new Set(awaited)].map((id) => (
        <SiteWait key={id} id={id} />
      ))}
      {connected && connected.id !== shown.id && (
        <button type="button" className="item slim accent break" onClick={connect}>
          Use {reveal(shown.name)} on this site
        </button>
      )}
      {connected && !isRecorded && (
        <button
          type="button"
          className="item slim accent"
          onClick={() => perform('startRecording', { origin, safe: connected.id })}
        >
          Record a flow, to sign it as one batch
        </button>
      )}
      <div className="item slim">
        <div className="grow">
          <Disclosure summary="Options for this site">
            <SiteSwitches origin={origin} />
          </Disclosure>
        </div>
      </div>
    </section>
  )
}
