import type { Page } from '@playwright/test'
import { alice } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { serve } from '../../sandbox/http'
import { refusal } from '../../sandbox/keyHolder'
import { startAnvil } from '../../workbench/chain/anvil'
import { audit, expect, press, receiptOf, signAndExecute, test } from './fixtures'

/** Reaches a control with the Tab key alone, and presses Enter on it. */
async function key(page: Page, name: string | RegExp, role: 'button' | 'link' = 'button') {
  const control = page.getByRole(role, { name, exact: true }).first()
  await expect(control).toBeEnabled()
  for (
    let presses = 0;
    presses < 40 && !(await control.evaluate((element) => element === document.activeElement));
    presses++
  )
    await page.keyboard.press('Tab')
  await expect(control).toBeFocused()
  await page.keyboard.press('Enter')
}

test('all eight steps of the connect dialog work by keyboard, and pass axe in light and dark', async ({
  setUp,
}) => {
  const { browser } = await setUp({ connect: false })
  const page = await browser.open('app-host.html')
  const dialog = page.getByRole('dialog')
  async function reached(step: string, name = step) {
    await expect(page.locator(`[data-step=${step}]`)).toBeVisible()
    await audit(page, `connect-${name}`)
  }

  await page.setViewportSize({ width: 768, height: 700 })
  await key(page, 'Connect Wallet')
  await reached('NONE')
  await expect(page.getByRole('list', { name: 'Popular' }).getByRole('button')).toHaveText([
    'Browser Wallet',
    'Safe',
    'Rainbow',
    'Coinbase Wallet',
    'MetaMask',
    'WalletConnect',
    'Brave Wallet',
  ])
  expect((await dialog.boundingBox())?.height).toBe(504)
  await key(page, 'Rainbow')
  await expect(page.getByRole('alert')).toHaveText('Connector not found')
  await expect(page.getByRole('button', { name: 'RETRY' })).toBeVisible()
  await reached('CONNECT')
  await key(page, 'INSTALL')
  await reached('DOWNLOAD_OPTIONS')
  await key(page, 'Get the app')
  await reached('DOWNLOAD')
  await key(page, 'Continue')
  await reached('INSTRUCTIONS_MOBILE')
  await page.keyboard.press('Escape')
  await expect(dialog).toBeHidden()

  await page.setViewportSize({ width: 767, height: 700 })
  await key(page, 'Connect Wallet')
  await reached('NONE', 'compact')
  expect((await dialog.boundingBox())?.height).toBe(468)
  await key(page, 'What is a Wallet?')
  await reached('LEARN_COMPACT')
  await key(page, 'Get a Wallet')
  await reached('GET')
  await expect(page.getByRole('button', { name: /^GET / })).toHaveCount(4)
  await key(page, 'GET MetaMask')
  await key(page, 'Add to browser', 'link')
  await page.bringToFront()
  await reached('INSTRUCTIONS_EXTENSION')
})

test('cool mode throws at most 35 particles, and none with reduced motion', async ({ setUp }) => {
  const page = await (await setUp({ connect: false })).browser.open('popup.html')
  const particles = () =>
    page.getByRole('button', { name: 'Connect Wallet' }).evaluate((button) => {
      for (let presses = 0; presses < 10; presses++)
        button.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }))
      return document.querySelectorAll('[data-particle]').length
    })
  await page.emulateMedia({ reducedMotion: 'reduce' })
  expect(await particles()).toBe(0)
  await page.emulateMedia({ reducedMotion: 'no-preference' })
  expect(await particles()).toBe(35)
})

test('the account dialog lists three transactions, copies, clears and disconnects', async ({
  sandbox: { chain },
  setUp,
  openDapp,
}) => {
  const { browser } = await setUp({ threshold: 1, chain: { explorerUrl: 'http://127.0.0.1:9/scan' } })
  const dapp = await openDapp(browser)
  for (let nonce = 0; nonce < 4; nonce++) {
    await press(dapp, 'Send')
    await press(await browser.approval(), 'Execute')
    await expect(dapp.getByText(`Balance: ${99 - nonce} ETH`)).toBeVisible()
  }
  const page = await browser.open('options.html')
  await key(page, 'Account 0xf3…2266')
  await expect(page.getByRole('list', { name: 'Recent Transactions' }).getByRole('listitem')).toHaveText(
    [3, 2, 1].map((nonce) => `Treasury: execute nonce ${nonce}Confirmed`),
  )
  await expect(page.getByRole('dialog')).toContainText(
    ((await chain.client.getBalance({ address: alice })) / 10n ** 18n).toLocaleString('en-US'),
  )
  await expect(page.getByRole('link', { name: 'View more on Explorer' })).toHaveAttribute(
    'href',
    `http://127.0.0.1:9/scan/address/${alice}`,
  )
  await audit(page, 'account')

  await page.clock.install()
  await page.clock.pauseAt(Date.now() + 5000)
  await key(page, 'Copy Address')
  await expect(page.getByRole('button', { name: 'Copied!' })).toBeVisible()
  await page.clock.runFor(1499)
  await expect(page.getByRole('button', { name: 'Copied!' })).toBeVisible()
  await page.clock.runFor(1)
  await expect(page.getByRole('button', { name: 'Copy Address' })).toBeVisible()
  await page.clock.resume()

  await key(page, 'Clear All')
  await expect(page.getByText('Your transactions will appear here...')).toBeVisible()
  await key(page, 'Disconnect')
  await key(page, 'Connect Wallet')
  await expect(page.getByRole('button', { name: 'JSON-RPC endpoint Recent' })).toBeVisible()
})

test('switching networks: the wrong network, add then switch, and a wallet that cannot', async ({
  setUp,
  using,
}) => {
  const [{ browser, holder }, other] = await Promise.all([
    setUp({ connect: false }),
    using(startAnvil(31338)),
  ])
  await browser.command('saveChain', chainSettings(31338, other.url))
  holder.chainId = 5
  await browser.command('connectWallet', { wallet: 'rpc', url: holder.url })
  const page = await browser.open('app-host.html')
  await key(page, 'Wrong network')
  await expect(page.getByText('Wrong network detected, switch or disconnect to continue.')).toBeVisible()
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Disconnect' })).toBeVisible()
  await audit(page, 'wrong-network')
  await key(page, 'Sandbox 31338')
  await key(page, 'Account 0xf3…2266')
  expect(holder.calls.map(({ method }) => method).filter((method) => method.startsWith('wallet_'))).toEqual([
    'wallet_switchEthereumChain',
    'wallet_addEthereumChain',
    'wallet_switchEthereumChain',
  ])

  holder.around = (call, proceed) =>
    call.method.startsWith('wallet_') ? Promise.reject(refusal(-32601, 'No.')) : proceed()
  await key(page, 'Network: Sandbox 31338')
  await key(page, 'Sandbox')
  await expect(page.getByText('Your wallet does not support switching networks from this app.')).toBeVisible()
  await audit(page, 'cannot-switch')
})

test('"Verify your account" waits for the signature and then lets the owner pay, and Cancel disconnects', async ({
  setUp,
  openDapp,
}) => {
  const { browser, holder } = await setUp({ settings: { signIn: 'local' } })
  const page = await browser.open('popup.html')
  await expect(page.getByRole('dialog', { name: 'Verify your account' })).toBeVisible()
  await key(page, 'Cancel')
  await expect(page.getByRole('button', { name: 'Connect Wallet' })).toBeVisible()

  await browser.command('connectWallet', { wallet: 'rpc', url: holder.url })
  await expect(page.getByRole('button', { name: 'Send message' })).toBeVisible()
  await audit(page, 'sign-in')
  const signing = holder.hold('personal_sign')
  await key(page, 'Send message')
  await expect(page.getByRole('button', { name: 'Waiting for signature...' })).toBeDisabled()
  await signing.arrived
  signing.release()
  await expect(page.getByRole('dialog')).toBeHidden()

  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  await signAndExecute(await browser.approval())
  expect((await receiptOf(dapp)).status).toBe('success')
})

test('"Verify your account" shows each of its four labels while that step lasts', async ({
  setUp,
  using,
}) => {
  let answer: (() => void) | undefined
  const verifier = await using(
    serve(async ({ url }) => {
      await new Promise<void>((resolve) => {
        answer = resolve
      })
      return url.pathname === '/nonce' ? { body: 'abcdef123456' } : { json: { ok: true } }
    }),
  )
  const { browser, holder } = await setUp({ settings: { signIn: 'http', signInUrl: verifier.url } })
  const page = await browser.open('popup.html')
  const button = (name: string) => page.getByRole('button', { name })
  async function showsUntilAnswered(label: string) {
    await expect.poll(() => answer).toBeDefined()
    await expect(button(label)).toBeDisabled()
    answer()
    answer = undefined
  }

  await showsUntilAnswered('Preparing message...')
  const signing = holder.hold('personal_sign')
  await press(page, 'Send message')
  await signing.arrived
  await expect(button('Waiting for signature...')).toBeDisabled()
  signing.release()
  await showsUntilAnswered('Verifying signature...')
  await expect(page.getByRole('dialog')).toBeHidden()
})

test('the popup, the app host, the options and the approval window each open the connect dialog', async ({
  setUp,
  openDapp,
}) => {
  const { browser } = await setUp({ connect: false })
  await press(await openDapp(browser), 'Send')
  const pages = [await browser.approval()]
  for (const name of ['popup', 'app-host', 'options']) pages.push(await browser.open(`${name}.html`))
  for (const page of pages) {
    await page.getByRole('button', { name: 'Connect Wallet', exact: true }).first().click()
    await expect(page.getByRole('dialog').getByRole('list', { name: 'Popular' })).toBeVisible()
  }
})

test('the theme is CSS tokens, which follow the light or dark setting of the system', async ({ setUp }) => {
  const page = await (await setUp({ connect: false })).browser.open('app-host.html')
  const body = page.locator('body')
  await expect(body).toHaveCSS('background-color', 'rgb(245, 246, 250)')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(body).toHaveCSS('background-color', 'rgb(12, 15, 23)')
  await page.evaluate(() => document.documentElement.style.setProperty('--page', 'rgb(1, 2, 3)'))
  await expect(body).toHaveCSS('background-color', 'rgb(1, 2, 3)')
})
