import { builtInChains, type Chain } from '../../lib/core/chains'
import type { AddedSafe } from '../../lib/domain/safes'
import { safeIdOf } from '../../lib/safe/state'
import { playedOwners } from '../chain/makeSafe'
import type { PreparedSafe } from '../chain/prepareSafe'
import type { ShardsBrowser } from './launchExtension'

/** Gives a profile the rehearsal network and its Safe. A kept one also keeps what its user has changed. Returns the Safe's id. */
export async function setUpProfile(
  { command, rows, context }: ShardsBrowser,
  chain: Chain,
  { safe, owners }: PreparedSafe,
): Promise<string> {
  const chainId = chain.id
  const id = safeIdOf({ chainId, safe })
  if ((await rows('chains')).length === 0)
    await Promise.all(builtInChains.map((builtIn) => command('saveChain', { ...builtIn, enabled: false })))
  await command('saveChain', chain)
  if (!((await rows('safes')) as AddedSafe[]).some((added) => added.id === id)) {
    const named = playedOwners.filter(({ address }) => owners.includes(address))
    await command('addSafe', { chainId, safe, name: named.length > 0 ? 'Test Safe' : undefined })
    await command('saveContacts', { entries: named.map((owner) => ({ ...owner, chainId })) })
  }
  await command('syncSafe', { id })
  await command('saveSettings', { currentSafe: id })
  // The welcome tab of a first run.
  for (const page of context.pages()) if (page.url().endsWith('/app-host.html')) await page.close()
  return id
}
