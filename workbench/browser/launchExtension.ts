import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { BrowserContext, Page, Worker } from '@playwright/test'
import { messageOf } from '../../lib/core/errors'
import { loadPlaywright, packageRoot } from '../peers'
import { installedChromium } from './findChromium'
import { askWorker, type WorkerClient, workerClient } from './workerClient'

export const builtExtension = process.env.SHARDS_EXTENSION ?? join(packageRoot, '.output/chrome-mv3')

export type Launch = {
  headless: boolean
  /** Empty for one that goes when the browser closes. */
  profile: string
  executablePath?: string
  extension?: string
  /** Further extensions. */
  others?: string[]
  args?: string[]
  /** False for a caller that closes the browser at a signal itself. */
  closesAtSignal?: boolean
}

export type ShardsBrowser = WorkerClient & {
  context: BrowserContext
  /** The page through which commands go. */
  control: Page
  /** The extension's origin. */
  base: string
  worker: Worker
  /** A web address, or a page of the extension. */
  open(url: string): Promise<Page>
}

/** Chromium with the built extension. */
export async function launchExtension({
  headless,
  profile,
  executablePath = installedChromium(),
  extension = builtExtension,
  others = [],
  args = [],
  closesAtSignal = true,
}: Launch): Promise<ShardsBrowser> {
  if (!existsSync(join(extension, 'manifest.json')))
    throw new Error(
      `There is no built extension at ${extension}. Pack Shards with "npm run package", or set SHARDS_EXTENSION to a build.`,
    )
  if (!executablePath)
    throw new Error(
      'No Chromium was found. Run "npx playwright install chromium", or set SHARDS_CHROMIUM to its path.',
    )
  const paths = [extension, ...others].map((path) => resolve(path)).join(',')
  const context = await loadPlaywright()
    .chromium.launchPersistentContext(profile, {
      executablePath,
      headless,
      handleSIGINT: closesAtSignal,
      handleSIGTERM: closesAtSignal,
      handleSIGHUP: closesAtSignal,
      viewport: headless ? { width: 1200, height: 800 } : null,
      colorScheme: headless ? 'light' : null,
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
      args: [`--disable-extensions-except=${paths}`, `--load-extension=${paths}`, ...args],
    })
    .catch((cause: unknown) => {
      // Playwright's own words come with the whole of Chromium's command line.
      if (!/ProcessSingleton|existing browser session/.test(messageOf(cause))) throw cause
      throw new Error(
        `Another browser is using the profile ${profile}. Close it, or name another with --profile.`,
        { cause },
      )
    })
  const isOurs = (worker: Worker): boolean => worker.url().endsWith('/background.js')
  const worker =
    context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent('serviceworker', isOurs))
  const base = worker.url().replace('/background.js', '')
  // A page with no script of its own, so that it adds no request to what a test counts.
  const control = context.pages()[0] ?? (await context.newPage())
  await control.goto(`${base}/manifest.json`)

  async function open(url: string): Promise<Page> {
    const page = await context.newPage()
    await page.goto(url.startsWith('http') ? url : `${base}/${url}`)
    return page
  }

  return {
    context,
    control,
    base,
    worker,
    open,
    ...workerClient((message) => control.evaluate(askWorker, message)),
  }
}
