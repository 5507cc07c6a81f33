import type { Page } from '@playwright/test'
import decodeQR from 'qr/decode.js'
import { launch } from '../../sandbox/browser'
import { alice, bob, owners, stranger } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { startPhone } from '../support/phone'
import { injectedWallet, portWallet } from '../support/standIns'
import { audit, expect, press, receiptOf, signAndExecute, test } from './fixtures'

async function pick(page: Page, wallet: RegExp) {
  await press(page.getByRole('banner'), 'Connect Wallet')
  await press(page.getByRole('dialog'), wallet)
}

const account = (page: Page) => page.getByRole('button', { name: /^Account 0x/ })

/** Reads the code from its pixels, as a camera would. */
async function scan(page: Page) {
  const picture = await page
    .getByRole('img', { name: 'WalletConnect QR code' })
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode()
      const context = new OffscreenCanvas(400, 400).getContext('2d') as OffscreenCanvasRenderingContext2D
      context.fillStyle = '#fff'
      context.fillRect(0, 0, 400, 400)
      context.drawImage(image, 0, 0, 400, 400)
      return Array.from(context.getImageData(0, 0, 400, 400).data, (byte) => String.fromCharCode(byte)).join(
        '',
      )
    })
  return decodeQR({ width: 400, height: 400, data: Buffer.from(picture, 'latin1') })
}

test('the main job through the signer tab, with a worker that dies and a tab that closes', async ({
  sandbox: { chain, signerPage },
  setUp,
  using,
  openDapp,
}) => {
  const holder = await using(startKeyHolder({ [chain.id]: chain.url }, owners))
  const { browser, safe } = await setUp({
    holder,
    connect: false,
    others: [await injectedWallet(holder.url)],
  })
  const signerTab = () =>
    browser.context.pages().find((page) => page.url().startsWith(signerPage.url)) as Page
  const popup = await browser.open('popup.html')
  await pick(popup, /^Browser Wallet/)
  await expect(account(popup)).toBeVisible()
  await expect(signerTab().getByRole('heading')).toHaveText('Shards reaches your wallet through this tab')
  expect(
    (await browser.rows('announcements')).map(({ name }) => name),
    'Shards is not offered to itself',
  ).toEqual(['Teal Wallet'])

  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await browser.approval()
  const abandoned = holder.hold('eth_signTypedData_v4')
  await press(review, 'Sign')
  await abandoned.arrived
  await signerTab().close()
  await expect(review.getByRole('alert')).toContainText('The signer tab was closed')

  const signing = holder.hold('eth_signTypedData_v4')
  await press(review, 'Sign')
  await signing.arrived
  await browser.killWorker()
  signing.release()
  await press(review, 'Execute')
  expect((await receiptOf(dapp)).status).toBe('success')
  expect([await chain.readSafe(safe, 'nonce'), holder.count('eth_signTypedData_v4')]).toEqual([1n, 2])

  holder.emit('accountsChanged', [bob])
  await expect(popup.getByRole('button', { name: 'Account 0x70…79C8' })).toBeVisible()
  holder.emit('disconnect', { code: 4900 })
  await expect(popup.getByRole('button', { name: 'Connect Wallet' })).toBeVisible()
})

test("the main job through MetaMask's port, which starts late, and its events", async ({
  sandbox: { chain },
  setUp,
  using,
  openDapp,
}) => {
  const holder = await using(startKeyHolder({ [chain.id]: chain.url }, owners))
  const { id, folder } = await portWallet(holder.url, 3500)
  const { browser, safe } = await setUp({
    holder,
    connect: false,
    others: [folder],
    settings: { metaMaskId: id },
  })
  const popup = await browser.open('popup.html')
  await pick(popup, /^MetaMask Installed/)
  await expect(account(popup)).toBeVisible()

  const dapp = await openDapp(browser)
  holder.emit('chainChanged', '0x539')
  await expect(popup.getByRole('button', { name: 'Wrong network' })).toBeVisible()
  await press(dapp, 'Send')
  await signAndExecute(await browser.approval())
  expect((await receiptOf(dapp)).status).toBe('success')
  expect([await chain.readSafe(safe, 'nonce'), holder.count('wallet_switchEthereumChain')]).toEqual([1n, 1])
  expect(await browser.rows('handles'), 'no signer tab was needed').not.toContainEqual(
    expect.objectContaining({ id: 'signer-tab' }),
  )

  await account(popup).click()
  await press(popup, 'Choose accounts')
  await expect.poll(() => holder.count('wallet_requestPermissions')).toBe(1)
  // The stand-in goes on listing its accounts, so an event that overtakes the read after that choice is undone by it.
  await expect(async () => {
    holder.emit('accountsChanged', [])
    await expect(popup.getByRole('button', { name: 'Connect Wallet' })).toBeVisible({ timeout: 3000 })
  }).toPass({ timeout: 20_000 })
})

test('the main job through WalletConnect, paired from the QR picture after the popup closed', async ({
  sandbox: { chain, relay },
  setUp,
  using,
  openDapp,
}) => {
  const { browser, safe, holder } = await setUp({ connect: false, held: [alice, bob] })
  const phone = await using(startPhone(relay.url, holder))
  const isLoaded = () => browser.control.evaluate(() => (globalThis as any).chrome.offscreen.hasDocument())
  const popup = await browser.open('popup.html')
  await pick(popup, /^WalletConnect/)
  await expect(popup.getByRole('alert')).toHaveText(
    'No projectId found. Every dApp must now provide a WalletConnect Cloud projectId',
  )
  expect(await isLoaded(), "WalletConnect's code loads only when it is used").toBe(false)

  await audit(popup, 'connect-project-id')

  await popup.getByLabel('Project id').fill('tset')
  await press(popup, 'Save and connect')
  await expect(popup.getByRole('alert')).toContainText('The WalletConnect relay refused this project id')
  await popup.getByLabel('Project id').fill('test')
  await press(popup, 'Save and connect')
  const uri = await scan(popup)
  expect(await isLoaded()).toBe(true)
  await audit(popup, 'connect-qr')
  await popup.close()
  await browser.killWorker()
  await phone.pair(uri)
  await expect.poll(() => phone.sessions()[0]?.acknowledged).toBe(true)
  await expect(account(await browser.open('popup.html'))).toBeVisible()
  expect(phone.sessions()[0].peer.metadata.name).toBe('Shards')
  expect((await browser.rows('connections'))[0]).toMatchObject({
    name: 'Pocket Wallet',
    requestedChains: [chain.id],
  })

  await browser.close({ keepProfile: true })
  const restarted = await using(launch({ profile: browser.profile }))
  const dapp = await openDapp(restarted)
  await press(dapp, 'Send')
  await signAndExecute(await restarted.approval())
  expect((await receiptOf(dapp)).status).toBe('success')
  expect(await chain.readSafe(safe, 'nonce')).toBe(1n)

  await phone.disconnect()
  await expect.poll(() => restarted.rows('connections')).toEqual([])
})

test('two wallets hold one owner each, and one that never answers can be cancelled', async ({
  sandbox: { chain },
  setUp,
  using,
  openDapp,
}) => {
  const { browser, holder } = await setUp({ held: [alice] })
  const second = await using(startKeyHolder({ [chain.id]: chain.url }, [bob]))
  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await browser.approval()
  const ignored = holder.hold('eth_signTypedData_v4')
  await press(review, 'Sign')
  await ignored.arrived
  await press(review, 'Cancel')
  await press(review, 'Sign')

  await press(review, 'Connect another wallet')
  await press(review, /^JSON-RPC endpoint/)
  await review.getByLabel('Endpoint URL').fill(second.url)
  await press(review, 'Connect')
  await expect(review.getByLabel('Signer')).toContainText('0x7099…79C8')
  await press(review, 'Execute')
  expect((await receiptOf(dapp)).status).toBe('success')
  expect([holder.count('eth_sendTransaction'), second.count('eth_sendTransaction')]).toEqual([0, 1])
})

test('an endpoint that was switched to another account and back gets its Sign button again', async ({
  setUp,
  openDapp,
}) => {
  const { browser, holder } = await setUp({ held: [alice] })
  await press(await openDapp(browser), 'Send')
  const review = await browser.approval()
  holder.accounts = [stranger]
  await expect(review.getByText('No connected account is an owner')).toBeVisible()
  holder.accounts = [alice]
  await press(review, 'Sign')
  await expect(review.getByText('This needs 1 more signature')).toBeVisible()
})
