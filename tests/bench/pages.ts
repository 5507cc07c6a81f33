import type { Sandbox } from '../../sandbox/sandbox'
import { startSite } from '../../sandbox/site'
import { startNodeProxy } from '../support/nodeProxy'
import { testPages } from '../support/testPages'
import { inTurns, type Line, shardsWith } from './measure'

/** A read through the provider of a connected page, beside a direct one. */
export async function timeReads(
  page: { evaluate(code: string): Promise<unknown> },
  node: { url: string; delay: number },
) {
  const time = (code: string) => () =>
    page.evaluate(
      `(async () => { const start = performance.now(); await ${code}; return performance.now() - start })()`,
    ) as Promise<number>
  node.delay = 20
  const [ours, baseline] = await inTurns(
    80,
    time(`ethereum.request({ method: 'eth_blockNumber' })`),
    time(
      `(await fetch('${node.url}', { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"eth_blockNumber"}' })).json()`,
    ),
  )
  node.delay = 0
  return { name: 'ms for a read through the provider, node 20 ms away', ours, baseline, target: 1.25 }
}

export async function reads(sandbox: Sandbox): Promise<Line[]> {
  const node = await startNodeProxy(sandbox.chain.url)
  const browser = await shardsWith(sandbox, { chain: { rpcUrls: [node.url] } })
  await browser.command('connectSite', { origin: sandbox.signerPage.url, safe: browser.safeId })
  const page = await browser.open(sandbox.signerPage.url)
  const read = await timeReads(page, node)

  const session = await browser.context.newCDPSession(browser.control)
  const { targetId } = (await session.send('Target.getTargets')).targetInfos.find(({ url }) =>
    url.endsWith('/background.js'),
  ) as any
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false })
  const inWorker = (method: string) =>
    new Promise<any>((resolve) => {
      session.once('Target.receivedMessageFromTarget', ({ message }) => resolve(JSON.parse(message).result))
      session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) })
    })
  async function heapAfter(requests: number) {
    await page.evaluate(
      `(async () => { for (let done = 0; done < ${requests}; done += 20) await Promise.all(Array.from({ length: 20 }, (_, index) => ethereum.request({ method: index % 4 ? 'eth_accounts' : 'eth_blockNumber' }))) })()`,
    )
    await inWorker('HeapProfiler.collectGarbage')
    return (await inWorker('Runtime.getHeapUsage')).usedSize / 1000
  }
  const [early, late] = [await heapAfter(1000), await heapAfter(9000)]
  await browser.close()
  return [read, { name: 'KB of worker heap after 10,000 requests', ours: late, baseline: early, target: 1.2 }]
}

export async function apps(sandbox: Sandbox): Promise<Line[]> {
  const browser = await shardsWith(sandbox)
  const site = await startSite({
    pages: testPages,
    home: 'appClients',
    config: { chainId: sandbox.chain.id, node: sandbox.chain.url },
  })
  await browser.command('saveApp', { id: `${site.url}/`, name: 'App', isAccepted: true })
  const host = await browser.open(browser.route(`apps/${encodeURIComponent(`${site.url}/`)}`))
  let failures = 0
  for (let load = 0; load < 20; load++) {
    await host.reload()
    await host.frameLocator('iframe').getByText('React SDK').waitFor()
    if ((await host.frames()[1].evaluate('connectWagmi()')) !== sandbox.safes['1.4.1']) failures++
  }
  await host.evaluate(
    `addEventListener('message', (event) => { if (event.data.echo) { event.stopImmediatePropagation(); event.source.postMessage(event.data, '*') } }, true)`,
  )
  const roundTrips = (message: string) => () =>
    host
      .frames()[1]
      .evaluate(
        `(async () => { const start = performance.now(); for (let id = 0; id < 50; id++) await new Promise((done) => { addEventListener('message', done, { once: true }); parent.postMessage(${message}, '*') }); return (performance.now() - start) / 50 })()`,
      ) as Promise<number>
  const [ours, baseline] = await inTurns(
    15,
    roundTrips(`{ id, method: 'getSafeInfo' }`),
    roundTrips('{ echo: true }'),
  )
  await browser.close()
  return [
    { name: 'ms for getSafeInfo', ours, baseline, target: 2 },
    {
      name: "times in 20 that wagmi's Safe connector fails to connect",
      ours: failures,
      baseline: 20,
      target: 0,
    },
  ]
}
