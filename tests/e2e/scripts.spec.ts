import { mkdirSync } from 'node:fs'
import { getAddress } from 'viem'
import { runScript } from '../support/foundry'
import { audit, expect, press, signAndExecute, test } from './fixtures'

test("a forge script's deployment executes from the builder, which then reads the new contract", async ({
  sandbox: { chain },
  setUp,
}, testInfo) => {
  const { browser, safe, safeId, route } = await setUp()
  const folder = testInfo.outputPath('forge')
  mkdirSync(folder)
  const { path, run } = await runScript(folder, chain, safe, 'new Oracle().set(7);')
  const oracle = getAddress(run.transactions[0].contractAddress)
  const page = await browser.open(route('builder'))
  await page.getByLabel('Import a batch').setInputFiles(path)
  await expect(page.getByText('Call 2 uses that address.')).toBeVisible()
  await press(page, 'Export')
  await expect(page.getByRole('alert')).toContainText('Call 1 is a deployment')
  await audit(page, 'script-builder')
  await press(page, 'Review batch')
  await expect(page.getByText('Hash of the deployed code')).toBeVisible()
  await expect(page.getByText(oracle).first()).toBeVisible()
  await audit(page, 'script-review')
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()

  const builder = await browser.open(route('builder'))
  await builder.getByLabel('To', { exact: true }).fill(oracle)
  await builder.getByLabel('ABI').fill('function price() view returns (uint256 latest)')
  await press(builder, 'Read')
  await expect(builder.getByRole('status').filter({ hasText: 'latest (uint256)' })).toHaveText(/7$/)
  await audit(builder, 'script-read')

  const request = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [{ to: oracle, value: 1n, data: '0x', operation: 0 }],
  })
  const failing = await browser.open(`app-host.html#/requests/${request}`)
  await expect(failing.getByRole('button', { name: 'Copy as a cast command' })).toBeVisible()
})
