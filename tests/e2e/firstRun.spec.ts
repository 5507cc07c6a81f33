import { numberToHex } from 'viem'
import { builtInChains } from '../../lib/core/chains'
import { artifact } from '../../sandbox/artifacts'
import { configure, launch } from '../../sandbox/browser'
import { alice, startChain, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { post } from '../../sandbox/http'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { startAnvil } from '../../workbench/chain/anvil'
import { startNodeProxy } from '../support/nodeProxy'
import { audit, expect, press, test } from './fixtures'
import { auditBothWidths, expectFocusKept } from './looks'

test('adds Safes by address and by link, with a message for each way that fails', async ({
  sandbox,
  using,
}) => {
  const { chain, safes } = sandbox
  const browser = await using(launch())
  await configure(browser, sandbox)
  const page = await browser.open('app-host.html')
  await auditBothWidths(page, 'welcome')
  await expect(page.getByLabel('Safe address or link')).toBeFocused()
  async function find(text: string) {
    await page.getByLabel('Safe address or link').fill(text)
    await page.keyboard.press('Enter')
  }

  const unknown = await chain.createSafe({ singleton: await chain.deploy(artifact('1.4.1', 'Safe')) })
  const refusals = {
    '': "Paste your Safe's address",
    '0x1234': 'is not an address',
    [alice.replace('f39F', 'F39f')]: 'fails its checksum',
    [alice]: 'it has no contract on Sandbox',
    [chain.usdc]: 'a contract, but not a Safe',
    [unknown]: 'not a released Safe version',
    [`xyz:${alice}`]: "no network with the prefix 'xyz'",
  }
  for (const [text, message] of Object.entries(refusals)) {
    await find(text)
    await expect(page.getByText(message)).toBeVisible()
  }

  await find(`https://app.safe.global/transactions/queue?safe=box31337:${safes['1.3.0']}`)
  await page.getByLabel('Name').fill('Grants')
  await audit(page, 'add-safe')
  await press(page, 'Add Safe')
  await expect(page.getByRole('heading', { name: 'Home' })).toBeVisible()
  await browser.command('addSafe', { chainId: chain.id, safe: safes['1.5.0'], name: 'Payroll' })
  const popup = await browser.open('popup.html')
  await press(popup, /^Switch Safe: Grants/)
  await press(popup.getByRole('dialog'), /^Payroll/)
  await expect(popup.getByRole('button', { name: /^Switch Safe: Payroll/ })).toBeVisible()
})

test('adds a Safe on both of its networks from one search, by keyboard', async ({ sandbox, using }) => {
  const [browser, other] = await Promise.all([using(launch()), using(startChain(31338))])
  const safe = await sandbox.chain.createSafe({ salt: 4242n })
  expect(await other.createSafe({ salt: 4242n })).toBe(safe)
  await configure(browser, sandbox)
  await browser.command('saveChain', chainSettings(other.id, other.url))
  const page = await browser.open('app-host.html')
  await expect(page.getByLabel('Safe address or link')).toBeFocused()
  await page.keyboard.insertText(safe)
  await page.keyboard.press('Enter')
  await expect(page.getByText('This address is a Safe on 2 networks.')).toBeVisible()

  await expect(page.getByRole('button', { name: 'Add Safe' }).last()).toBeInViewport()

  await page.keyboard.press('Tab')
  for (const [index, name] of ['Main', 'Side'].entries()) {
    await page.keyboard.press('Tab')
    await page.keyboard.type(name)
    await page.keyboard.press('Enter')
    await expect(page.getByText('This Safe is in Shards.')).toHaveCount(index + 1)
    await expectFocusKept(page)
    if (index === 0) await auditBothWidths(page, 'two-networks')
  }
  await page.keyboard.press('Tab')
  await expect(page.getByRole('link', { name: 'Continue to Home' })).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'Home' })).toBeVisible()
  await expect
    .poll(async () => (await browser.rows('safes')).map(({ name }) => name).sort())
    .toEqual(['Main', 'Side'])
})

const jsonFile = (text: string) => ({
  name: 'data.json',
  mimeType: 'application/json',
  buffer: Buffer.from(text),
})

test("imports Safe{Wallet}'s export where it is dropped, and names the Safe that it could not add", async ({
  sandbox,
  using,
}) => {
  const { chain, safes } = sandbox
  const browser = await using(launch())
  await configure(browser, sandbox)
  const page = await browser.open('app-host.html')
  const way = page.getByRole('region', { name: 'Import from Safe{Wallet}' })
  const exported = JSON.stringify({
    version: '2.0',
    data: {
      addressBook: { [chain.id]: { [safes['1.4.1']]: 'Payroll', [alice]: 'Alice' } },
      addedSafes: { [chain.id]: { [safes['1.4.1']]: {}, [safes['1.3.0']]: {}, [stranger]: {} } },
    },
  })
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'safe-data.json'))
    return transfer
  }, exported)
  await way.dispatchEvent('drop', { dataTransfer })
  await expect(way).toContainText('Imported 2 Safes and 2 names.')
  await expect(way).toContainText(stranger)
  await expectFocusKept(page)
  await auditBothWidths(page, 'imported')

  await way.getByLabel('Choose export').setInputFiles(jsonFile(await browser.command('exportBackup')))
  await expect(way.getByRole('alert')).toContainText('This is a Shards backup.')
  await way.getByLabel('Choose export').setInputFiles(jsonFile(exported))
  await way.getByRole('link', { name: 'Continue to Home' }).click()
  await expect(page.getByRole('main').getByRole('link', { name: /Payroll/ })).toBeVisible()
})

test('restores a backup on the welcome page, after refusing a file that is none', async ({
  sandbox,
  setUp,
  using,
}) => {
  const [old, browser] = await Promise.all([setUp(), using(launch())])
  await configure(browser, sandbox)
  const page = await browser.open('app-host.html')
  await page.getByLabel('Choose backup').setInputFiles(jsonFile('{}'))
  await expect(page.getByRole('alert')).toContainText('This is not a Shards backup.')
  await page.getByLabel('Choose backup').setInputFiles(jsonFile(await old.browser.command('exportBackup')))
  await expect(page.getByRole('dialog')).toContainText('It adds 1 Safe')
  await press(page.getByRole('dialog'), 'Restore')
  await expect(page.getByText(/^Restored \d+ records/)).toBeVisible()
  await audit(page, 'restored')
  await page.keyboard.press('Tab')
  await expect(page.getByRole('link', { name: 'Continue to Home' })).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('main').getByRole('link', { name: /Treasury/ })).toBeVisible()
})

test("the next steps tick themselves, tell a stranger's account from an owner's, and then stay away", async ({
  sandbox,
  setUp,
  openDapp,
  using,
}) => {
  const { browser } = await setUp({ connect: false })
  const page = await browser.open('app-host.html')
  const steps = page.getByRole('region', { name: 'Next steps' })
  await expect(steps).toContainText('1 of 3 done')
  await auditBothWidths(page, 'next-steps')
  await press(steps, 'Choose a wallet')
  await expect(page.getByRole('dialog')).toBeVisible()
  await page.keyboard.press('Escape')
  await expectFocusKept(page)

  const outsider = await using(startKeyHolder({ [sandbox.chain.id]: sandbox.chain.url }, [stranger]))
  await browser.command('connectWallet', { wallet: 'rpc', url: outsider.url })
  await expect(steps).toContainText('owns none of your Safes')
  await auditBothWidths(page, 'next-steps-stranger')
  await browser.command('connectWallet', { wallet: 'rpc', url: sandbox.signer.url })
  await expect(steps).toContainText('2 of 3 done')
  await audit(page, 'next-steps-owner')
  await openDapp(browser)
  await expect(steps).toBeHidden()
  await expectFocusKept(page)

  await browser.command('disconnectSite', { origin: sandbox.dapp.url })
  await page.reload()
  await expect(page.getByRole('heading', { name: 'Home' })).toBeVisible()
  await expect(steps).toBeHidden()
})

test('the next steps can be dismissed for good, and never show to someone with a site and a wallet', async ({
  sandbox,
  setUp,
}) => {
  const newcomer = await (await setUp()).browser.open('app-host.html')
  await press(newcomer, 'Dismiss next steps')
  await expectFocusKept(newcomer)
  await newcomer.reload()

  const { browser, safeId } = await setUp({ held: [stranger] })
  await browser.command('connectSite', { origin: sandbox.dapp.url, safe: safeId })
  // The tab that opens at an install has seen the list. A profile from an earlier version has not.
  await browser.control.evaluate(() => localStorage.clear())
  for (const page of [newcomer, await browser.open('app-host.html')]) {
    await expect(page.getByRole('heading', { name: 'Home' })).toBeVisible()
    await expect(page.getByRole('region', { name: 'Next steps' })).toBeHidden()
  }
})

test('looks on all ten chains at once, and names those that it cannot reach', async ({ sandbox, using }) => {
  const [browser, blank] = await Promise.all([using(launch()), using(startAnvil(1))])
  await configure(browser, sandbox)
  const nodes = await using(startNodeProxy(blank.url))
  const asked = new Set<string>()
  let everyoneAsked = () => {}
  const gate = new Promise<void>((resolve) => {
    everyoneAsked = resolve
  })
  nodes.intercept = async (call, path) => {
    const id = Number(path.slice(1))
    if (call.method === 'eth_chainId') return { result: numberToHex(id) }
    // No node answers until every one has been asked, which a search in turn would never get past.
    if (asked.add(path).size === 10) everyoneAsked()
    await gate
    if (id === 100) return 'drop'
    return { result: numberToHex(id, { size: 32 }) + (await post(blank.url, call)).result.slice(66) }
  }
  // A browser opens six connections to one host, so half of the nodes go by another name.
  for (const [index, chain] of builtInChains.entries())
    await browser.command('saveChain', {
      ...chain,
      backend: 'none',
      rpcUrls: [`${nodes.url.replace('127.0.0.1', index % 2 ? 'localhost' : '127.0.0.1')}/${chain.id}`],
    })

  const page = await browser.open('app-host.html#/add')
  await page.getByLabel('Safe address or link').fill(sandbox.safes['1.4.1'])
  await press(page, 'Find Safe')
  await expect(page.getByRole('region', { name: 'Sandbox' })).toContainText('Safe 1.4.1 · 2 of 3 owners')
  await expect(
    page.getByText('Could not load Safe information on Gnosis. The node for Gnosis cannot be reached.'),
  ).toBeVisible()
})

test('the options add a chain only when its node reports that id', async ({ setUp, using }) => {
  const [{ browser }, node] = await Promise.all([setUp(), using(startAnvil(777))])
  const page = await browser.open('options.html#/networks')
  await audit(page, 'options-networks')
  await press(page, 'Add network')
  await press(page, 'Enter one by hand')
  await page.getByLabel('Currency symbol').fill('ETH')
  await page.getByLabel('Name').fill('Sevens')
  await page.getByLabel('Chain id').fill('778')
  await page.getByLabel('Nodes').fill(node.url.replace('http', 'ws'))
  await press(page, 'Check and add')
  await expect(page.getByRole('alert')).toContainText('serves chain 777, not 778')
  await audit(page, 'options-chain')
  await page.getByLabel('Chain id').fill('777')
  await press(page, 'Check and add')
  await expect(page.getByRole('dialog')).toContainText('No released Safe contract is here')
  await press(page, 'Done')
  await expect(page.getByRole('listitem').filter({ hasText: 'Sevens' })).toContainText('777')
})
