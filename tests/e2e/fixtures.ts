import { test as base, expect, type Page } from '@playwright/test'
import type { Address } from 'viem'
import { type Browser, configure, type LaunchOptions, launch } from '../../sandbox/browser'
import { owners, type SafeOptions } from '../../sandbox/chain'
import { type KeyHolder, startKeyHolder } from '../../sandbox/keyHolder'
import { connectDapp } from '../../sandbox/mainJob'
import { type Sandbox, startSandbox } from '../../sandbox/sandbox'

export { press, pressLast, receiptOf, signAndExecute } from '../../sandbox/mainJob'
export { audit } from './audit'
export { expect }

type Closable = { close(): unknown }
type SetUp = LaunchOptions &
  SafeOptions & {
    safe?: Address
    held?: Address[]
    holder?: KeyHolder
    connect?: boolean
    chain?: object
    settings?: object
  }
export type World = {
  browser: Browser
  safe: Address
  safeId: string
  holder: KeyHolder
  route(page: string): string
}

type Fixtures = {
  /** Closes what it is given when the test ends. */
  using<T extends Closable>(resource: T | Promise<T>): Promise<T>
  /** A fresh profile with a fresh Safe, and the owners' wallet connected unless `connect` is false. */
  setUp(options?: SetUp): Promise<World>
  /** The example dapp, connected. */
  openDapp(browser: Browser): Promise<Page>
}

export const test = base.extend<Fixtures, { sandbox: Sandbox }>({
  sandbox: [
    async ({}, use) => {
      const sandbox = await startSandbox()
      await use(sandbox)
      sandbox.close()
    },
    { scope: 'worker' },
  ],
  async using({}, use) {
    const resources: Closable[] = []
    await use(async (resource) => {
      resources.push(await resource)
      return resource
    })
    for (const resource of resources.reverse()) await resource.close()
  },
  async setUp({ sandbox, using }, use, testInfo) {
    const errors: string[] = []
    const browsers: Browser[] = []
    await use(async ({ connect = true, held = owners, ...options } = {}) => {
      const { chain } = sandbox
      const [browser, safe, holder] = await Promise.all([
        using(launch(options)),
        options.safe ?? chain.createSafe(options),
        options.holder ?? using(startKeyHolder({ [chain.id]: chain.url }, held)),
      ])
      browsers.push(browser)
      browser.context.setDefaultTimeout(25_000)
      browser.context.on(
        'weberror',
        (error) =>
          error.page()?.url().startsWith(browser.base) &&
          error.error().stack?.includes(browser.base) &&
          errors.push(error.error().message),
      )
      await configure(browser, sandbox, options.chain)
      if (options.settings) await browser.command('saveSettings', options.settings)
      const { id } = await browser.command('addSafe', { chainId: chain.id, safe, name: 'Treasury' })
      if (connect) await browser.command('connectWallet', { wallet: 'rpc', url: holder.url })
      // The welcome tab of a first run.
      for (const page of browser.context.pages())
        if (page.url().endsWith('/app-host.html')) await page.close()
      return {
        browser,
        safe,
        safeId: id,
        holder,
        route: (page) => `app-host.html#/safes/${chain.id}/${safe}/${page}`,
      }
    })
    if (testInfo.status !== 'passed')
      for (const page of browsers.flatMap(({ context }) => context.pages().slice(1)))
        console.log(
          `--- ${page.url()}\n${(
            await page
              .locator('body')
              .innerText({ timeout: 1000 })
              .catch(() => '')
          )
            .replace(/\s*\n\s*/g, ' | ')
            .slice(0, 1500)}`,
        )
    expect(errors, 'uncaught errors in our pages').toEqual([])
  },
  async openDapp({ sandbox }, use) {
    await use(async (browser) => {
      const dapp = await browser.open(sandbox.dapp.url)
      await connectDapp(browser, dapp)
      return dapp
    })
  },
})

/** Makes a provider call in the page, and gives its result or `{ code, message }`. */
export const call = (page: Pick<Page, 'evaluate'>, method: string, params?: unknown): Promise<any> =>
  page.evaluate(
    (request) =>
      (window as any).ethereum
        .request(request)
        .catch(({ code, message, data }) => ({ code, message, ...(data ? { data } : {}) })),
    { method, params },
  )

/** A blank page on `url`, connected to the Safe. */
export async function connectedPage({ browser, safeId }: World, url: string) {
  await browser.command('connectSite', { origin: new URL(url).origin, safe: safeId })
  return browser.open(`${url}/blank`)
}

/** The popup's page in a tab behind `site`, which is then the active tab, as it is under the toolbar's popup. */
export async function openPopupOver(browser: Browser, site: Page) {
  const opened = browser.context.waitForEvent('page')
  await browser.control.evaluate(async (url) => {
    const { tabs } = (globalThis as any).chrome
    const [{ id, windowId }] = await tabs.query({ url })
    await tabs.update(id, { active: true })
    await tabs.create({ url: '/popup.html', windowId, active: false })
  }, site.url())
  const popup = await opened
  await popup.setViewportSize({ width: 380, height: 580 })
  return popup
}

/** Goes to one of the ways of making a transaction. */
export async function startTransaction(page: Page, way: 'Payouts' | 'Builder') {
  await page.getByRole('button', { name: 'New transaction' }).click()
  await page.getByRole('dialog').getByRole('link', { name: way }).click()
}

export const approvalSize = { width: 460, height: 750 }

/** The approval window at its real size, which the test browser would otherwise override. */
export async function approvalOf(browser: Browser) {
  const page = await browser.approval()
  await page.setViewportSize(approvalSize)
  return page
}
