import browser from 'webextension-polyfill'
import { createMutex } from '../core/locks'
import type { Change } from '../domain/tables'
import { type Engine, settingsOf } from '../wallet/engine'

const inTurn = createMutex()

/** Firefox's match patterns take no port, so there a site's switch holds for its whole host. */
function patternOf(origin: string): string {
  const { protocol, hostname, port } = new URL(origin)
  return `${protocol}//${hostname}${port && !import.meta.env.FIREFOX ? `:${port}` : ''}/*`
}

/** Registered scripts run before the page's own with no word from the worker, which a stored setting could not. */
export function registerClaims(engine: Engine): Promise<void> {
  return inTurn(async () => {
    const { defaultWallet, signerPage } = settingsOf(engine)
    const wanted = {
      claim: defaultWallet ? ['http://*/*', 'https://*/*'] : [],
      'claim-as-metamask': engine.store.sites
        .all()
        .filter(({ asMetaMask }) => asMetaMask)
        .map(({ id }) => patternOf(id)),
    }
    const excludeMatches = [patternOf(signerPage)]
    const scripts = Object.entries(wanted)
      .filter(([, matches]) => matches.length > 0)
      .map(([id, matches]) => ({
        id,
        matches,
        excludeMatches,
        js: [`/${id}.js`],
        runAt: 'document_start' as const,
        world: 'MAIN' as const,
        allFrames: true,
      }))
    await browser.scripting.unregisterContentScripts()
    if (scripts.length > 0) await browser.scripting.registerContentScripts(scripts)
  })
}

export function affectsClaims(change: Change): boolean {
  if (change.table === 'sites')
    return Boolean(change.row?.asMetaMask) !== Boolean(change.previous?.asMetaMask)
  return (
    change.table === 'settings' &&
    (change.row?.defaultWallet !== change.previous?.defaultWallet ||
      change.row?.signerPage !== change.previous?.signerPage)
  )
}
