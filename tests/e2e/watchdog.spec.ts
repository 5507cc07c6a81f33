import { launch } from '../../sandbox/browser'
import { carol, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { addOwner, all, pay, usd } from '../chain/thefts/calls'
import { asModule, enableModule } from '../support/takeovers'
import { approvalOf, audit, expect, press, signAndExecute, test } from './fixtures'
import { auditBothWidths, expectFocusKept } from './looks'

const badgeOf = ({ control }) => control.evaluate('chrome.action.getBadgeText({})')
const notificationsOf = ({ control }) =>
  control.evaluate(
    `chrome.notifications.getAll().then((all) => Object.keys(all).filter((id) => id.startsWith('alarm')))`,
  )

test('a takeover while the browser was closed gives a notification, a badge and a banner, until it is acknowledged', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const { browser: first, safe, route } = await setUp()
  const restart = async (browser) => {
    await browser.close({ keepProfile: true })
    return using(launch({ profile: first.profile }))
  }
  await first.close({ keepProfile: true })
  const takeover = await executeOutside(chain, safe, all(enableModule(safe), addOwner(safe, stranger, 1n)))
  await asModule(chain, safe, pay(chain.usdc, carol, usd(1250.5)))

  let browser = await using(launch({ profile: first.profile }))
  await expect.poll(() => notificationsOf(browser)).toHaveLength(2)
  await expect.poll(() => badgeOf(browser)).toBe('!')

  browser = await restart(browser)
  await expect.poll(() => badgeOf(browser)).toBe('!')
  const popup = await browser.open('popup.html')
  await popup.setViewportSize({ width: 380, height: 580 })
  await expect(popup.getByLabel('Watchdog')).toContainText('Control of Treasury has changed. 1 more alarm.')
  await audit(popup, 'alarm-popup')
  const page = await browser.open(route('assets'))
  await audit(page, 'alarm-line')
  await press(page, 'Show alarms')
  const banners = page.getByRole('list', { name: 'Alarms' }).locator('> li')
  await expect(banners).toHaveCount(2)
  await expect(banners.first().getByRole('group', { name: 'Threshold' })).toHaveText(
    'ThresholdBefore 2After 1',
  )
  await expect(banners.first().getByRole('group', { name: 'Modules' })).toContainText(stranger)
  await expect(banners.first()).toContainText(takeover.transactionHash)
  await expect(banners.last()).toContainText('moved 1,250.5 USDC')
  await auditBothWidths(page, 'alarm-home')
  expect(await notificationsOf(browser)).toEqual([])

  for (const left of [1, 0]) {
    await page.getByRole('button', { name: 'Acknowledge' }).first().press('Enter')
    await expect(banners).toHaveCount(left)
    await expectFocusKept(page)
  }
  await expect.poll(() => badgeOf(browser)).toBe('')
  browser = await restart(browser)
  const record = await browser.open(route('watchdog'))
  await expect(record.getByText('Acknowledged', { exact: true })).toHaveCount(2)
  await auditBothWidths(record, 'watchdog')
  expect([await badgeOf(browser), await browser.rows('alarms')]).toEqual(['', []])
})

test('a double click acknowledges one alarm, and a Safe whose network is off is said to be unwatched', async ({
  sandbox: { chain },
  setUp,
}) => {
  const safe = await chain.createSafe()
  await executeOutside(chain, safe, enableModule(safe))
  const { browser, route } = await setUp({ safe })
  for (const dollars of [1, 2, 3]) await asModule(chain, safe, pay(chain.usdc, carol, usd(dollars)))
  const page = await browser.open(route('watchdog'))
  const banners = page.getByRole('list', { name: 'Alarms' }).locator('> li')
  await expect(banners).toHaveCount(3)
  await page.getByRole('button', { name: 'Acknowledge' }).first().click()
  await expect(banners).toHaveCount(2)
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })

  const network = (await browser.rows('chains')).find(({ id }) => id === chain.id)
  await browser.command('saveChain', { ...network, enabled: false })
  expect(await browser.rows('alarms')).toHaveLength(2)
  await expect(page.getByText('Sandbox is turned off')).toBeVisible()
  await expect(page.getByText('every five minutes')).toBeHidden()
})

test("the user's own change is only noted, and another's is shown above a site's request", async ({
  sandbox: { chain },
  setUp,
  openDapp,
}) => {
  const { browser, safe, safeId, route } = await setUp()
  const request = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [addOwner(safe, stranger, 2n)],
  })
  const page = await browser.open(`app-host.html#/requests/${request}`)
  await signAndExecute(page)
  await expect(page.getByText(/^Executed/).first()).toBeVisible()
  await page.goto(`${browser.base}/${route('watchdog')}`)
  await expect(page.getByText('You signed this')).toBeVisible()
  expect([await badgeOf(browser), await notificationsOf(browser)]).toEqual(['', []])

  const dapp = await openDapp(browser)
  await executeOutside(chain, safe, enableModule(safe))
  await press(dapp, 'Send')
  const approval = await approvalOf(browser)
  await expect(approval.getByLabel('Watchdog')).toContainText('Control of Treasury has changed.')
  await audit(approval, 'alarm-approval')
})
