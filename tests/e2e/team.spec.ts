import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { namehash, parseEther } from 'viem'
import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import { launch } from '../../sandbox/browser'
import { accounts, alice, bob, carol } from '../../sandbox/chain'
import { hasSamples, readSample } from '../support/samples'
import { audit, expect, press, receiptOf, test } from './fixtures'

const viaGateway = { chain: { backend: 'gateway' } }
const visit = (page: Page, name: string | RegExp) =>
  page.getByRole('navigation').getByRole('link', { name }).click()

test('one owner proposes; the other is notified, signs and executes; the dapp gets its receipt', async ({
  setUp,
  openDapp,
}) => {
  const first = await setUp({ ...viaGateway, held: [alice] })
  const second = await setUp({ ...viaGateway, held: [bob], safe: first.safe })
  const dapp = await openDapp(first.browser)
  await press(dapp, 'Send')
  await press(await first.browser.approval(), 'Sign')
  await expect.poll(async () => (await first.browser.rows('proposals'))[0]?.sharing.step).toBe('listed')

  const notifications = ({ browser }) =>
    browser.control.evaluate('chrome.notifications.getAll().then((all) => Object.keys(all).join())')
  expect(await second.browser.control.evaluate(`chrome.alarms.get('notifications')`)).toMatchObject({
    periodInMinutes: 5,
  })
  await second.browser.control.evaluate(`chrome.alarms.create('notifications', { when: Date.now() })`)
  await expect.poll(() => notifications(second)).toContain('Transaction 0 needs your signature.')
  const page = await second.browser.open('app-host.html')
  await expect(page.getByText('$215,000.00').first()).toBeVisible()
  await audit(page, 'home')
  await page.getByRole('link', { name: /Send 1 ETH/ }).click()
  await press(page, 'Sign only')
  await press(page, 'Execute')
  expect((await receiptOf(dapp)).status).toBe('success')
  await expect.poll(() => notifications(first)).toContain('Transaction 0 was executed.')
})

test('sends to an ENS name, resolves a conflict, executes all, and works on when the gateway is down', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const gateway = await using(startGateway(createLedger(chain)))
  const { browser, safe, route } = await setUp({ ...viaGateway, settings: { gatewayUrl: gateway.url } })
  const [resolver, payee] = ['0xeeeeeeee14d718c2b47d9923deab1335e144eeee', accounts[6]] as const
  await chain.place(resolver, chain.contracts.Names)
  await chain.write(resolver, chain.contracts.Names.abi, 'set', [namehash('payee.eth'), 'payee.eth', payee])
  const before = await chain.tokenBalance(chain.usdc, payee)
  const page = await browser.open(route('assets'))
  await page.getByLabel('Currency').selectOption('eur')
  await expect(page.getByText('€430,000.00')).toBeVisible()
  await audit(page, 'assets')

  async function send(on: Page, symbol: string, amount?: string) {
    await visit(on, 'Assets')
    await press(on, `Send ${symbol}`)
    await on.getByLabel('Recipient').fill('payee.eth')
    await (amount ? on.getByLabel('Amount').fill(amount) : press(on, 'Max'))
    await press(on, 'Review')
  }
  await send(page, 'USDC', '1.0000001')
  await expect(page.getByRole('alert')).toContainText('has only 6')
  await page.keyboard.press('Escape')
  for (const [symbol, amount] of [
    ['USDC', undefined],
    ['ETH', '0.5'],
    ['DAI', '1'],
  ]) {
    await send(page, symbol, amount)
    await press(page, 'Sign')
    await expect(page.getByText('1 of 2 signed')).toBeVisible()
    if (symbol !== 'DAI')
      await press(page, /^Sign( only)?$/).then(() => expect(page.getByText('2 of 2 signed')).toBeVisible())
  }
  await press(page, 'Reject on chain')
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Use up this nonce')
  await press(page, 'Sign')
  await expect(page).toHaveURL(/proposals/)
  await expect(page.getByText('1 of 2 signed', { exact: true })).toBeVisible()
  await visit(page, /^Queue/)
  await expect(page.getByRole('region', { name: 'Queued' })).toContainText('These 2 conflict at nonce 2')
  await audit(page, 'queue')
  await press(page, 'Execute all 2 that are ready')
  await expect(page.getByText('The Safe is at nonce 2')).toBeVisible()
  expect([
    (await chain.tokenBalance(chain.usdc, payee)) - before,
    await chain.client.getBalance({ address: safe }),
  ]).toEqual([10_000_000_000n, parseEther('99.5')])
  await visit(page, 'Settings')
  await expect(page.getByText('Up to date')).toBeVisible()
  await audit(page, 'details')
  await visit(page, 'History')
  await expect(page.getByText(/Receive 10,000 USDC/)).toBeVisible()
  await expect(page.getByText(/^Send 0.5 ETH/)).toBeVisible()
  await audit(page, 'history')
  await press(page, 'Export CSV')
  await press(page, 'Check against the chain')
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save CSV')])
  expect(readFileSync(await download.path(), 'utf8')).toContain(`,USDC,${chain.usdc},,10000,10000,`)

  gateway.mode = 'down'
  await browser.close({ keepProfile: true })
  const restarted = await using(launch({ profile: browser.profile }))
  const offline = await restarted.open(route('history'))
  await expect(offline.getByText(/Receive 10,000 USDC/)).toBeVisible()
  await visit(offline, /^Queue/)
  await expect(offline.getByRole('button', { name: 'Server: Node only' })).toBeVisible()
  await offline.getByRole('link', { name: /Send 1 DAI/ }).click()
  await press(offline, 'Sign only')
  await expect(offline.getByText('Not shared.')).toBeVisible()
  await press(offline, 'Execute')
  await expect(offline.getByText('Executed', { exact: true })).toBeVisible()
})

test('every recorded reply renders, and hostile names and links stay text', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  test.skip(!hasSamples, 'The outside samples are not here.')
  const gateway = await using(startGateway(createLedger(chain)))
  const { browser, safe, route } = await setUp({ ...viaGateway, settings: { gatewayUrl: gateway.url } })
  const page = await browser.open(route('assets'))
  async function show(
    path: RegExp,
    file: string,
    screen: string,
    text: string | RegExp,
    edit = (reply) => reply,
  ) {
    gateway.lie = (reply, { url }) =>
      path.test(url.pathname) ? edit(readSample(`gateway/${file}.json`)) : reply
    await browser.command('saveSettings', { gatewayUrl: `${gateway.url}${'/'.repeat(++version)}` })
    await page.goto(`${browser.base}/${screen.includes('.html') ? screen : route(screen)}`)
    await page.reload()
    if (file === 'collectibles') await press(page, 'NFTs')
    await expect(page.getByText(text).first()).toBeVisible()
    await expect(
      page.getByText(/Shards cannot read|list could not be read|could not (draw|load)/i),
    ).toHaveCount(0)
  }
  let version = 0
  await show(/balances\/usd/, 'balances-spam', 'assets', 'Lido Staked Ether')
  await show(/balances\/usd/, 'balances-empty', 'assets', 'No price')
  await show(
    /balances\/usd/,
    'balances-929-tokens',
    'assets',
    readSample('gateway/balances-929-tokens.json').items[1].tokenInfo.name,
  )
  expect(await page.getByRole('listitem').count()).toBeLessThan(40)
  await show(/collectibles/, 'collectibles', 'assets', '<img src=x> #0', (reply) => ({
    results: [{ ...reply.results[0], name: '<img src=x>', uri: 'javascript:alert(1)' }, ...reply.results],
  }))
  await expect(page.locator('main img, a[href^=javascript], a[href^=ipfs]')).toHaveCount(0)
  await show(/history/, 'history', 'history', /Receive 1,000 QTRUST/, (reply) => {
    // It was recorded for another Safe, whose place this one takes.
    const { recipient } = reply.results.find((item) => item.transaction?.txInfo.direction === 'INCOMING')
      .transaction.txInfo
    return { ...JSON.parse(JSON.stringify(reply).replaceAll(recipient.value, safe)), next: null }
  })
  // These were recorded for other Safes, and the queue without its details, so they show as what does not check out.
  await show(/queued/, 'queued', 'queue', 'does not check out')
  await expect(page.getByText('does not check out')).toHaveCount(3)
  await show(/messages$/, 'messages', 'messages', 'does not check out')
  await show(/safe-apps/, 'safe-apps', 'apps', 'Lido Staking')
  await show(/chains$/, 'chains', 'options.html#/backends', 'Not on this gateway')
  for (const file of ['safe', 'safe-sepolia']) await show(/safes\/\w+$/, file, 'details', /^None$/)
  await show(/chains\/\d+$/, 'chain', 'details', 'Up to date')
})

test('three profiles with no backend pass a link and a file around, and contact the node alone', async ({
  sandbox,
  setUp,
  openDapp,
}) => {
  const first = await setUp({ threshold: 3, held: [alice] })
  const { exchanges } = sandbox.gateway
  const asked = exchanges.length + sandbox.service.exchanges.length
  const hosts = new Set<string>()
  first.browser.context.on(
    'request',
    (request) => request.url().startsWith('http') && hosts.add(new URL(request.url()).origin),
  )
  const [second, third] = await Promise.all([setUp({ held: [bob] }), setUp({ held: [carol] })])
  const dapp = await openDapp(first.browser)
  await press(dapp, 'Send')
  const review = await first.browser.approval()
  await press(review, 'Sign')
  await press(review, 'Share')
  const link = await review.getByLabel('Link', { exact: true }).inputValue()

  const [pageOfSecond, pageOfThird] = await Promise.all(
    [second, third].map(({ browser }) => browser.open('app-host.html#/open')),
  )
  await pageOfSecond.getByLabel('Link from a co-owner').fill(link.slice(0, -9))
  await press(pageOfSecond, 'Open')
  await expect(pageOfSecond.getByRole('alert')).toContainText('This link is cut off')
  await pageOfSecond.getByLabel('Link from a co-owner').fill(link)
  await press(pageOfSecond, 'Open')
  await press(pageOfSecond, 'Sign')
  await expect(pageOfSecond.getByText('2 of 3 signed')).toBeVisible()
  await press(pageOfSecond, 'Share')
  await audit(pageOfSecond, 'share')
  const [file] = await Promise.all([pageOfSecond.waitForEvent('download'), press(pageOfSecond, 'Save file')])

  await pageOfThird.getByLabel('Choose a file').setInputFiles(await file.path())
  await expect(pageOfThird.getByText('2 of 3 signed')).toBeVisible()
  await third.browser.command('openShared', { text: link })
  await press(pageOfThird, 'Execute')
  expect((await receiptOf(dapp)).status).toBe('success')
  expect([...hosts].sort()).toEqual([sandbox.chain.url, sandbox.dapp.url, first.holder.url].sort())
  expect(exchanges.length + sandbox.service.exchanges.length).toBe(asked)
  const options = await first.browser.open('options.html#/hosts')
  await expect(options.getByRole('list', { name: 'Hosts' })).toContainText('Node for Sandbox')
  await expect(options.getByText('Gateway:')).toHaveCount(0)
})
