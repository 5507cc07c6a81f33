import { stringToHex } from 'viem'
import { builtInChains, type Chain, usesGateway, usesService } from '../../core/chains'
import { failure, invalid } from '../../core/errors'
import { toJson } from '../../core/json'
import { unique } from '../../core/lists'
import { allNetworks } from '../../core/schemas'
import { quote } from '../../core/text'
import type { SignerRef } from '../../domain/requests'
import { ownedBy } from '../../domain/team/ownedBy'
import { mayHoldKey } from '../../domain/team/secrets'
import { assertFileSize } from '../../formats/input'
import {
  parseTeamJson,
  readTeam,
  readTeamFile,
  type Team,
  type TeamNetwork,
  writeTeamFile,
} from '../../formats/teamFile'
import { controlOf } from '../../safe/control'
import { listContacts } from '../contacts'
import { chainOf, type Engine, nodeOf, safeOf, settingsOf } from '../engine'
import { listLibrary } from '../library/library'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { keepExpectation } from './keepExpectation'
import { verifyOn } from './verifyTeamFile'

/** `withheld` are the hosts of the URLs that were left out, since they may hold a key. */
type Draft = { team: Team; withheld: string[] }

const published = new Set(builtInChains.flatMap(({ rpcUrls, serviceUrl }) => [...rpcUrls, serviceUrl]))

async function draftTeam(engine: Engine, ids: readonly string[]): Promise<Draft> {
  const safes = ids.map((id) => safeOf(engine, id))
  const chains = unique(safes.map(({ chainId }) => chainId)).map((id) => chainOf(engine, id))
  // A file has no word for a rehearsal, so a co-owner would take its network for a real one.
  const rehearsed = chains.find(({ rehearsal }) => rehearsal)
  if (rehearsed)
    throw invalid(`${rehearsed.name} is a rehearsal network, so its Safes cannot go into a team file.`)
  const isOnThem = ({ chainId }: { chainId: number }): boolean => chains.some(({ id }) => id === chainId)
  const { signerPage, gatewayUrl, nodeKey, serviceKey } = settingsOf(engine)
  const withheld = new Set<string>()

  function shared(url: string | undefined): string | undefined {
    if (!url || published.has(url)) return url
    if (!mayHoldKey(url) && ![nodeKey, serviceKey].some((key) => key && url.includes(key))) return url
    withheld.add(new URL(url).host)
    return undefined
  }

  const networkOf = (chain: Chain): TeamNetwork => ({
    id: chain.id,
    name: chain.name,
    shortName: chain.shortName,
    currency: chain.currency,
    rpcUrls: chain.rpcUrls.flatMap((url) => shared(url) ?? []),
    explorerUrl: shared(chain.explorerUrl),
    backend: chain.backend,
    serviceUrl: usesService(chain) ? shared(chain.serviceUrl) : undefined,
  })
  const { abis, descriptors } = await listLibrary(engine)
  const team: Team = {
    signedAt: new Date(engine.clock.now()).toISOString(),
    safes: safes.map(({ chainId, safe, name, state }) => ({
      chainId,
      safe,
      name,
      control: controlOf(state),
    })),
    networks: chains.map(networkOf),
    names: (await listContacts(engine)).filter((entry) => entry.chainId === allNetworks || isOnThem(entry)),
    tokens: engine.store.tokens
      .all()
      .filter(isOnThem)
      .map(({ chainId, address }) => ({ chainId, address })),
    abis: abis.filter(isOnThem),
    descriptors,
    signerPage: shared(signerPage),
    gatewayUrl: chains.some(usesGateway) ? shared(gatewayUrl) : undefined,
  }
  return { team, withheld: [...withheld] }
}

export type TeamOutline = Record<'names' | 'tokens' | 'abis' | 'descriptors', number> & {
  urls: string[]
  withheld: string[]
}

/** What a team file for these Safes would hold, so that the owner sees every URL before it leaves. */
export async function outlineTeamFile(engine: Engine, { safes }: { safes: string[] }): Promise<TeamOutline> {
  const { team, withheld } = await draftTeam(engine, safes)
  const ofNetworks = team.networks.flatMap(({ rpcUrls, explorerUrl, serviceUrl }) => [
    ...rpcUrls,
    explorerUrl,
    serviceUrl,
  ])
  return {
    names: team.names.length,
    tokens: team.tokens.length,
    abis: team.abis.length,
    descriptors: team.descriptors.length,
    urls: unique([...ofNetworks, team.gatewayUrl, team.signerPage].flatMap((url) => url ?? [])),
    withheld,
  }
}

/** Has an owner sign a team file for these Safes, checks it as a receiver would, and returns its text. */
export async function signTeamFile(
  engine: Engine,
  { safes: ids, signer }: { safes: string[]; signer: SignerRef },
): Promise<string> {
  const { account } = signer
  const safes = await Promise.all(ids.map((id) => refreshSafe(engine, id)))
  const [first] = safes
  if (!first) throw invalid('Choose at least one Safe.')
  const foreign = safes.find((safe) => !ownedBy(account, safes).includes(safe))
  if (foreign) throw failure('not-possible', `${account} is not an owner of ${quote(foreign.name)}.`)
  const json = parseTeamJson(toJson((await draftTeam(engine, ids)).team))
  const { statement } = readTeam(json)
  assertFileSize(new Blob([writeTeamFile(json, account, '0x')]).size)

  const signature = await withWallet(engine, signer, async (session) => {
    await prepareSigner(engine, session, account, { chainId: first.chainId, purpose: 'sign' })
    return session.wait('signature', () => session.signer.signMessage(account, stringToHex(statement)))
  })
  const text = writeTeamFile(json, account, signature)
  const file = readTeamFile(parseTeamJson(text))
  const checked = await Promise.all(file.team.networks.map(({ id }) => verifyOn(nodeOf(engine, id), file)))
  await engine.store.commit((edit) => {
    for (const safe of checked.flat()) keepExpectation(edit, file, safe, engine.clock.now())
  })
  return text
}
