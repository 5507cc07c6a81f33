import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { explorerLink, usesGateway } from '../../core/chains'
import type { AddedSafe } from '../../domain/safes'
import { deploymentAt } from '../../safe/deployments'
import { isAtLeast, safeVersions } from '../../safe/versions'
import { FullAddress } from '../addresses/FullAddress'
import { ExternalLink } from '../kit/ExternalLink'
import { Fact, Facts } from '../kit/Facts'
import { Page, Section } from '../kit/Layout'
import { Notice, Tag } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { MoreModules } from '../safes/MoreModules'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { Delegates } from './Delegates'
import { Owners } from './Owners'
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
  const notes = query.data?.data
  const recommended = safeVersions.find((version) => version === notes?.recommendedVersion) ?? '1.4.1'
  const isCurrent = isAtLeast(state.version, recommended)
  return (
    <Page title="Settings" narrow>
      <Freshness safe={safe} />
      <Owners safe={safe} />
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
      <Delegates safe={safe} />
      <Preferences safe={safe} />
    </Page>
  )
}
