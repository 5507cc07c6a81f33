import { readFileSync } from 'node:fs'
import { parseEther } from 'viem'
import { owners } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { fromRoot } from '../../sandbox/paths'
import { startAnvil } from '../../workbench/chain/anvil'
import { clientAt, startInvoiceApp, supplier } from '../support/developer'
import { startNodeProxy } from '../support/nodeProxy'
import { runIn } from '../support/runIn'
import {
  approvalOf,
  audit,
  call,
  connectedPage,
  expect,
  openPopupOver,
  press,
  signAndExecute,
  test,
} from './fixtures'

const mark = (page) => page.getByRole('note', { name: 'Rehearsal' })

test("a rehearsal on a fork sends nothing to the original chain's node, wallet or gateway, and its batch runs there", async ({
  sandbox,
  setUp,
  using,
}) => {
  const { chain, gateway, service } = sandbox
  const [node, upstream, app] = await Promise.all([
    using(startNodeProxy(chain.url)),
    using(startNodeProxy(chain.url)),
    using(startInvoiceApp()),
  ])
  const { browser, safe, safeId, holder, route } = await setUp({
    chain: { rpcUrls: [node.url], backend: 'auto', serviceUrl: `${service.url}/api` },
    settings: { abiUrl: gateway.url },
  })
  // The real Safe's own polls would drown what the rehearsal sends.
  await browser.command('removeSafe', { id: safeId })
  const fork = await using(startAnvil(7357, ['--fork-url', upstream.url]))
  const realBalance = await chain.client.getBalance({ address: supplier })
  const realHead = await chain.client.getBlockNumber()
  const asked = () => [
    node.calls.length,
    holder.calls.length,
    gateway.exchanges.length,
    service.exchanges.length,
  ]

  const options = await browser.open('options.html#/networks')
  await press(options, 'Add network')
  await press(options, /by hand/)
  for (const [label, text] of [
    ['Name', 'Dry run'],
    ['Chain id', '7357'],
    ['Currency symbol', 'ETH'],
    ['Nodes', fork.url],
  ])
    await options.getByLabel(label, { exact: true }).fill(text)
  await options.getByLabel('Use it for rehearsals').press('Space')
  await options.getByLabel('It is a fork of').selectOption('Sandbox')
  await audit(options, 'rehearsal-network')
  const before = asked()
  await press(options, 'Check and add')
  await expect
    .poll(() => browser.rows('chains').then((rows) => rows.find(({ id }) => id === 7357)))
    .toMatchObject({ rehearsal: { copies: chain.id } })
  await options.close()

  await browser.command('addSafe', { chainId: 7357, safe, name: 'Treasury' })
  const id = await browser.command('addApp', { url: app.url, withoutManifest: true })
  const host = await browser.open(`app-host.html#/safes/7357/${safe}/apps/${encodeURIComponent(id)}`)
  await press(host, 'Run app')
  const frame = host.frameLocator('iframe')
  await expect(frame.getByText(`Chain ${chain.id}`)).toBeVisible()
  await press(host, 'Save the batch for the real Safe')
  await expect(mark(host)).toContainText('Nothing has been executed in this rehearsal yet.')
  await press(frame, 'Pay')
  const review = await approvalOf(browser)
  await expect(mark(review)).toBeVisible()
  await expect(review.getByLabel('Signer').getByRole('option')).toHaveText(
    owners.map(() => /played by the node/),
  )
  await expect(review.getByRole('button', { name: 'Sign', exact: true })).toBeEnabled()
  await audit(review, 'rehearsal-review')
  await signAndExecute(review)
  await expect(frame.getByText('Paid')).toBeVisible()
  expect(await clientAt(fork.url).getBalance({ address: supplier })).toBe(realBalance + parseEther('1'))

  const [download] = await Promise.all([
    host.waitForEvent('download'),
    press(host, 'Save the batch for the real Safe'),
  ])
  await audit(host, 'rehearsal-host')
  const file = {
    name: 'rehearsal.json',
    mimeType: 'application/json',
    buffer: readFileSync(await download.path()),
  }
  await host.goto(`${browser.base}/app-host.html#/safes/7357/${safe}/builder`)
  await host.locator('input[type=file]').first().setInputFiles(file)
  await press(host, /^Review/)
  await expect(host.getByRole('main').getByRole('note', { name: 'Rehearsal' })).toBeVisible()
  await audit(host, 'rehearsal-wide')
  await press(host, 'Discard')
  await host.goto(`${browser.base}/app-host.html#/safes/7357/${safe}/history`)
  await expect(host.getByText(/1 ETH/).first()).toBeVisible()
  await host.setViewportSize({ width: 400, height: 700 })
  await audit(host, 'rehearsal-narrow')
  const popup = await openPopupOver(browser, await browser.open(`${app.url}/blank`))
  await expect(mark(popup)).toBeVisible()
  await audit(popup, 'rehearsal-popup')

  expect(asked()).toEqual(before)
  // anvil itself reads what it copies, and passes on History's reads of the blocks before the fork.
  const isOfThePast = ({ method, params }) => method === 'eth_call' && Number(params[1]) < realHead
  expect(
    upstream.calls.filter(
      (call) => !/^eth_(get|chainId|blockNumber|gasPrice|feeHistory)/.test(call.method) && !isOfThePast(call),
    ),
  ).toEqual([])
  expect(await chain.client.getBlockNumber()).toBe(realHead)

  await browser.command('addSafe', { chainId: chain.id, safe, name: 'Treasury' })
  const builder = await browser.open(route('builder'))
  await builder.locator('input[type=file]').first().setInputFiles(file)
  await press(builder, /^Review/)
  await expect(builder.getByRole('button', { name: 'Sign', exact: true })).toBeVisible()
  await expect(mark(builder)).toHaveCount(0)
  await signAndExecute(builder)
  await expect.poll(() => chain.client.getBalance({ address: supplier })).toBe(realBalance + parseEther('1'))
})

test('beside the real Safe, and under the same names, no rehearsed payment passes for a real one', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const { browser, safe, safeId } = await setUp()
  const [fork, app] = await Promise.all([
    using(startAnvil(7357, ['--fork-url', chain.url])),
    using(startInvoiceApp()),
  ])
  await browser.command(
    'addNetwork',
    chainSettings(7357, fork.url, { name: 'Sandbox', rehearsal: { copies: chain.id } }),
  )
  const { id } = await browser.command('addSafe', { chainId: 7357, safe, name: 'Treasury' })
  await browser.command('saveSettings', { currentSafe: safeId })
  await browser.worker.evaluate(
    'globalThis.shown = []; chrome.notifications.create = (id, { title, message }) => void shown.push(title + ". " + message)',
  )
  const dapp = await connectedPage({ browser, safeId: id }, app.url)
  const paying = call(dapp, 'eth_sendTransaction', [{ to: supplier, value: '0xde0b6b3a7640000' }])
  await press(await approvalOf(browser), 'Sign')
  const popup = await openPopupOver(browser, dapp)
  await expect(popup.getByText('Connected to Treasury on Sandbox (rehearsal)')).toBeVisible()
  await press(popup, 'Receive')
  await expect(popup.getByRole('dialog')).toContainText('send nothing real')

  const host = await browser.open('app-host.html#/')
  const switcher = host.getByRole('button', { name: /^Switch Safe/ })
  const row = host.getByRole('link', { name: /Send 1 ETH/ })
  await expect(row).toContainText('Treasury on Sandbox (rehearsal)')
  await expect(switcher).not.toContainText('Rehearsal')
  const calls = [{ to: supplier, value: 1n, data: '0x', operation: 0 }]
  await browser.command('createPlan', { title: 'Dry run', steps: [{ safe: id, calls }] })
  await expect(host.getByRole('link', { name: /^Dry run/ })).toContainText('Rehearsal')
  await audit(host, 'rehearsal-home')
  await row.click()
  await expect(switcher).toContainText('Rehearsal')
  await press(host, /execute/i)
  await paying
  await expect
    .poll(() => browser.worker.evaluate('shown'))
    .toContain('Rehearsal: Treasury. Transaction 0 was executed.')

  await host.goto(`${browser.base}/app-host.html#/safes/7357/${safe}/history`)
  await press(host, /^Export/)
  await expect(host.getByRole('button', { name: 'Check against the chain' })).toBeVisible()
  await expect(host.getByRole('dialog').getByRole('checkbox'), 'the real Safe is not offered').toHaveCount(0)
  await press(host, 'Check against the chain')
  const [books] = await Promise.all([host.waitForEvent('download'), press(host, 'Save CSV')])
  const [, ...rows] = readFileSync(await books.path(), 'utf8')
    .trim()
    .split('\n')
  expect(rows.filter((line) => line.includes(',Out,'))).toHaveLength(1)
  expect(rows.filter((line) => !line.startsWith('Sandbox (rehearsal),'))).toEqual([])
})

test('on a plain anvil, Create names the command that installs Safe, and works after it', async ({
  setUp,
  using,
}) => {
  const [{ browser }, anvil] = await Promise.all([setUp(), using(startAnvil(1234))])
  await browser.command('saveChain', chainSettings(1234, anvil.url, { rehearsal: {} }))
  const page = await browser.open('app-host.html#/create')
  await page.getByLabel('Sandbox 1234').check()
  await press(page, 'Show its address')
  const advice = await page.getByRole('alert').innerText()
  await audit(page, 'create-no-safe')
  const args = /"shards (.*)"/.exec(advice)[1].split(' ')
  const run = await runIn(fromRoot(), [process.execPath, 'cli/shards.js', ...args])
  expect([run.status, run.stderr]).toEqual([0, ''])
  await press(page, 'Show its address')
  await press(page, /^Deploy/)
  await expect.poll(async () => (await browser.rows('safes')).map(({ chainId }) => chainId)).toContain(1234)
})
