import { readFileSync } from 'node:fs'
import { audit, expect, press, test } from './fixtures'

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
