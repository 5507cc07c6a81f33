import type { Row } from '../../lib/domain/tables'
import { waitFor } from '../waitFor'
import type { ShardsBrowser } from './launchExtension'
import type { OpenApp } from './openApp'

/** Says how an app first spoke to Shards, and rejects if it does not. */
export async function awaitFirstWord({ rows }: ShardsBrowser, { url, host }: OpenApp): Promise<string> {
  const word = await waitFor(async () => {
    const method = await host.evaluate(() => document.documentElement.dataset.firstMessage)
    if (method) return `sent ${method.slice(0, 60)}`
    const listeners = (await rows('listeners')) as Row<'listeners'>[]
    return listeners.some(({ origin, frameId }) => origin === url.origin && frameId !== 0)
      ? 'used the injected provider'
      : undefined
  }, `the app at ${url.href} has loaded, but has not spoken to Shards. It may accept only Safe{Wallet} as its host.`)
  return `The app at ${url.href} loaded and ${word}.`
}
