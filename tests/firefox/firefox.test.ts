import type { Browser, Page } from 'puppeteer-core'
import { parseEther } from 'viem'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { call, toTransaction } from '../../lib/safe/transactions'
import { configure } from '../../sandbox/browser'
import { carol } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { type Sandbox, startSandbox } from '../../sandbox/sandbox'
import { html, startSite } from '../../sandbox/site'
import { closing, until } from '../chain/harness'
import { startCachingApp } from '../support/cachingApp'
import { fn } from '../support/calls'
import { createAirGapped, pictureOf } from '../support/devices/airGapped'
import { base, builtForFirefox, launchFirefox, textOf, workerIn } from '../support/firefox'
import { startPhone } from '../support/phone'
import { injectedWallet } from '../support/standIns'

let browser: Browser
let sandbox: Sandbox
let open: (url: string) => Promise<Page>
let worker: ReturnType<typeof workerIn>
let safe: `0x${string}`

const shows = (page: Pick<Page, 'evaluate'>, text: string) =>
  until(async () => (await textOf(page)).includes(text))
const press = (page: Page, name: string) =>
  until(() =>
    page
      .evaluate(
        `[...document.querySelectorAll('button:enabled')].some((button) => button.innerText.trim() === '${name}' && !void setTimeout(() => button.click()))`,
      )
      .catch(() => false),
  )

const approval = () =>
  until(async () => {
    for (const page of await browser.pages())
      if (
        await page
          .evaluate(`location.pathname === '/approval.html' && document.querySelector('h1')?.innerText`)
          .catch(() => false)
      )
        return page
    return undefined
  })

beforeAll(async () => {
  sandbox = await startSandbox()
  safe = sandbox.safes['1.4.1']
  ;({ browser, open } = await launchFirefox([builtForFirefox, await injectedWallet(sandbox.signer.url)]))
  worker = workerIn(await open(`${base}/options.html`))
  await configure(worker, sandbox)
  await worker.command('addSafe', { chainId: sandbox.chain.id, safe, name: 'Treasury' })
}, 300_000)

afterAll(async () => {
  await browser?.close()
  sandbox?.close()
})

test('the main job, signed through the signer tab, with the background restarted on the way', async () => {
  await worker.command('connectWallet', { wallet: 'browser' })
  expect(await worker.rows('connections')).toMatchObject([
    { name: 'Teal Wallet', transport: { kind: 'tab' } },
  ])
  const dapp = await open(sandbox.dapp.url)
  await press(dapp, 'Connect Shards')
  await press(await approval(), 'Connect')
  await shows(dapp, safe)
  await until(async () => !(await worker.rows('handles')).some(({ id }) => id === 'approval'))
  await press(dapp, 'Send')
  const review = await approval()
  // Its styles are inline, and the security policy allows them by their hash.
  expect(await review.evaluate('getComputedStyle(document.body).fontFamily')).toMatch(/^Inter/)
  await review.evaluate('browser.runtime.getBackgroundPage().then((page) => void page.location.reload())')
  await press(review, 'Sign')
  await press(review, 'Execute')
  await shows(dapp, 'Receipt: success')
  expect([
    await sandbox.chain.readSafe(safe, 'nonce'),
    await sandbox.chain.client.getBalance({ address: safe }),
  ]).toEqual([1n, parseEther('99')])
})

test('an app that forbids framing runs in the host', async () => {
  const site = await startSite({
    home: 'app',
    headers: { 'x-frame-options': 'DENY', 'content-security-policy': "frame-ancestors 'none'" },
  })
  await worker.command('saveApp', { id: `${site.url}/`, name: 'App', isAccepted: true })
  const host = await open(
    `${base}/app-host.html#/safes/${sandbox.chain.id}/${safe}/apps/${encodeURIComponent(`${site.url}/`)}`,
  )
  await press(host, 'Inspector')
  await shows(host, 'getSafeInfo')
  expect(await textOf(host)).toContain(site.url)
  site.close()
})

test('such an app loads again once its service worker has cached it', async () => {
  const site = await closing(startCachingApp({ 'x-frame-options': 'DENY' }))
  await worker.command('saveApp', { id: `${site.url}/`, name: 'App', isAccepted: true })
  await shows(await open(site.url), 'Cached at visit 1')
  for (const _ of ['first', 'second']) {
    const host = await open(
      `${base}/app-host.html#/safes/${sandbox.chain.id}/${safe}/apps/${encodeURIComponent(`${site.url}/`)}`,
    )
    await press(host, 'Inspector')
    // The page asks this of the provider once its worker is ready.
    await shows(host, 'eth_chainId')
  }
})

test('a page keeps its own names, and hears of a disconnection', async () => {
  const site = await closing(
    startSite({
      routes: () =>
        html(
          '<h1>Site</h1><script>let provider; addEventListener("eip6963:announceProvider", ({ detail }) => { if (detail.info.name === "Shards") provider = detail.provider }); dispatchEvent(new Event("eip6963:requestProvider")); window.seen = []; provider.on("accountsChanged", (accounts) => seen.push(accounts))</script>',
        ),
    }),
  )
  await worker.command('connectSite', { origin: site.url, safe: `${sandbox.chain.id}:${safe}` })
  const page = await open(site.url)
  expect(await page.evaluate(`provider.request({ method: 'eth_accounts' })`)).toEqual([safe])
  await worker.command('disconnectSite', { origin: site.url })
  await until(() => page.evaluate('seen.length'))
  expect(await page.evaluate('seen')).toEqual([[]])
})

test("a call is worded by a descriptor from the extension's own files", async () => {
  const [usdc, pool] = [
    '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
    '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
  ]
  const transaction = toTransaction(
    fn(pool, 'supply(address,uint256,address,uint16)', usdc, 5_000_000_000n, safe, 0),
    0n,
  )
  const signable = { chainId: 1, safe, safeVersion: '1.4.1', payload: { kind: 'transaction', transaction } }
  expect((await worker.command('reviewSignable', { signable, depth: 'stored' })).headline).toBe(
    'Supply 5,000 USDC on Aave DAO',
  )
})

test('a phone pairs by WalletConnect and signs', async () => {
  const holder = await closing(startKeyHolder({ [sandbox.chain.id]: sandbox.chain.url }, [carol]))
  const phone = await closing(startPhone(sandbox.relay.url, holder))
  await worker.command('saveSettings', { projectId: 'test' })
  const connecting = worker.command('connectWallet', { wallet: 'walletConnect' })
  await phone.pair(await until(async () => (await worker.rows('pairing'))[0]?.state.uri))
  await connecting
  const { id: connection } = (await worker.rows('connections')).find(({ name }) => name === 'Pocket Wallet')
  const id = await worker.command('requestTransaction', {
    safe: `${sandbox.chain.id}:${safe}`,
    calls: [call(carol)],
  })
  const payload = {
    kind: 'transaction',
    transaction: toTransaction(call(carol), await sandbox.chain.readSafe(safe, 'nonce')),
  }
  const proposal = await worker.command('propose', {
    request: id,
    signable: { chainId: sandbox.chain.id, safe, safeVersion: '1.4.1', payload },
    action: { kind: 'sign', signer: { connection, account: carol } },
  })
  expect((await worker.rows('proposals')).find((each) => each.id === proposal).signatures).toMatchObject([
    { owner: carol },
  ])
})

test('an air-gapped device signs by pictures, and a Ledger says why it is absent', async () => {
  const ledger = await open(`${base}/app-host.html#/devices/ledger`)
  await shows(ledger, 'This browser has no WebHID')

  const device = createAirGapped()
  const page = await open(`${base}/app-host.html#/devices/qr`)
  async function choose(code: string) {
    await shows(page, 'Choose a picture')
    await page.evaluate(`{
      const files = new DataTransfer()
      files.items.add(new File([Uint8Array.fromBase64('${pictureOf(code).toString('base64')}')], 'code.png'))
      const input = document.querySelectorAll('input[type=file]').values().find(({ labels }) => labels[0].innerText.includes('picture'))
      input.files = files.files
      input.dispatchEvent(new Event('change', { bubbles: true }))
    }`)
  }
  await choose(device.exportKey()[0])
  await press(page, 'Connect 3 accounts')
  await shows(page, 'Connected.')
  for (const { id, wallet } of await worker.rows('connections'))
    if (wallet !== 'qr') await worker.command('disconnectWallet', { connection: id })

  const request = await worker.command('requestTransaction', {
    safe: `${sandbox.chain.id}:${safe}`,
    calls: [call(carol, '0x', 5n)],
  })
  await page.evaluate(`location.hash = '/requests/${request}'`)
  await press(page, 'Sign')
  await shows(page, 'Scan this with the device')
  const { answer } = await device.scan(async () => {
    const picture = await page.evaluate(`(async () => {
      const code = document.querySelector('.qr')
      await code.decode().catch(() => {})
      const canvas = Object.assign(document.createElement('canvas'), { width: 500, height: 500 })
      const pen = Object.assign(canvas.getContext('2d'), { fillStyle: 'white' })
      pen.fillRect(0, 0, 500, 500)
      pen.drawImage(code, 0, 0, 500, 500)
      return canvas.toDataURL().split(',')[1]
    })()`)
    return Buffer.from(picture as string, 'base64')
  })
  await press(page, 'Scan the signature')
  await choose(answer)
  await shows(page, '1 of 2 signed')
})
