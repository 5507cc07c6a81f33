import { type Address, getAddress } from 'viem'
import { appUrl } from '../../lib/apps/savedApps'
import { copiedId } from '../../lib/core/chains'
import { send } from '../../lib/node/send'
import { openApp } from '../browser/openApp'
import { openProposals, playOwners } from './playOwners'
import type { Shards } from './shards'
import { nextRequest, rowsOf, type Stage, stateOf } from './stage'
import { draftOf, reviewOf } from './steps'

export async function createShards(stage: Stage): Promise<Shards> {
  const { browser, network, safe, safeId, owners, threshold, baseURL } = stage
  const { command, context } = browser
  const away = new Set<Address>()
  function urlOf(typed: string): URL {
    if (!typed.startsWith('/')) return appUrl(typed)
    if (!baseURL) throw new Error(`${typed} is only a path. Give a whole URL, or set Playwright's baseURL.`)
    return appUrl(new URL(typed, baseURL).href)
  }
  let snapshot = await send(network.node, 'evm_snapshot')

  return {
    safe,
    owners,
    threshold,
    chainId: copiedId(network.chain),
    node: network.url,
    context,
    ...playOwners(stage, away),

    openApp: async (url) =>
      (await openApp(browser, { chainId: network.chain.id, safe }, urlOf(url).href)).frame,

    async openDapp(url, { connected = true } = {}) {
      const { origin, href } = urlOf(url)
      if (connected) await command('connectSite', { origin, safe: safeId })
      return browser.open(href)
    },

    async review() {
      const request = await nextRequest(stage)
      const { headline, risks } = await reviewOf(stage, (await draftOf(stage, request)).signable, request.id)
      return { headline, risks: risks.map(({ level, code, title }) => ({ level, code, title })) }
    },

    reject: async () => void (await command('rejectRequests', { ids: [(await nextRequest(stage)).id] })),

    keepAway(...named) {
      for (const owner of named) away.add(getAddress(owner))
    },

    bringBack(...named) {
      for (const owner of named) away.delete(getAddress(owner))
    },

    async reset() {
      const ids = (await rowsOf(stage, 'requests')).map(({ id }) => id)
      await command('rejectRequests', { ids, evenIfSigned: true })
      if (!(await send(network.node, 'evm_revert', [snapshot])))
        throw new Error(
          'The node no longer has the start of this test. It was restarted, or reverted further back.',
        )
      // A snapshot serves only once.
      snapshot = await send(network.node, 'evm_snapshot')
      await stateOf(stage)
      for (const { id } of await openProposals(stage)) await command('discardProposal', { id })
      away.clear()
    },
  }
}
