import { builtInChains, type Chain } from '../../lib/core/chains'
import { invalid } from '../../lib/core/errors'
import { quote } from '../../lib/core/text'
import type { Team, TeamFile, TeamNetwork } from '../../lib/formats/teamFile'
import { safeIdOf } from '../../lib/safe/state'
import type { Engine } from '../../lib/wallet/engine'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { importTeamFile } from '../../lib/wallet/team/importTeamFile'
import { previewTeamFile } from '../../lib/wallet/team/previewTeamFile'
import { chainIdAt } from './chainIdAt'
import type { WatchOptions } from './readOptions'
import type { StateFile } from './stateFile'

/** A built-in network is never read through the file's nodes, or a forged file could vouch for itself. */
function chainFor(network: TeamNetwork, given: string[], { asksServers }: WatchOptions): Chain {
  const builtIn = builtInChains.find(({ id }) => id === network.id)
  const rpcUrls = given.length > 0 ? given : (builtIn ?? network).rpcUrls
  if (rpcUrls.length === 0)
    throw invalid(`The team file has no node for ${quote(network.name)}. Give one with --node.`)
  const { backend, serviceUrl } = network
  return {
    ...(builtIn ?? network),
    rpcUrls,
    serviceUrl,
    backend: asksServers ? backend : 'none',
    enabled: true,
  }
}

export async function setUpNetworks(
  engine: Engine,
  team: Team,
  options: WatchOptions,
  state: StateFile,
): Promise<void> {
  const { nodes } = options
  const ids = await Promise.all(nodes.map((url) => chainIdAt(url, state)))
  const listed = team.networks.map(({ id }) => id)
  const stray = ids.findIndex((id) => !listed.includes(id))
  if (stray >= 0)
    throw invalid(`--node ${nodes[stray]?.host} is on chain ${ids[stray]}, where the team file has no Safe.`)
  for (const builtIn of builtInChains) await engine.store.chains.put({ ...builtIn, enabled: false })
  for (const network of team.networks) {
    const given = nodes.filter((_, index) => ids[index] === network.id).map(({ href }) => href)
    await engine.store.chains.put(chainFor(network, given, options))
  }
  const { gatewayUrl } = team
  await saveSettings(engine, {
    ...(gatewayUrl && { gatewayUrl }),
    serviceKey: process.env.SHARDS_SERVICE_KEY ?? '',
  })
}

/** A file is checked only when it is new. A thief who removes its signer from the owners must not end the watch. */
export async function takeTeamFile(engine: Engine, text: string, { team, digest }: TeamFile): Promise<void> {
  const { safes } = engine.store
  const ids = team.safes.map(safeIdOf)
  if (ids.some((id) => safes.get(id)?.expected?.digest !== digest)) {
    // Its names can only replace those of an earlier file.
    const { consents } = await previewTeamFile(engine, { text })
    await importTeamFile(engine, {
      text,
      accepted: consents.filter(({ kind }) => kind === 'name').map(({ key }) => key),
    })
  }
  // Nobody has seen the queue here, so what was in it at the first start is news too.
  for (const { id } of safes.all())
    await (ids.includes(id) ? safes.patch(id, { addedAt: 0 }) : removeSafe(engine, { id }))
}
