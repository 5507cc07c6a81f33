import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import puppeteer, { type Page } from 'puppeteer-core'
import { loopbackOnly } from '../../sandbox/browser'
import { findChromium } from '../../sandbox/findBrowser'
import { builtExtension } from '../../workbench/browser/launchExtension'
import { askWorker, workerClient } from '../../workbench/browser/workerClient'
import { startDisplay } from './display'

/** Chromium in real windows, whose hidden tabs really are hidden. Under Playwright every page reports itself visible. */
export async function launchWindowed(others: string[]) {
  const paths = [builtExtension, ...others].map((path) => resolve(path))
  const display = await startDisplay()
  const browser = await puppeteer.launch({
    executablePath: findChromium(),
    headless: false,
    env: display.env,
    defaultViewport: null,
    ignoreDefaultArgs: ['--disable-extensions', '--disable-backgrounding-occluded-windows'],
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--load-extension=${paths}`,
      ...loopbackOnly,
    ],
  })

  async function pageAt(isWanted: (url: string) => boolean) {
    for (const start = Date.now(); Date.now() - start < 20_000; await sleep(25)) {
      const page = (await browser.pages()).find((each) => isWanted(each.url()))
      if (page) return page
    }
    throw new Error(`No page matches ${isWanted}`)
  }

  // The welcome tab shows that the extension has loaded, and then serves to reach the worker.
  const control = await pageAt((url) => url.endsWith('/app-host.html'))
  const base = control.url().replace('/app-host.html', '')
  await control.goto(`${base}/manifest.json`)

  async function open(url: string): Promise<Page> {
    const page = await browser.newPage()
    await page.goto(url.startsWith('http') ? url : `${base}/${url}`)
    return page
  }

  return {
    ...workerClient(
      (message) => control.evaluate(`(${askWorker})(${JSON.stringify(message)})`) as Promise<string>,
    ),
    control,
    open,
    pageAt,
    pages: () => browser.pages(),
    close: () => browser.close().finally(display.close),
  }
}
