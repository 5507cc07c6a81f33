import { readFileSync, statSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { firstScript, laterScript } from '../../lib/worker/chunks'
import { type Browser, insecureHost } from '../../sandbox/browser'
import { accounts } from '../../sandbox/chain'
import { html, startSite } from '../../sandbox/site'
import { injectedWallet } from '../support/standIns'
import { approvalOf, audit, call, connectedPage, expect, press, pressLast, test } from './fixtures'

const payment = [{ to: accounts[4], value: '0x1' }]

/** Sends one message as the page's provider would, and gives the reply's error. */
const overPort = (page: Page, browser: Browser, message: { id: unknown; body?: string }) =>
  page.evaluate(
    ([extension, sent]: any) =>
      new Promise((resolve) => {
        const port = (window as any).chrome.runtime.connect(extension, { name: 'provider' })
        port.onMessage.addListener((reply) => reply.id === sent.id && resolve(reply.error))
        port.postMessage(sent)
      }),
    [new URL(browser.base).host, message],
  )

test('a site sees nothing until it is connected, and nothing once that is revoked', async ({
  setUp,
  using,
}) => {
  const { browser, safe } = await setUp()
  const site = await using(
    startSite({
      routes: ({ url }) =>
        url.pathname === '/'
          ? html('<script>window.atFirstScript = window.ethereum?.isShards</script>')
          : undefined,
    }),
  )
  const page = await browser.open(site.url)
  expect(await page.evaluate('window.atFirstScript')).toBe(true)
  expect(await browser.rows('listeners'), 'a page that never calls does not reach the worker').toEqual([])
  expect(await call(page, 'eth_accounts')).toEqual([])
  expect((await call(page, 'eth_sendTransaction', payment)).code).toBe(4100)

  await page.evaluate(`window.seen = []; ethereum.on('accountsChanged', (accounts) => seen.push(accounts))`)
  const connecting = call(page, 'eth_requestAccounts')
  const approval = await approvalOf(browser)
  await audit(approval, 'connect-site')
  await pressLast(approval, 'Connect')
  expect(await connecting).toEqual([safe])
  expect(await call(await browser.open(site.url), 'eth_accounts')).toEqual([safe])

  // With no port open, the page is still told.
  await browser.killWorker()
  const options = await browser.open('options.html#/sites')
  await audit(options, 'options-sites')
  await press(options, 'Disconnect')
  await expect.poll(() => page.evaluate('seen')).toEqual([[safe], []])
  expect(await call(page, 'eth_accounts')).toEqual([])
})

test('a page that claims another origin, a foreign frame and a sandboxed frame get no account', async ({
  setUp,
  using,
}) => {
  const world = await setUp()
  const [trusted, other] = await Promise.all([using(startSite()), using(startSite())])
  const home = await connectedPage(world, trusted.url)
  const page = await world.browser.open(other.url)
  const forged = await page.evaluate(
    ({ origin, params, id }) =>
      new Promise((resolve) => {
        const port = (window as any).chrome.runtime.connect(id, { name: 'provider' })
        port.onMessage.addListener((reply) => reply.id === '99' && resolve(reply))
        const claims = { origin, asker: { origin }, sender: { origin } }
        port.postMessage({
          id: '99',
          body: JSON.stringify({ method: 'eth_sendTransaction', params, ...claims }),
          ...claims,
        })
      }),
    { origin: trusted.url, params: payment, id: new URL(world.browser.base).host },
  )
  expect(forged).toMatchObject({ error: { code: 4100 } })

  const asScreen = await home.evaluate(
    (id) =>
      new Promise((resolve) => {
        const port = (window as any).chrome.runtime.connect(id, { name: 'screen' })
        port.onMessage.addListener(resolve)
        port.onDisconnect.addListener(() => resolve('closed'))
      }),
    new URL(world.browser.base).host,
  )
  expect(asScreen, "a page gets no screen's port").toBe('closed')

  await home.setContent(
    `<iframe src="${other.url}/blank"></iframe><iframe sandbox="allow-scripts" src="${trusted.url}/blank"></iframe>`,
  )
  const [, foreign, opaque] = home.frames()
  expect(await call(foreign, 'eth_accounts')).toEqual([])
  expect((await call(opaque, 'eth_accounts')).code).toBe(4100)
  expect(await world.browser.rows('requests')).toEqual([])
})

test('leaves window.ethereum to another wallet until the user says otherwise', async ({
  setUp,
  using,
  sandbox,
}) => {
  const { browser } = await setUp({ others: [await injectedWallet(sandbox.signer.url)] })
  const [site, other] = await Promise.all([using(startSite()), using(startSite())])
  const flags = async (url: string) =>
    (await browser.open(url)).evaluate(
      '[ethereum.isStandIn, ethereum.isShards, ethereum.isMetaMask].map(Boolean)',
    )
  expect(await flags(site.url)).toEqual([true, false, false])
  await browser.command('editSite', { origin: site.url, asMetaMask: true })
  await expect.poll(() => flags(site.url)).toEqual([false, true, true])
  expect(await flags(other.url)).toEqual([true, false, false])
  await (await browser.open('options.html')).getByLabel('Make Shards the default wallet').click()
  await expect.poll(() => flags(other.url)).toEqual([false, true, false])
})

test("adds no name but `ethereum` to a page, and serves one that hides the browser's own or is on plain HTTP", async ({
  setUp,
  using,
}) => {
  const { browser, safe, safeId } = await setUp({ settings: { defaultWallet: true } })
  const declaring = `<script>const provider = 1, content = 1, claim = 1, claimAsMetamask = 1; var chrome = false; window.ran = true</script>`
  const site = await using(startSite({ routes: () => html(declaring) }))
  const origin = site.url.replace('127.0.0.1', insecureHost)
  await browser.command('editSite', { origin, asMetaMask: true })
  await browser.command('connectSite', { origin, safe: safeId })
  const page = await browser.open(origin)
  await expect.poll(() => page.reload().then(() => page.evaluate('ethereum.isMetaMask'))).toBe(true)
  expect(await page.evaluate('[window.ran, isSecureContext]')).toEqual([true, false])
  expect(await call(page, 'eth_accounts')).toEqual([safe])
})

test('injects at most 12 KB, and ships no sandbox address', () => {
  const root = '.output/chrome-mv3'
  const manifest = JSON.parse(readFileSync(`${root}/manifest.json`, 'utf8'))
  const injected = [...manifest.content_scripts.flatMap(({ js }) => js), 'claim-as-metamask.js']
  expect(injected.reduce((sum, file) => sum + statSync(`${root}/${file}`).size, 0)).toBeLessThanOrEqual(
    12_000,
  )
  expect(manifest.web_accessible_resources ?? []).toEqual([])
  for (const script of [firstScript, laterScript])
    expect(readFileSync(`${root}/${script}`, 'utf8')).not.toMatch(
      new RegExp(['31337', '127\\.0\\.0\\.1', ...accounts].join('|'), 'i'),
    )
})

test('a site that is disconnected while the owners sign gets 4100, and never the signature', async ({
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser, safe, holder } = world
  const page = await connectedPage(world, (await using(startSite())).url)
  const signing = call(page, 'personal_sign', ['Hello', safe])
  const review = await approvalOf(browser)
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await browser.killWorker()
  await press(await browser.open('options.html#/sites'), 'Disconnect')
  const [{ id }] = await browser.rows('proposals')
  await browser.command('signProposal', {
    id,
    signer: { connection: `rpc:${holder.url}`, account: accounts[1] },
  })
  expect(await signing).toMatchObject({ code: 4100 })

  const [request] = await browser.rows('requests')
  await browser.killWorker()
  const body = JSON.stringify({ method: 'personal_sign', params: ['Hello', safe] })
  expect(await overPort(page, browser, { id: request.id.split(' ')[1], body })).toEqual({
    code: 4100,
    message: expect.any(String),
  })
  expect(await browser.rows('proposals')).toMatchObject([{ signatures: [{}, {}] }])
})

test('a malformed message that has an id is answered', async ({ setUp, using }) => {
  const { browser } = await setUp()
  const page = await browser.open(`${(await using(startSite())).url}/blank`)
  for (const message of [{ id: 'no body' }, { id: 7, body: '{}' }, { id: 'long'.repeat(20), body: '{}' }])
    expect(await overPort(page, browser, message)).toEqual({ code: -32600, message: expect.any(String) })
})
