import { resolve } from 'node:path'
import puppeteer, { type Page } from 'puppeteer-core'
import { installPackage } from '../../sandbox/findBrowser'
import { onPath } from '../../workbench/browser/findChromium'
import { askWorker, workerClient } from '../../workbench/browser/workerClient'
import { waitFor } from '../../workbench/waitFor'

const uuid = '0b6f3c52-7a1e-4d0c-8f55-3c9d1e7a2b44'
export const base = `moz-extension://${uuid}`

export const builtForFirefox = resolve('.output/firefox-mv3')

export const textOf = (page: Pick<Page, 'evaluate'>) =>
  page.evaluate('document.body.innerText').catch(() => '') as Promise<string>

/** Firefox with these extensions, in which every name resolves to loopback. */
export async function launchFirefox(extensions: string[], preferences = {}) {
  const find = () => process.env.SHARDS_FIREFOX ?? onPath('firefox-esr', 'firefox')
  if (!find()) installPackage('firefox-esr')
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: find(),
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ '{6f1d3c0a-52b7-4c8e-9a41-7be05d2c9f13}': uuid }),
      'network.dns.forceResolve': '127.0.0.1',
      ...preferences,
    },
  })
  for (const extension of extensions) await browser.installExtension(extension)

  /** Navigation to an extension page is never reported as complete, though the page loads. */
  async function open(url: string) {
    // A new tab would go to the signer's window, and its opening never ends if that window is just closing.
    const page = await browser.newPage({ type: 'window' })
    await page.goto(url, { timeout: url.startsWith('http') ? 20_000 : 500 }).catch(() => {})
    await waitFor(async () => (await textOf(page)) || undefined, `${url} is still empty.`)
    return page
  }
  return { browser, open }
}

/** The worker's commands, through one of the extension's pages. */
export const workerIn = (page: Page) =>
  workerClient((message) => page.evaluate(`(${askWorker})(${JSON.stringify(message)})`) as Promise<string>)
