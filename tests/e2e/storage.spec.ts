import { readFileSync } from 'node:fs'
import { approvalOf, audit, call, expect, press, test } from './fixtures'

test('an unreadable record is reported and can be exported, and a switch that cannot be saved says so', async ({
  setUp,
}) => {
  const { browser } = await setUp()
  await browser.context
    .serviceWorkers()[0]
    .evaluate(`chrome.storage.local.set = () => Promise.reject(new Error('QUOTA_BYTES quota exceeded'))`)
  const page = await browser.open('options.html')
  await page.getByLabel('Theme').selectOption('dark')
  await expect(page.getByRole('alert')).toContainText('could not save this, so it was not done')
  await press(page, 'Dismiss')

  const broken = { id: 'x', signatures: ['0x1234'] }
  await browser.control.evaluate(`chrome.storage.local.set(${JSON.stringify({ 'proposals/x': broken })})`)
  await browser.killWorker()
  await expect(page.getByRole('alert')).toContainText('could not read 1 stored record')
  await page.getByRole('link', { name: 'Backup' }).click()
  await audit(page, 'unreadable')
  await press(page, 'Dismiss')
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export them')])
  expect(Object.values(JSON.parse(readFileSync(await download.path(), 'utf8')))).toEqual([broken])
  await browser.killWorker()
  expect(await browser.rows('problems')).toMatchObject([{ id: 'storage', isDismissed: true }])
})

test('a network that was turned off can be turned on again', async ({ setUp, sandbox }) => {
  const { browser } = await setUp()
  const page = await browser.open('options.html#/networks')
  const isEnabled = async () =>
    (await browser.rows('chains')).find(({ id }) => id === sandbox.chain.id).enabled
  for (const expected of [false, true]) {
    await expect(page.getByLabel('Use Sandbox')).toBeChecked({ checked: !expected })
    await page.getByLabel('Use Sandbox').click()
    await expect.poll(isEnabled).toBe(expected)
  }
})

test('the notice of an unsaved signature covers nothing of the review', async ({ setUp, openDapp }) => {
  const { browser, holder } = await setUp()
  await press(await openDapp(browser), 'Send')
  const review = await approvalOf(browser)
  const signing = holder.hold('eth_signTypedData_v4')
  await press(review, 'Sign')
  await signing.arrived
  await browser.worker.evaluate(`chrome.storage.local.set = () => Promise.reject(new Error('No space')); 0`)
  signing.release()
  const notice = await review.getByText('refuses new data').boundingBox()
  expect((await review.getByRole('main').boundingBox()).y).toBeGreaterThan(notice.y + notice.height)
  await expect(review.getByRole('button', { name: 'Execute' })).toBeInViewport()
  await audit(review, 'unsaved')
})

test("a site's flood is rejected without another site's payment", async ({ setUp, openDapp, sandbox }) => {
  const { browser } = await setUp()
  const dapp = await openDapp(browser)
  const flooder = await browser.open(`${sandbox.signerPage.url}/blank`)
  for (const chainId of ['0x901', '0x902', '0x903'])
    call(flooder, 'wallet_addEthereumChain', [
      { chainId, chainName: 'X', rpcUrls: ['https://node.test/'] },
    ]).catch(() => {})
  const review = await approvalOf(browser)
  await expect(review.getByText('2 more waiting')).toBeVisible()
  await press(dapp, 'Send')
  await press(review, 'Reject all from this site')
  await expect(review.getByRole('heading', { level: 1 })).toContainText('Send 1 ETH')
  expect((await browser.rows('requests')).filter(({ state }) => state.step === 'review')).toHaveLength(1)
})
