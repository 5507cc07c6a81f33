import { erc20Abi } from 'viem'
import { startSite } from '../../sandbox/site'
import { noSimulation, startNodeProxy } from '../support/nodeProxy'
import { deployVault } from '../support/protocols'
import { testPages } from '../support/testPages'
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

async function openVault({ sandbox: { chain }, setUp, using }, { intercept = undefined, query = '' } = {}) {
  const node = Object.assign(await using(startNodeProxy(chain.url)), { intercept })
  const world = await setUp({ chain: { rpcUrls: [node.url] } })
  const vault = await deployVault(chain)
  const config = { token: chain.usdc, vault, nodes: { [chain.id]: chain.url } }
  const site = await using(startSite({ pages: testPages, home: 'vault', config }))
  await world.browser.command('connectSite', { origin: site.url, safe: world.safeId })
  const dapp = await world.browser.open(`${site.url}/${query}`)
  const balanceAt = (address) =>
    chain.client.readContract({ address, abi: erc20Abi, functionName: 'balanceOf', args: [world.safe] })
  const onChain = async () => `Holds ${await balanceAt(chain.usdc)} and ${await balanceAt(vault)} shares`
  await expect(dapp.getByText(await onChain())).toBeVisible()
  return { ...world, site, dapp, onChain, banner: dapp.getByRole('status', { name: 'Shards' }) }
}

for (const [name, intercept, events] of [
  ['with', undefined, 'Transfer,Transfer,Deposit'],
  ['without', noSimulation, ''],
] as const)
  test(`approve and deposit are recorded, and signed as one batch, ${name} eth_simulateV1`, async ({
    sandbox,
    setUp,
    using,
  }) => {
    const { browser, safe, holder, site, dapp, onChain, banner } = await openVault(
      { sandbox, setUp, using },
      { intercept },
    )
    const before = await onChain()
    await press(dapp, 'Approve')
    await pressLast(await approvalOf(browser), 'Record a flow')
    await expect(banner).toContainText('this site sees a rehearsal')
    await expect(dapp.getByRole('button', { name: 'Deposit' })).toBeVisible()
    await browser.killWorker()
    await press(dapp, 'Deposit')
    await expect(dapp.getByText(/ and 500000000 shares/)).toBeVisible()
    await expect(dapp.getByText(/^Receipt/)).toHaveText(`Receipt: success ${events}`)
    await dapp.reload()
    await expect(banner).toContainText('2 steps recorded, and nothing is paid.')
    const rehearsed = await dapp.getByText(/^Holds \d+ and 500000000 shares/).innerText()
    expect([await onChain(), await browser.rows('proposals')]).toEqual([before, []])
    if (process.env.SHOTS) await dapp.screenshot({ path: `${process.env.SHOTS}/recorded-site.png` })

    const popup = await openPopupOver(browser, dapp)
    await expect(popup.getByText('sees a rehearsal')).toBeVisible()
    await audit(popup, 'recording-popup')
    const opened = browser.context.waitForEvent('page')
    await press(popup, 'Stop and review')
    const review = await opened
    await expect(banner).toContainText('The rehearsal is over.')
    await expect(review.getByText(site.url).first()).toBeVisible()
    await press(review, 'Sign')
    await press(review, 'Execute')
    await expect(review.getByText('Executed', { exact: true })).toBeVisible()
    expect([await onChain(), await sandbox.chain.readSafe(safe, 'nonce')]).toEqual([rehearsed, 1n])
    expect([holder.count('eth_signTypedData_v4'), holder.count('eth_sendTransaction')]).toEqual([1, 1])
    expect(await browser.rows('recordings')).toEqual([])
  })

test('a site with a node of its own, and a signature, are explained, and a discarded review loses no step', async ({
  sandbox,
  setUp,
  using,
}) => {
  const { browser, safe, dapp, banner, route } = await openVault({ sandbox, setUp, using }, { query: '?own' })
  await press(await openPopupOver(browser, dapp), 'Record a flow, to sign it as one batch')
  await expect(banner).toContainText('Nothing is recorded yet.')
  await press(dapp, 'Approve')
  await expect(banner).toContainText('it reads from a node of its own')
  expect(await call(dapp, 'personal_sign', ['0x6869', safe])).toMatchObject({ code: 4200 })
  await expect(banner).toContainText('A signature cannot join a batch')

  const page = await browser.open(route('queue'))
  await expect(page.getByText('A signature cannot join a batch')).toBeVisible()
  await audit(page, 'recording-host')
  await press(page, 'Stop and review')
  await expect(page.getByRole('heading', { level: 1 })).toContainText('500 USDC')
  await press(page, 'Discard')
  await page.goto(page.url().replace(/#.*/, '#/'))
  await expect(page.getByText('is not proposed yet')).toBeVisible()
  await audit(page, 'recording-stopped')
  await press(page, 'Resume')
  await expect(banner).toContainText('1 step recorded')
})

test('the banner returns to a page that redraws its whole document, and tells when the Safe is removed', async ({
  sandbox,
  setUp,
}) => {
  const world = await setUp()
  const { browser, safe, safeId } = world
  const page = await connectedPage(world, sandbox.dapp.url)
  const banner = page.getByRole('status', { name: 'Shards' })
  await browser.command('startRecording', { origin: sandbox.dapp.url, safe: safeId })
  await call(page, 'eth_sendTransaction', [{ to: sandbox.chain.usdc, data: '0x18160ddd' }])
  await call(page, 'eth_getBalance', [safe])
  await page.reload()
  await call(page, 'eth_accounts')
  await expect(banner).toContainText('1 step recorded')
  await page.evaluate(() => document.documentElement.replaceChildren(document.createElement('body')))
  await expect(banner).toContainText('1 step recorded')
  await browser.command('removeSafe', { id: safeId })
  await expect(banner).toContainText('The rehearsal is over.')
})

test('a hosted app is not left looking paid when its recording is stopped in another tab', async ({
  sandbox: { app, chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const url = `${app.url}/`
  await browser.command('saveApp', { id: url, name: 'App', isAccepted: true })
  const host = await browser.open(route(`apps/${encodeURIComponent(url)}`))
  const shown = host.frameLocator('iframe').getByText(safe)
  await expect(shown).toBeVisible()
  await press(host, 'Record a flow')
  await expect(host.getByText('sees a rehearsal')).toBeVisible()
  const txs = [{ to: chain.usdc, value: '0', data: '0x18160ddd' }]
  await host.frames()[1].evaluate(`window.stale = sdk.txs.send(${JSON.stringify({ txs })})`)
  await expect(host.getByText('1 step recorded')).toBeVisible()

  const other = await browser.open(route('queue'))
  await press(other, 'Stop and review')
  await press(other, 'Sign')
  await expect(other.getByText('1 of 2 signed')).toBeVisible()
  await host.bringToFront()
  await expect(host.getByText('The rehearsal is over.')).toBeVisible()
  await audit(host, 'recording-over')
  await press(host, 'Reload the app')
  await expect(host.getByText('The rehearsal is over.')).toBeHidden()
  await expect(shown).toBeVisible()
  expect(await host.frames()[1].evaluate('window.stale')).toBeUndefined()
})
