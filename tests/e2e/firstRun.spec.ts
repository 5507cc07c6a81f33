import { numberToHex } from 'viem'
import { builtInChains } from '../../lib/core/chains'
import { startAnvil } from '../../sandbox/anvil'
import { artifact } from '../../sandbox/artifacts'
import { configure, launch } from '../../sandbox/browser'
import { alice } from '../../sandbox/chain'
import { post } from '../../sandbox/http'
import { startNodeProxy } from '../support/nodeProxy'
import { audit, expect, press, test } from './fixtures'

test('adds Safes by address and by link, with a message for each way that fails', async ({
  sandbox,
  using,
}) => {
  const { chain, safes } = sandbox
  const browser = await using(launch())
  await configure(browser, sandbox)
  const page = await browser.open('app-host.html')
  await audit(page, 'welcome')
  async function find(text: string) {
    await page.getByLabel('Safe address or link').fill(text)
    await page.keyboard.press('Enter')
  }

  const unknown = await chain.createSafe({ singleton: await chain.deploy(artifact('1.4.1', 'Safe')) })
  const refusals = {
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
  await page.getByLabel('Name').fill('Sevens')
  await page.getByLabel('Chain id').fill('778')
  await page.getByLabel('Nodes').fill(node.url.replace('http', 'ws'))
  await press(page, 'Save network')
  await expect(page.getByRole('alert')).toContainText('serves chain 777, not 778')
  await audit(page, 'options-chain')
  await page.getByLabel('Chain id').fill('777')
  await press(page, 'Save network')
  await expect(page.getByRole('listitem').filter({ hasText: 'Sevens' })).toContainText('777')
})
