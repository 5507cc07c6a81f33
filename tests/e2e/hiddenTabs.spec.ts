// Wallets that answer only a page in view, in a browser whose hidden tabs really are hidden.
import type { Page } from 'puppeteer-core'
import { parseEther } from 'viem'
import { configure } from '../../sandbox/browser'
import { alice, bob } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { braveWallet, rabbyWallet } from '../support/standIns'
import { launchWindowed } from '../support/windowedBrowser'
import { expect, test } from './fixtures'

const textOf = (page: Page) => page.evaluate('document.body.innerText').catch(() => '')
const shows = (page: Page, text: string) => expect.poll(() => textOf(page)).toContain(text)
const visibilityOf = (page: Page) => page.evaluate('document.visibilityState')

/** Presses the enabled button whose text begins with `name`. It never touches the signer page. */
const press = (page: Page, name: string) =>
  expect
    .poll(
      () =>
        page
          .evaluate(
            `[...document.querySelectorAll('button:enabled')].some((button) => button.innerText.trim().split('\\n')[0] === '${name}' && !void setTimeout(() => button.click()))`,
          )
          .catch(() => false),
      `a button "${name}"`,
    )
    .toBe(true)

async function shoot(page: Page, name: string) {
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png` })
}

async function setUpWith(standIn, { sandbox, using }) {
  const { chain } = sandbox
  const holder = await using(startKeyHolder({ [chain.id]: chain.url }, [alice]))
  const [browser, safe] = await Promise.all([
    using(launchWindowed([await standIn(holder.url)])),
    chain.createSafe(),
  ])
  await configure(browser, sandbox)
  await browser.command('addSafe', { chainId: chain.id, safe, name: 'Treasury' })
  const windows = () => browser.control.evaluate('chrome.windows.getAll()')
  const world = {
    browser,
    holder,
    safe,
    windows,
    signerPage: () => browser.pageAt((url) => url.startsWith(sandbox.signerPage.url)),
    focusedWindow: () => browser.control.evaluate('chrome.windows.getLastFocused().then(({ id }) => id)'),
    windowOf: (page: Page) => page.evaluate('chrome.windows.getCurrent().then(({ id }) => id)'),
    async connect(entry: string, beforePicking?: (home: Page) => Promise<void>) {
      const home = await browser.open('app-host.html')
      await press(home, 'Connect Wallet')
      await beforePicking?.(home)
      await press(home, entry)
      await shows(home, '0xf3…2266')
      return home
    },
    async askToPay() {
      const dapp = await browser.open(sandbox.dapp.url)
      const approval = () => browser.pageAt((url) => url.endsWith('/approval.html'))
      await press(dapp, 'Connect Shards')
      const consent = await approval()
      await press(consent, 'Connect')
      await expect.poll(() => consent.isClosed()).toBe(true)
      await press(dapp, 'Send')
      return { dapp, review: await approval() }
    },
  }
  return world
}

for (const [name, entry, standIn] of [
  ["Rabby's released page provider", 'Browser Wallet', rabbyWallet],
  ['a wallet that refuses a hidden page, as Brave does', 'Brave Wallet', braveWallet],
] as const)
  test(`the main job through ${name}, with no click on the signer page`, async ({ sandbox, using }) => {
    const world = await setUpWith(standIn, { sandbox, using })
    const { holder, safe } = world
    await world.connect(entry)
    const signerPage = await world.signerPage()
    await expect.poll(() => visibilityOf(signerPage), 'it rests among the tabs').toBe('hidden')
    const { dapp, review } = await world.askToPay()

    const reviewWindow = await world.windowOf(review)
    const seen = []
    holder.around = async ({ method, origin }, proceed) => {
      if (origin !== sandbox.signerPage.url) return proceed()
      seen.push([method, await visibilityOf(signerPage), await visibilityOf(review)])
      if (method === 'eth_signTypedData_v4') {
        const windows = await world.browser.control.evaluate('chrome.windows.getAll({ populate: true })')
        const own = windows.find(({ tabs }) => tabs.some(({ url }) => url === signerPage.url()))
        const reviews = windows.find(({ id }) => id === reviewWindow)
        const isBeside = own.left + own.width <= reviews.left || own.left >= reviews.left + reviews.width
        seen.push(['beside the review', isBeside, await textOf(signerPage)])
        await shoot(signerPage, 'signer-page')
      }
      return proceed()
    }
    await press(review, 'Sign')
    await shows(review, 'This needs 1 more signature')
    await expect.poll(() => visibilityOf(signerPage)).toBe('hidden')
    await expect.poll(world.focusedWindow, 'the focus returns').toBe(reviewWindow)
    await shoot(review, 'review-no-signer')

    holder.emit('accountsChanged', [bob])
    await press(review, 'Execute')
    await shows(dapp, 'Receipt: success')
    expect([
      await sandbox.chain.readSafe(safe, 'nonce'),
      await sandbox.chain.client.getBalance({ address: safe }),
    ]).toEqual([1n, parseEther('99')])

    const calls = seen.filter(([method]) => method.startsWith('eth_'))
    expect(calls.map(([method]) => method)).toEqual(
      expect.arrayContaining([
        'eth_accounts',
        'eth_getBlockByNumber',
        'eth_signTypedData_v4',
        'eth_sendTransaction',
      ]),
    )
    expect(
      calls.filter(([, ...views]) => views.includes('hidden')),
      'both stay in view',
    ).toEqual([])
    expect(seen).toContainEqual(['beside the review', true, expect.not.stringMatching(/0x|ETH/)])
    await expect
      .poll(async () => (await world.windows()).filter(({ id }) => id !== reviewWindow))
      .toHaveLength(1)
  })

test('Rabby is listed under its own name, and once it has locked, one click unlocks it and signs', async ({
  sandbox,
  using,
}) => {
  const world = await setUpWith(rabbyWallet, { sandbox, using })
  const { holder, browser } = world
  const home = await world.connect('Browser Wallet', async (page) => {
    await shows(page, `A browser wallet will say that ${new URL(sandbox.signerPage.url).host} is asking`)
    await shoot(page, 'connect-first-use')
  })
  holder.emit('lock')
  await press(home, 'Connect Wallet')
  await expect
    .poll(() =>
      home.evaluate(`[...document.querySelectorAll('[aria-label=Installed] button')].map((entry) =>
        [entry.innerText, entry.querySelector('img').naturalWidth > 0])`),
    )
    .toEqual([['Rabby Wallet\nRecent', true]])
  await shoot(home, 'connect-installed')
  expect(await browser.rows('connections')).toEqual([])
  await (await world.signerPage()).close()

  const { review } = await world.askToPay()
  await shows(review, 'in Rabby Wallet, which is locked')
  await shoot(review, 'review-locked')
  const unlocking = holder.hold('eth_requestAccounts')
  await press(review, 'Unlock and sign')
  await unlocking.arrived
  await shows(review, 'Unlock Rabby Wallet…')

  // The user has lost sight of the wallet's window.
  await review.evaluate('chrome.windows.update(chrome.windows.WINDOW_ID_CURRENT, { focused: true })')
  await shows(review, 'Bring the wallet forward')
  await shoot(review, 'review-long-wait')
  const prompt = await world.windowOf(await browser.pageAt((url) => url.endsWith('/prompt.html')))
  expect(await world.focusedWindow()).not.toBe(prompt)
  await press(review, 'Bring the wallet forward')
  await expect.poll(world.focusedWindow).toBe(prompt)
  unlocking.release()
  await shows(review, 'This needs 1 more signature')
  expect(await browser.rows('connections')).toMatchObject([{ name: 'Rabby Wallet', accounts: [alice] }])
})

test('a cancelled wait puts the signer page back, and a silent reconnect leaves it there', async ({
  sandbox,
  using,
}) => {
  const world = await setUpWith(rabbyWallet, { sandbox, using })
  const { holder, browser } = world
  await world.connect('Browser Wallet')
  const signerPage = await world.signerPage()
  const { review } = await world.askToPay()
  const ignored = holder.hold('eth_signTypedData_v4')
  await press(review, 'Sign')
  await ignored.arrived
  expect(await visibilityOf(signerPage)).toBe('visible')
  await press(review, 'Cancel')
  await expect.poll(() => visibilityOf(signerPage)).toBe('hidden')

  await signerPage.close()
  const before = (await browser.pages()).length
  await browser.command('refreshWallets')
  expect(await browser.pages()).toHaveLength(before)

  // Shards could not hear of this, with the tab closed.
  holder.emit('accountsChanged', [sandbox.summary.owners[2]])
  await press(review, 'Sign')
  await shows(review, `Rabby Wallet no longer offers ${alice}`)
  await shows(review, 'With 0x3C44…93BC in Rabby Wallet')
})
