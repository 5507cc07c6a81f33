import { messageOf } from '../../lib/core/errors'
import type { SafeRef } from '../../lib/safe/state'
import { awaitFirstWord } from './awaitFirstWord'
import type { ShardsBrowser } from './launchExtension'
import { openApp } from './openApp'

/**
 * Opens an app for a command, and says how that went. With no window it has to load and speak. With one, a failure is only
 * told, since the user can start the app's server and reload.
 */
export async function startApp(
  browser: ShardsBrowser,
  safe: SafeRef,
  url: string,
  headless = false,
): Promise<string> {
  const opening = openApp(browser, safe, url)
  if (headless) return awaitFirstWord(browser, await opening)
  return opening.then((app) => `The app at ${app.url.href} is open.`, messageOf)
}
