import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { pagePort } from '../../lib/protocol/page'
import { laterScript } from '../../lib/worker/chunks'
import { bob, startChain } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { startSite } from '../../sandbox/site'
import { builtExtension } from '../../workbench/browser/launchExtension'
import { watchHeading } from '../bench/measure'
import { fn } from '../support/calls'
import { call, connectedPage, expect, test } from './fixtures'

const [usdc, pool] = [
  '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
  '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
]

test('a stopped worker words an Aave call with its first script alone', async ({
  setUp,
  using,
}, testInfo) => {
  // In this copy the later script cannot be loaded by a worker that a signing call has woken.
  const extension = testInfo.outputPath('extension')
  cpSync(builtExtension, extension, { recursive: true })
  const later = `${extension}/${laterScript}`
  writeFileSync(
    later,
    `if ('earlyWindow' in globalThis) throw new Error('Too soon');${readFileSync(later, 'utf8')}`,
  )

  const chain = await using(startChain(1))
  const world = await setUp({ extension })
  const { browser } = world
  const safe = await chain.createSafe()
  await browser.command('saveChain', chainSettings(1, chain.url))
  const { id } = await browser.command('addSafe', { chainId: 1, safe })
  const page = await connectedPage({ ...world, safeId: id }, (await using(startSite())).url)
  await browser.context.addInitScript(watchHeading(/^Supply 5,000 USDC on Aave/))
  await browser.killWorker()

  const { to, data } = fn(pool, 'supply(address,uint256,address,uint16)', usdc, 5_000_000_000n, safe, 0)
  const opened = browser.context.waitForEvent('page')
  call(page, 'eth_sendTransaction', [{ to, data }]).catch(() => {})
  const review = await opened
  await review.waitForFunction('window.drawn')
  // The checks do need it, so the copy is shown to work as meant.
  await expect(review.getByText('Too soon').first()).toBeVisible()
})

test('a page that leaves right after its call leaves nothing to sign', async ({ sandbox, setUp }) => {
  const world = await setUp()
  const { browser } = world
  const page = await connectedPage(world, sandbox.dapp.url)
  const payment = { method: 'eth_sendTransaction', params: [{ to: bob, value: '0x1' }] }
  const steps = async () => (await browser.rows('requests')).map(({ state }) => state.step)
  const windows = () => browser.context.pages().filter((each) => each.url().endsWith('/approval.html'))

  // The port closes while the request is being written.
  await page.evaluate(
    ([extension, name, body]) => {
      const port = (window as any).chrome.runtime.connect(extension, { name })
      port.postMessage({ id: 'gone', body })
      port.disconnect()
    },
    [new URL(browser.base).host, pagePort, JSON.stringify(payment)],
  )
  await expect.poll(steps).toEqual(['failed'])

  for (let round = 0; round < 4; round++) {
    await expect.poll(windows).toEqual([])
    await browser.killWorker()
    await sleep(300)
    await page.evaluate((request) => void (window as any).ethereum.request(request), payment)
    await page.reload()
    await sleep(1000)
    await expect.poll(steps).not.toContain('review')
  }
  await expect.poll(windows).toEqual([])
})

test("the security policy allows the small windows' own styles, and no others", async ({
  sandbox,
  setUp,
}) => {
  const world = await setUp()
  const { browser } = world
  call(await connectedPage(world, sandbox.dapp.url), 'eth_sendTransaction', [{ to: bob }]).catch(() => {})
  for (const page of [await browser.approval(), await browser.open('popup.html')]) {
    await page.evaluate(
      `document.head.insertAdjacentHTML('beforeend', '<style>body { font-family: serif }</style>')`,
    )
    await expect(page.locator('body')).toHaveCSS('font-family', /^Inter/)
  }
})
