import type { Browser } from './browser'

/** Exists in the browser's own page of extensions. */
declare const chrome: {
  developerPrivate: {
    updateProfileConfiguration(update: { inDeveloperMode: boolean }): Promise<void>
    reload(id: string, options: { failQuietly: boolean }): Promise<void>
  }
}

/** Loads the extension again from its folder, with its storage kept, and brings every tab up to date. */
export async function reloadExtension({ context, base, open }: Browser): Promise<void> {
  const urls = context.pages().map((page) => page.url())
  // The browser closes the extension's tabs. Requests end with the reload, so their window stays closed.
  const screens = urls.filter((url) => url.startsWith(base) && !url.includes('/approval.html'))
  const sites = context.pages().filter((page) => page.url().startsWith('http'))

  // This tab also keeps the browser open while the others are closed.
  const manager = await context.newPage()
  await manager.goto('chrome://extensions')
  await Promise.all([
    context.waitForEvent('serviceworker', (worker) => worker.url().startsWith(base)),
    manager.evaluate(async (id) => {
      // Outside developer mode, Chromium disables an unpacked extension that is reloaded.
      await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })
      await chrome.developerPrivate.reload(id, { failQuietly: true })
    }, new URL(base).host),
  ])
  for (const url of screens) await open(url.slice(`${base}/`.length))
  // A site's provider belongs to the old extension. One whose own server is down shows that in its tab.
  await Promise.allSettled(sites.map((site) => site.reload()))
  await manager.close()
}
