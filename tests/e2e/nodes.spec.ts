import { readFile } from 'node:fs/promises'
import { parseEther } from 'viem'
import { accounts } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { publicNode, refusal, startNodeProxy } from '../support/nodeProxy'
import { oddToken } from '../support/oddTokens'
import { approvalOf, audit, expect, press, receiptOf, signAndExecute, test } from './fixtures'

test('the main job and node-only history work behind a node that sends errors with HTTP statuses and rate-limits', async ({
  sandbox: { chain },
  setUp,
  openDapp,
  using,
}) => {
  const node = await using(startNodeProxy(chain.url))
  const { intercept, refused } = publicNode({ perSecond: 5, mostBlocks: 10 })
  node.intercept = intercept
  const { browser, safe, holder, route } = await setUp({ chain: { rpcUrls: [node.url] } })
  await executeOutside(chain, safe, { to: accounts[5], value: parseEther('2') })
  await browser.command('syncSafe', { id: `${chain.id}:${safe}` })

  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await approvalOf(browser)
  await expect(review.getByRole('heading', { level: 1 })).toContainText('Send 1 ETH to')
  await signAndExecute(review)
  expect((await receiptOf(dapp)).status).toBe('success')
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('97'))
  expect(holder.count('eth_sendTransaction')).toBe(1)

  const page = await browser.open(route('history'))
  for (const entry of [/Send 1 ETH/, /Send 2 ETH/, /Receive 100 ETH/, /Safe created/])
    await expect(page.getByText(entry).first()).toBeVisible({ timeout: 30_000 })
  expect(Object.values(refused).map((count) => count > 0)).toEqual([true, true, true])
})

test('a refused key, an unreadable token and a low quota are each shown, and diagnostics hold no key', async ({
  sandbox: { chain, service },
  setUp,
  using,
}) => {
  const keyed = await using(startNodeProxy(chain.url))
  const host = new URL(keyed.url).host
  const { browser, safe, safeId, route } = await setUp({
    chain: { keyedRpcUrl: `${keyed.url}/{key}`, backend: 'service', serviceUrl: `${service.url}/api` },
  })
  const { token, abi } = await oddToken(chain, 'Freezable', safe, 1n)
  await browser.command('watchToken', { safe: safeId, token })
  await chain.write(token, abi, 'freeze', [true])

  const options = await browser.open('options.html#/networks')
  const field = options.getByLabel('Node API key')
  const refuseKey = () => refusal(401, -32600, 'Must be authenticated!')
  keyed.intercept = refuseKey
  await field.fill('a-secret-key')
  await field.press('Enter')
  await expect(options.getByText(`The key was not saved. The node at ${host} refuses access`)).toBeVisible()
  keyed.intercept = undefined
  await field.press('Enter')
  await expect(options.getByRole('button', { name: 'Save' })).toBeHidden()

  keyed.intercept = refuseKey
  const { remaining } = service.quota
  await using({ close: () => Object.assign(service.quota, { remaining }) })
  service.quota.remaining = 900
  const page = await browser.open(route('assets'))
  await expect(page.getByText('Balance unreadable')).toBeVisible()
  await audit(page, 'assets-unreadable')
  await press(page, /^Server: /)
  await expect(page.getByRole('dialog')).toContainText(`The node at ${host} refuses access`)
  await expect(page.getByRole('dialog')).toContainText(/has 89\d of 5,000 requests left/)
  await audit(page, 'node-at-fault')

  await options.bringToFront()
  await options.getByText(`The node at ${host} refuses access`).scrollIntoViewIfNeeded()
  await audit(options, 'networks-fault')
  await options.getByRole('link', { name: 'Servers' }).click()
  await expect(options.getByText(/of 5,000 requests left/)).toBeVisible()
  await audit(options, 'backends-quota')
  await options.getByRole('link', { name: 'General' }).click()
  const [download] = await Promise.all([
    options.waitForEvent('download'),
    press(options, 'Export diagnostics'),
  ])
  await audit(options, 'diagnostics')
  const text = await readFile(await download.path(), 'utf8')
  expect(text).not.toContain('a-secret-key')
  expect(JSON.parse(text)).toMatchObject({
    version: JSON.parse(await readFile('package.json', 'utf8')).version,
    browser: expect.stringContaining('Chrome'),
    networks: [{ faults: [expect.stringContaining(host)] }],
  })
})
