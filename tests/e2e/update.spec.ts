import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseEther } from 'viem'
import { accounts } from '../../sandbox/chain'
import { builtExtension } from '../../workbench/browser/launchExtension'
import { hasReleasedCommit, releasedBuild } from '../support/releasedBuild'
import { expect, press, test } from './fixtures'

test('a real update from the build of format 1 keeps a half-signed proposal, which is then finished', async ({
  sandbox: { chain },
  setUp,
  using,
  openDapp,
}) => {
  test.skip(!hasReleasedCommit(), 'This copy of the project has no git history.')
  const extension = mkdtempSync(join(tmpdir(), 'shards-installed-'))
  await using({ close: () => rmSync(extension, { recursive: true }) })
  cpSync(releasedBuild(), extension, { recursive: true })
  const { browser, safe, route } = await setUp({ extension })
  await browser.command('saveContacts', {
    entries: [{ chainId: chain.id, address: accounts[4], name: 'Payroll' }],
  })
  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await browser.approval()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  // That build's screens throw if they try to reconnect in the moment before the browser closes them.
  await review.close()
  const backup = await browser.command('exportBackup')
  const stored = `chrome.storage.local.get('formatVersion').then(({ formatVersion }) => formatVersion)`
  expect(await browser.control.evaluate(stored)).toBe(1)

  // Chromium reloads an unpacked extension only in developer mode.
  const extensions = await browser.context.newPage()
  await extensions.goto('chrome://extensions')
  await extensions.evaluate('chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })')
  rmSync(extension, { recursive: true })
  cpSync(builtExtension, extension, { recursive: true })
  await Promise.all([
    browser.context.waitForEvent('serviceworker'),
    extensions.evaluate(`chrome.developerPrivate.reload('${new URL(browser.base).host}')`),
  ])

  const queue = await browser.open(route('queue'))
  await queue.getByRole('link', { name: /Send 1 ETH to Payroll.*1 of 2 signed/ }).click()
  expect(await queue.evaluate(stored)).toBe(2)
  await press(queue, 'Execute')
  await expect(queue.getByText('Executed', { exact: true }).first()).toBeVisible()
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('99'))

  const { browser: other } = await setUp({ connect: false })
  await other.command('restoreBackup', { text: backup })
  expect(await other.rows('proposals')).toMatchObject([{ safe, signatures: [{ owner: accounts[0] }] }])
})
