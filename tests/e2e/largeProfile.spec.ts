import { statSync } from 'node:fs'
import { fillWithFinishedWork } from '../bench/storage'
import { expect, press, test } from './fixtures'

test('a profile with 1,000 finished payout parts opens, and its backup of more than 64 MB restores @slow', async ({
  sandbox: { chain },
  setUp,
}) => {
  test.setTimeout(600_000)
  const { browser } = await setUp()
  await fillWithFinishedWork(browser, chain.usdc)
  await expect((await browser.open('popup.html')).getByRole('heading', { name: '100 ETH' })).toBeVisible()
  const book = await browser.open('options.html#/address-book')
  await book.getByLabel('Search contacts').fill('Contact 49999')
  await expect(book.getByText('Contact 49999')).toBeVisible()

  const page = await browser.open('options.html#/backup')
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 200_000 }),
    press(page, 'Export backup'),
  ])
  const file = await download.path()
  expect(statSync(file).size).toBeGreaterThan(64 * 2 ** 20)

  const { browser: other } = await setUp()
  const restoring = await other.open('options.html#/backup')
  await restoring.getByLabel('Restore a backup').setInputFiles(file)
  await restoring.getByRole('button', { name: 'Restore', exact: true }).click({ timeout: 200_000 })
  await expect(restoring.getByText(/^Restored 1,0\d\d records/)).toBeVisible({ timeout: 200_000 })
  const { steps } = await other.command('readPlan', { id: '39' })
  expect(steps.map(({ standing }) => standing)).toEqual(Array(25).fill('paid'))
})
