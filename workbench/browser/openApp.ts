import type { Frame, Page, Response } from '@playwright/test'
import { appUrl } from '../../lib/apps/savedApps'
import type { SavedApp } from '../../lib/domain/apps'
import type { SafeRef } from '../../lib/safe/state'
import { waitFor } from '../waitFor'
import type { ShardsBrowser } from './launchExtension'

export type OpenApp = { url: URL; host: Page; frame: Frame }

/** Runs in the host before its own scripts, and notes the first message that the app's SDK sends. */
function noteFirstMessage(origin: string): void {
  addEventListener('message', (event) => {
    if (event.origin === origin && typeof event.data?.method === 'string')
      document.documentElement.dataset.firstMessage ??= event.data.method
  })
}

/** Opens an app in the host, and rejects if its page does not load. */
export async function openApp(
  { command, rows, context, base }: ShardsBrowser,
  { chainId, safe }: SafeRef,
  typed: string,
): Promise<OpenApp> {
  const url = appUrl(typed)
  const id = await command('addApp', { url: url.href }).catch(() =>
    command('addApp', { url: url.href, withoutManifest: true }),
  )
  // Naming an app is consent enough to run it.
  const saved = ((await rows('apps')) as SavedApp[]).find((app) => app.id === id)
  await command('saveApp', { ...saved, isAccepted: true })
  const host = await context.newPage()
  await host.addInitScript(noteFirstMessage, url.origin)
  const answers: Response[] = []
  host.on('response', (response) => {
    const isPage = response.request().isNavigationRequest() && response.frame() !== host.mainFrame()
    if (isPage && answers.length === 0) answers.push(response)
  })
  await host.goto(`${base}/app-host.html#/safes/${chainId}/${safe}/apps/${encodeURIComponent(String(id))}`)
  const answer = await waitFor(async () => {
    // The host reads the page's headers first, and gives no frame to one that it cannot reach or cannot frame.
    const [refusal] = await host.getByText(/^This app did not load\. /).allInnerTexts()
    if (refusal) throw new Error(`${url.href}: ${refusal.split('\n')[0]}`)
    return answers[0]
  }, `the app at ${url.href} has not loaded.`)
  if (answer.status() >= 400) throw new Error(`The app at ${url.href} answers with HTTP ${answer.status()}.`)
  const frame = answer.frame()
  await frame.waitForURL(/^http/)
  return { url, host, frame }
}
