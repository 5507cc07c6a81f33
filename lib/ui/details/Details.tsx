import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { useState } from 'react'
import type { Address } from 'viem'
import { explorerLink, usesGateway } from '../../core/chains'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { deploymentAt } from '../../safe/deployments'
import { isAtLeast, safeVersions } from '../../safe/versions'
import { ContactDialog } from '../addresses/ContactDialog'
import { FullAddress } from '../addresses/FullAddress'
import { IconButton } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Fact, Facts } from '../kit/Facts'
import { Page, Section } from '../kit/Layout'
import { Notice, Tag } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { MoreModules } from '../safes/MoreModules'
import { QueryState } from '../state/QueryState'
import { useStoredRow } from '../state/stored'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { Preferences } from './Preferences'

export function ContractAddress({
  chainId,
  address,
}: {
  chainId: number
  address: Address | undefined
}): ReactNode {
  const known = address && deploymentAt(address)
  return address ? (
    <FullAddress chainId={chainId} address={address} note={known && `${known.name} ${known.version}`} />
  ) : (
    <span className="muted">None</span>
  )
}

export function Details({ safe }: { safe: AddedSafe }): ReactNode {
  const { chainId, state } = safe
  const chain = useChain(chainId)
  const query = useQuery('safeNotes', usesGateway(chain) ? { safe: safe.id } : undefined, state.nonce)
  const names = useStoredRow('contacts', chainId).row?.names
  const [naming, setNaming] = useState<Address>()
  const notes = query.data?.data
  const recommended = safeVersions.find((version) => version === notes?.recommendedVersion) ?? '1.4.1'
  const isCurrent = isAtLeast(state.version, recommended)
  return (
    <Page title="Settings" narrow>
      <Freshness safe={safe} />
      <Section card title={`${state.threshold} of ${state.owners.length} owners must sign`}>
        <ul className="stack">
          {state.owners.map((owner) => (
            <li key={owner} className="row spread">
              <FullAddress chainId={chainId} address={owner} />
              <IconButton label={`Name ${owner}`} onClick={() => setNaming(owner)}>
                <Pencil />
              </IconButton>
            </li>
          ))}
        </ul>
      </Section>
      <Section
        card
        title={`Safe ${state.version}`}
        actions={
          <Tag tone={isCurrent ? 'good' : 'warn'}>
            {isCurrent ? 'Up to date' : `Outdated: ${recommended} is recommended`}
          </Tag>
        }
      >
        <Facts>
          <Fact mono label="Address">
            <ExternalLink href={explorerLink(chain, 'address', safe.safe)}>
              {chain.shortName}:{safe.safe}
            </ExternalLink>
          </Fact>
          <Fact label="Nonce">{String(state.nonce)}</Fact>
          <Fact label="Singleton">
            <ContractAddress chainId={chainId} address={state.singleton} />
          </Fact>
          <Fact label="Fallback handler">
            <ContractAddress chainId={chainId} address={state.fallbackHandler} />
          </Fact>
          <Fact label="Guard">
            <ContractAddress chainId={chainId} address={state.guard} />
          </Fact>
          {state.moduleGuard && (
            <Fact label="Module guard">
              <ContractAddress chainId={chainId} address={state.moduleGuard} />
            </Fact>
          )}
          <Fact label="Modules">
            <div className="stack">
              {(state.modules.length > 0 ? state.modules : [undefined]).map((module) => (
                <ContractAddress key={module ?? ''} chainId={chainId} address={module} />
              ))}
              <MoreModules state={state} />
            </div>
          </Fact>
        </Facts>
        {notes && (notes.versionState === 'UNKNOWN' || !notes.singletons.includes(state.singleton)) && (
          <Notice tone="warn">
            The gateway does not index this singleton, so its queue and history may be incomplete.
          </Notice>
        )}
        {notes && notes.indexedNonce < state.nonce && (
          <Notice>
            The gateway is behind the chain: it has this Safe at nonce {String(notes.indexedNonce)}.
          </Notice>
        )}
      </Section>
      <Section card title="Delegates">
        <p className="muted">
          {usesGateway(chain)
            ? 'They can add proposals to the queue, but cannot sign.'
            : 'Delegates are kept by the gateway, which is not in use for this network.'}
        </p>
        <QueryState query={query} subject="delegates" />
        {notes?.delegates.map(({ delegate, delegator, label }) => (
          <FullAddress key={delegate + delegator} chainId={chainId} address={delegate} note={reveal(label)} />
        ))}
        {notes?.delegates.length === 0 && <p>None</p>}
      </Section>
      <Preferences safe={safe} />
      {naming && (
        <ContactDialog
          contact={{ chainId, address: naming, name: names?.[naming] }}
          onClose={() => setNaming(undefined)}
        />
      )}
    </Page>
  )
}
