import { setTimeout as sleep } from 'node:timers/promises'
import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import type { Browser } from '../../sandbox/browser'
import { html, startSite } from '../../sandbox/site'
import { builtExtension } from '../../workbench/browser/launchExtension'
import { startNodeProxy } from '../support/nodeProxy'
import { launchUnattended } from '../support/unattended'
import { expect, test } from './fixtures'

async function relaunch(browser: Browser, url: string) {
  await browser.close({ keepProfile: true })
  const { targets, close } = await launchUnattended(browser.profile, [builtExtension], url)
  return { close, isWorkerAwake: async () => (await targets()).includes(`${browser.base}/background.js`) }
}

/** A site whose pages tell the test what happened through `report`. */
async function reportingSite(pages: Record<string, string>) {
  const reports: string[] = []
  const site = await startSite({
    async routes({ url }) {
      // It answers once a page has reported that it asked.
      while (url.pathname === '/asked' && !reports.includes('asked') && site.server.listening) await sleep(50)
      if (url.pathname === '/report') reports.push(decodeURIComponent(url.search.slice(1)))
      return html(
        `<script>const report = (text) => fetch('/report?' + encodeURIComponent(text))</script>${pages[url.pathname] ?? ''}`,
      )
    },
  })
  return Object.assign(site, { reports })
}

test('a prerendered page is answered once the user opens it, and not before', async ({ setUp, using }) => {
  const { browser, safe, safeId } = await setUp()
  const site = await using(
    reportingSite({
      '/': `<script type="speculationrules">{"prerender": [{"urls": ["/next"]}]}</script>
        <script>fetch('/asked').then(() => setTimeout(() => { location.href = '/next' }, 500))</script>`,
      '/next': `<script>
        const wasHidden = document.prerendering
        ethereum.request({ method: 'eth_accounts' }).then((accounts) => report([wasHidden, document.prerendering, accounts]))
        report('asked')
      </script>`,
    }),
  )
  await browser.command('connectSite', { origin: site.url, safe: safeId })
  await using(relaunch(browser, site.url))
  await expect.poll(() => site.reports).toEqual(['asked', `true,false,${safe}`])
})

test('with notifications off the worker sleeps and asks nothing, though a dapp that used it stays open @slow', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  test.setTimeout(300_000)
  const [node, gateway] = await Promise.all([
    using(startNodeProxy(chain.url)),
    using(startGateway(createLedger(chain))),
  ])
  const { browser, safeId, holder } = await setUp({
    chain: { backend: 'gateway', rpcUrls: [node.url] },
    settings: { gatewayUrl: gateway.url },
  })
  const site = await using(
    reportingSite({ '/': `<script>ethereum.request({ method: 'eth_chainId' }).then(report)</script>` }),
  )
  await browser.command('editSafe', { id: safeId, notify: false })
  const requests = () => [node.calls.length, gateway.exchanges.length]
  const before = requests()

  const { isWorkerAwake } = await using(relaunch(browser, site.url))
  await expect.poll(() => site.reports).toEqual(['0x7a69'])
  expect(await isWorkerAwake()).toBe(true)
  await expect.poll(isWorkerAwake, { timeout: 90_000 }).toBe(false)
  const walletCalls = holder.calls.length
  // Longer than the shortest alarm's period.
  for (let seconds = 0; seconds < 75; seconds += 5) {
    await sleep(5000)
    expect(await isWorkerAwake(), `after ${seconds} s`).toBe(false)
  }
  expect([...requests(), holder.calls.length]).toEqual([...before, walletCalls])
})
