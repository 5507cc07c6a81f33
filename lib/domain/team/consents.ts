// What a team file would change of whom the user trusts. None of it is done unless they say so, one by one.
import type { Chain } from '../../core/chains'
import { invalid } from '../../core/errors'
import { unique } from '../../core/lists'
import { quote } from '../../core/text'
import type { Team, TeamNetwork } from '../../formats/teamFile'
import type { Settings } from '../settings'

export type Consent = {
  /** Names the very change, so that a consent given to one is never taken for another. */
  key: string
  kind: 'server' | 'name'
  what: string
  from?: string
  to: string
}

export type Offer<Change> = Consent & { change: Change }

export const offer = <Change>(consent: Omit<Consent, 'key'>, change: Change): Offer<Change> => ({
  ...consent,
  key: JSON.stringify([consent.what, consent.from, consent.to]),
  change,
})

export const acceptedOf = <Change>(offers: readonly Offer<Change>[], keys: ReadonlySet<string>): Change[] =>
  offers.filter(({ key }) => keys.has(key)).map(({ change }) => change)

/** The user's own URLs may hold a key, so only their hosts are shown. */
const hostsOf = (urls: readonly string[]): string => unique(urls.map((url) => new URL(url).host)).join(', ')

const backendNames: Record<Chain['backend'], string> = {
  auto: 'the gateway, then the Transaction Service',
  gateway: 'the gateway',
  service: 'the Transaction Service',
  none: 'no server',
}

function backendOf({ backend, serviceUrl }: TeamNetwork | Chain): string {
  if (backend === 'gateway' || backend === 'none') return backendNames[backend]
  if (!serviceUrl) return backendNames[backend === 'auto' ? 'gateway' : 'none']
  return `${backendNames[backend]} at ${serviceUrl}`
}

function newNetwork(network: TeamNetwork, chains: readonly Chain[]): Offer<Partial<Chain>>[] {
  const { id, name, shortName, rpcUrls, explorerUrl, currency } = network
  const clash = chains.find((chain) => chain.shortName === shortName)
  if (clash)
    throw invalid(`The team file gives chain ${id} the prefix ${quote(shortName)}, which ${clash.name} has.`)
  if (rpcUrls.length === 0) return []
  const facts = [
    `Nodes: ${rpcUrls.join(', ')}`,
    `Currency: ${currency.symbol}, with ${currency.decimals} decimals`,
    `Shared queue: ${backendOf(network)}`,
    ...(explorerUrl ? [`Explorer: ${explorerUrl}`] : []),
  ]
  const what = `Add the network ${name} (chain ${id})`
  return [offer({ kind: 'server', what, to: facts.join('\n') }, { ...network, enabled: true })]
}

/** Each change is to be laid over the user's own row for that chain, if there is one. */
export function networkOffers(network: TeamNetwork, chains: readonly Chain[]): Offer<Partial<Chain>>[] {
  const known = chains.find(({ id }) => id === network.id)
  if (!known) return newNetwork(network, chains)
  const offers: Offer<Partial<Chain>>[] = []
  const add = (what: string, from: string | undefined, to: string, change: Partial<Chain>): number =>
    offers.push(offer({ kind: 'server', what, from, to }, change))
  if (!known.enabled)
    add(`Turn on ${known.name}`, undefined, `Nodes: ${hostsOf(known.rpcUrls)}`, { enabled: true })
  if (network.rpcUrls.some((url) => !known.rpcUrls.includes(url)))
    add(`Ask other nodes first for ${known.name}`, hostsOf(known.rpcUrls), network.rpcUrls.join(', '), {
      rpcUrls: unique([...network.rpcUrls, ...known.rpcUrls]),
    })
  const sharing = { backend: network.backend, serviceUrl: network.serviceUrl ?? known.serviceUrl }
  if (backendOf({ ...known, ...sharing }) !== backendOf(known))
    add(
      `Share the queue on ${known.name} differently`,
      backendOf(known),
      backendOf({ ...known, ...sharing }),
      sharing,
    )
  return offers
}

const settingNames = { signerPage: 'Use another signer page', gatewayUrl: 'Use another gateway' } as const

export const settingOffers = (team: Team, settings: Settings): Offer<Partial<Settings>>[] =>
  (Object.keys(settingNames) as (keyof typeof settingNames)[]).flatMap((field) => {
    const to = team[field]
    if (!to || new URL(to).href === new URL(settings[field]).href) return []
    return [offer({ kind: 'server', what: settingNames[field], from: settings[field], to }, { [field]: to })]
  })
