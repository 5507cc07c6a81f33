import { accounts } from '../../sandbox/chain'
import type { Sandbox } from '../../sandbox/sandbox'
import { startSite } from '../../sandbox/site'
import { fn } from '../support/calls'
import { startNodeProxy } from '../support/nodeProxy'
import { inTurns, type Line, shardsWith } from './measure'

export async function recording(sandbox: Sandbox): Promise<Line[]> {
  const { chain } = sandbox
  const node = await startNodeProxy(chain.url)
  const browser = await shardsWith(sandbox, { chain: { rpcUrls: [node.url] } })
  const sites = await Promise.all([startSite(), startSite()])
  for (const { url } of sites) await browser.command('connectSite', { origin: url, safe: browser.safeId })
  await browser.command('startRecording', { origin: sites[0].url, safe: browser.safeId })
  const pages = await Promise.all(sites.map(({ url }) => browser.open(url)))
  const request = (method: string, { to, data }) =>
    `ethereum.request(${JSON.stringify({ method, params: [{ to, data }] })})`
  for (let step = 1n; step <= 10n; step++)
    await pages[0].evaluate(
      request('eth_sendTransaction', fn(chain.usdc, 'transfer(address,uint256)', accounts[5], step)),
    )

  const read = request('eth_call', fn(chain.usdc, 'balanceOf(address)', accounts[5]))
  const [recorded, plain] = await Promise.all(pages.map((page) => page.evaluate(read) as Promise<string>))
  if (BigInt(recorded) - BigInt(plain) !== 55n)
    throw new Error('The recorded site does not see its ten steps.')
  const lines: Line[] = []
  for (const delay of [20, 0]) {
    node.delay = delay
    const [ours, baseline] = await inTurns(
      80,
      ...pages.map(
        (page) => () =>
          page.evaluate(
            `(async () => { const start = performance.now(); await ${read}; return performance.now() - start })()`,
          ) as Promise<number>,
      ),
    )
    const name = delay
      ? `ms for a read on top of ten recorded steps, node ${delay} ms away`
      : 'the same, with the node on this computer'
    lines.push({ name, ours, baseline, target: 2 })
  }
  await browser.close()
  return lines
}
