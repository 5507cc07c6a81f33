import { setTimeout as sleep } from 'node:timers/promises'
import type { Locator, Page } from '@playwright/test'
import { numberToHex } from 'viem'
import { alice, bob, stranger } from '../../sandbox/chain'
import { refusal } from '../../sandbox/keyHolder'
import { ether, pay, send, usd } from '../chain/thefts/calls'
import {
  approvalOf,
  audit,
  call,
  connectedPage,
  expect,
  openPopupOver,
  press,
  pressLast,
  test,
} from './fixtures'
import { addressOf, payroll, startTeam, usdc } from './team'

/** In the window, whole, and under neither the header nor the buttons. */
async function expectInFirstView(locator: Locator) {
  await expect(locator.first()).toBeVisible()
  for (const each of await locator.all()) {
    const isUncovered = await each.evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect()
      return [top + 1, bottom - 1].every((y) =>
        element.contains(document.elementFromPoint((left + right) / 2, y)),
      )
    })
    expect(isUncovered, await each.innerText()).toBe(true)
  }
}

const outcome = (page: Page) => page.getByRole('region', { name: 'What will happen' })
const warnings = (page: Page) => page.getByRole('list', { name: 'Risks' }).getByRole('listitem')
const row = (within: Page | Locator, text: RegExp) => within.getByRole('link').filter({ hasText: text })

test('the approval window shows the Safe, the network, the total and every warning with no scrolling', async ({
  sandbox,
  using,
}) => {
  const team = await startTeam(sandbox, using)
  const safe = await team.createSafe(300_000)
  const browser = await team.browserOf(alice, { Treasury: safe })
  await browser.command('connectSite', { origin: sandbox.dapp.url, safe: `1:${safe}` })
  const site = await browser.open(`${sandbox.dapp.url}/blank`)

  async function review(name: string, calls, total: string, expected: RegExp[]) {
    const batch = calls.map(({ to, data, value }) => ({ to, data, value: numberToHex(value) }))
    void call(site, 'wallet_sendCalls', [{ version: '2.0.0', chainId: '0x1', from: safe, calls: batch }])
    const page = await approvalOf(browser)
    await expect(outcome(page)).toContainText(total)
    await expect(page.locator('.spinner')).toHaveCount(0)
    await audit(page, `first-view-${name}`)
    await expect(warnings(page)).toHaveText(expected)
    const header = page.getByRole('region', { name: 'Safe, network and asker' })
    const named = ['Treasury', safe, 'Ethereum', sandbox.dapp.url].map((text) => header.getByText(text))
    const facts = [page.getByRole('heading', { level: 1 }), outcome(page).getByText(total).first()]
    for (const each of [...named, ...facts]) await expectInFirstView(each)
    if (expected.length > 0) await expectInFirstView(warnings(page))
    await page.getByRole('region', { name: 'Hashes' }).scrollIntoViewIfNeeded()
    for (const each of named) await expectInFirstView(each)
    return page
  }
  const reject = (page: Page) => Promise.all([page.waitForEvent('close'), pressLast(page, 'Reject')])

  const paying = await review('payroll', payroll, '− 97,250.5 USDC', [])
  await expect(outcome(paying)).toContainText('$97,250.50')
  const table = paying.getByRole('table')
  await expect(table.locator('tbody')).toHaveCount(12)
  await expect(table.locator('tbody').nth(7)).toContainText(
    `8Bookkeeping2,750.5 USDC${addressOf('Bookkeeping')}`,
  )
  await expect(table.getByRole('row').last()).toHaveText(/^Total97,250.5 USDC/)
  await expect(paying.getByText(usdc)).toHaveCount(1)
  await table.scrollIntoViewIfNeeded()
  await audit(paying, 'first-view-payroll-table')
  await reject(paying)

  await reject(await review('diverted', team.sale(stranger), '− 250,000 USDC', [/0x90F7.*DAI|DAI.*0x90F7/]))
  const tooMuch = [...payroll, pay(usdc, stranger, usd(250_000))]
  await reject(await review('failing', tooMuch, '− 347,250.5 USDC', [/fail/, /0x90F7/]))
})

test('Home, the queue and the popup say what waits, for whom, and what it is worth', async ({
  sandbox,
  using,
}) => {
  const team = await startTeam(sandbox, using)
  const safes = { Treasury: await team.createSafe(49_800_000), Grants: await team.createSafe(1_250_000) }
  const mine = await team.browserOf(alice, safes)
  const theirs = await team.browserOf(bob, safes)
  const audited = await theirs.propose(safes.Treasury, [
    pay(usdc, addressOf('Security retainer'), usd(80_000)),
  ])
  const salaries = await theirs.propose(safes.Treasury, payroll)
  await theirs.propose(safes.Treasury, team.sale(stranger))
  await mine.sync()
  await mine.sign(audited)
  await mine.propose(safes.Treasury, team.sale(safes.Treasury), 2n)
  await theirs.close()

  await mine.command('connectSite', { origin: sandbox.dapp.url, safe: `1:${safes.Grants}` })
  const site = await mine.open(`${sandbox.dapp.url}/blank`)
  const grant = send(addressOf('Research'), ether(12))
  call(site, 'eth_sendTransaction', [{ to: grant.to, value: numberToHex(grant.value) }]).catch(() => {})
  const approval = await approvalOf(mine)
  await press(approval, 'Sign')
  await expect(approval.getByText('1 of 2 signed')).toBeVisible()
  await approval.close()

  const page = await mine.open('app-host.html')
  await page.setViewportSize({ width: 1280, height: 900 })
  const region = (name: string) => page.getByRole('region', { name, exact: true })
  await expect(page.getByText('$51,450,000.00')).toBeVisible()
  await expect(region('Waiting for you').getByRole('listitem')).toHaveText([/12 payments/, /0x90F7/])
  await expect(region('Ready to execute').getByRole('listitem')).toHaveText([/80,000 USDC/])
  await expect(
    page.getByRole('list', { name: 'Owners who have yet to sign' }).getByRole('listitem'),
  ).toHaveText(['Founder2 to sign', 'Board seat2 to sign'])
  const links = page.getByRole('navigation', { name: 'Pages' }).getByRole('link')
  await expect(links).toHaveText(['Home', 'Assets', 'Queue4', 'History', 'Apps', 'Address book', 'Settings'])
  await audit(page, 'home')

  await links.getByText('Queue').click()
  const payday = row(page, /12 payments/)
  await expect(payday).toContainText('− 97,250.5 USDC')
  await expect(payday).toContainText('by Founder')
  await expect(payday).toContainText('Needs 1 of Finance, Board seat')
  // Only a simulation finds that the proceeds of this swap go to a stranger, and nobody has opened its review here.
  await expect(row(page, /Nonce 2 · by Founder/)).toContainText(/0x90F7.*Conflict/)
  // The pool holds 100 million of each, and keeps their product.
  await expect(row(page, /Nonce 2 · by Finance/)).toContainText(
    /− 250,000 USDC.*\+ 249,376.5586… DAI.*Conflict/,
  )
  await audit(page, 'queue')
  await page.goto(`${mine.base}/app-host.html#/proposals/${salaries}`)
  await expect(page.getByRole('button', { name: 'Sign', exact: true })).toBeEnabled()
  await audit(page, 'review-wide')
  const [table, signatures] = [
    await page.getByRole('table').boundingBox(),
    await region('Signatures').boundingBox(),
  ]
  expect(signatures.x).toBeGreaterThan(table.x + table.width)

  const popup = await openPopupOver(mine, site)
  await expect(popup.getByRole('button', { name: /^Switch Safe: Grants/ })).toBeVisible()
  await expect(popup.getByRole('heading', { level: 1 })).toHaveText('$1,450,000.00')
  const thisSite = popup.getByRole('region', { name: 'This site' })
  await expect(thisSite).toContainText('Connected to Grants on Ethereum')
  await expect(thisSite).toContainText('The site waits for a co-owner')
  await expect(thisSite).toContainText('Not signed yet: Founder, Board seat')
  await audit(popup, 'popup-site')
  await press(popup, 'Receive')
  await expect(popup.getByRole('dialog')).toContainText(safes.Grants)
})

test("a wallet's error is not shown on a later request for the same payment", async ({ setUp, openDapp }) => {
  const { browser, holder } = await setUp()
  const dapp = await openDapp(browser)
  holder.around = (call, proceed) =>
    call.method === 'eth_signTypedData_v4'
      ? Promise.reject(refusal(-32000, 'The device is asleep'))
      : proceed()
  await press(dapp, 'Send')
  const first = await approvalOf(browser)
  await press(first, 'Sign')
  await expect(first.getByRole('alert')).toContainText('The device is asleep')
  await first.reload()
  await expect(first.getByRole('alert')).toContainText('The device is asleep')

  const popup = await openPopupOver(browser, dapp)
  await expect(popup.getByRole('button', { name: 'Review 1 request' })).toBeVisible()
  await expect(popup.getByRole('region', { name: 'This site' })).toBeVisible()
  await expect(popup.getByText(/^Nothing needs/)).toHaveCount(0)

  await Promise.all([first.waitForEvent('close'), pressLast(first, 'Reject')])
  await press(dapp, 'Send')
  const second = await approvalOf(browser)
  await expect(second.getByRole('button', { name: 'Sign', exact: true })).toBeEnabled()
  await expect(second.getByRole('alert')).toHaveCount(0)
})

test('a call that wakes the worker gets one window, and a refused one leaves none', async ({
  sandbox,
  setUp,
}) => {
  const world = await setUp()
  const { browser } = world
  const site = await connectedPage(world, sandbox.dapp.url)
  const unconnected = await browser.open(`${sandbox.app.url}/blank`)
  const opened: Page[] = []
  browser.context.on('page', (page) => opened.push(page))
  async function wake(page: Page, ...payments: object[]) {
    await browser.killWorker()
    await sleep(300)
    return page.evaluate(
      (all) =>
        Promise.all(
          all.map((each) =>
            (window as any).ethereum
              .request({ method: 'eth_sendTransaction', params: [each] })
              .catch(({ code }) => code),
          ),
        ),
      payments,
    )
  }

  expect(await wake(unconnected, { to: bob })).toEqual([4100])
  expect(opened).toHaveLength(0)

  expect(await wake(site, { to: 'nobody' })).toEqual([-32602])
  // The refusal can come before the window that was opened for it.
  await expect.poll(() => opened.map((page) => page.isClosed())).toEqual([true])
  await expect.poll(() => browser.rows('handles')).toEqual([])
  opened.length = 0

  const answers = wake(site, { to: bob, value: '0x1' }, { to: bob, value: '0x2' })
  const window = await approvalOf(browser)
  await expect(window.getByText('1 more waiting')).toBeVisible()
  // Only the request that opens the window is previewed.
  expect(await browser.rows('previews')).toMatchObject([{ draft: { calls: [{ value: 1n }] } }])
  await window.close()
  expect(await answers).toEqual([4001, 4001])
  expect(opened).toHaveLength(1)
})
