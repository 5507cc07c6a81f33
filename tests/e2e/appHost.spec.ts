import type { Page } from '@playwright/test'
import { encodeFunctionData, erc20Abi } from 'viem'
import { accounts } from '../../sandbox/chain'
import { html, startSite } from '../../sandbox/site'
import { startCachingApp } from '../support/cachingApp'
import { audit, call, expect, press, test, type World } from './fixtures'
import { auditBothWidths } from './looks'

const recipient = accounts[4]

async function run({ browser, route }: World, url: string): Promise<Page> {
  await browser.command('saveApp', { id: url, name: 'App', isAccepted: true })
  return browser.open(route(`apps/${encodeURIComponent(url)}`))
}

test('the inspector explains sends, reads and dropped messages, from the SDK and the provider', async ({
  sandbox: { chain, app: site },
  setUp,
}) => {
  const world = await setUp()
  const host = await run(world, `${site.url}/`)
  await expect(host.frameLocator('iframe').getByText(world.safe)).toBeVisible()
  const app = host.frames()[1]
  await press(host, 'Inspector')
  const inspector = host.getByRole('region', { name: 'Inspector' })
  const rowsOf = (name: string) => inspector.getByRole('list', { name }).locator('> li')
  const transfer = (amount: bigint) => ({
    to: chain.usdc,
    data: encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [recipient, amount] }),
  })
  const tooMuch = transfer(20_000_000_000n)

  // A signed send waits in the queue. Simulated on top of itself, it would fail for want of a balance.
  call(app, 'eth_sendTransaction', [transfer(6_000_000_000n)]).catch(() => 'The frame closes first.')
  const review = await world.browser.approval()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await host.bringToFront()
  await press(host, 'Inspector')
  await press(host, 'Inspector')
  const signed = rowsOf('Requests').filter({ hasText: 'eth_sendTransaction' })
  await expect(signed).toContainText(/provider.*waiting.*Send 6,000 USDC.*succeeds/)

  const refused = app.evaluate(`sdk.txs.send({ txs: [${JSON.stringify(tooMuch)}] }).catch(() => {})`)
  const send = rowsOf('Requests').filter({ hasText: 'sendTransactions' })
  await expect(send).toContainText(/Send 20,000 USDC.*fails: .*balance/)
  const calls = [
    transfer(1_000_000n),
    {
      ...transfer(0n),
      data: encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [recipient, 2_000_000n] }),
    },
  ]
  const bundle = call(app, 'wallet_sendCalls', [{ version: '2.0.0', chainId: '0x7a69', calls }])
  await expect(rowsOf('Requests').first().getByRole('listitem')).toContainText(['1 USDC', '2 USDC'])
  await world.browser.command('rejectOpenRequests', {})
  await Promise.all([refused, bundle])

  await app.evaluate(`(async () => {
    for (let count = 0; count < 600; count++) await sdk.safe.getInfo()
    await sdk.eth.getBalance(['${recipient}'])
    parent.postMessage({ method: '<b>hello</b>', big: 1n }, '*')
  })()`)
  await call(app, 'eth_call', [tooMuch])
  await expect(rowsOf('Reads').first()).toContainText(/eth_call.*provider.*Reverted: .*balance/)
  await expect(rowsOf('Reads').nth(1)).toContainText('eth_getBalance')
  await expect(rowsOf('Dropped')).toContainText(['It has no id.'])
  await expect(rowsOf('Dropped')).toContainText(['{"method":"<b>hello</b>","big":"1"}'])
  await expect(send).toContainText('User rejected')
  await audit(host, 'inspector-rows')

  await send.locator('summary').first().focus()
  await host.keyboard.press('Enter')
  await expect(send.getByRole('list', { name: 'Parameters' })).toContainText(`to: "${chain.usdc}"`)
  await auditBothWidths(host, 'inspector-send')

  await inspector.getByLabel('Filter messages').fill('eth_call')
  await expect(rowsOf('Requests')).toHaveCount(0)
  await rowsOf('Reads').locator('summary').click()
  await expect(rowsOf('Reads')).toContainText(`transfer(to: ${recipient}, value: 20000000000)`)
  await audit(host, 'inspector-read')

  // The same site in a tab of its own is none of this host's business.
  await inspector.getByLabel('Filter messages').fill('eth_gasPrice')
  await call(await world.browser.open(`${site.url}/blank`), 'eth_gasPrice')
  await host.bringToFront()
  await press(host, 'Pause')
  await call(app, 'eth_gasPrice')
  await expect(inspector).toContainText('No message matches')
  await press(host, 'Resume')
  await expect(rowsOf('Reads')).toHaveCount(1)
})

test('an app that asks for the Safe and does no more gets a hint, until it goes on or the user dismisses it', async ({
  setUp,
  using,
}) => {
  const world = await setUp()
  const deaf = `<h1>Connect a wallet</h1><script>
    parent.postMessage({ id: '1', method: 'getSafeInfo' }, '*')
    ethereum.request({ method: 'eth_accounts' })
  </script>`
  const site = await using(
    startSite({
      routes: ({ url }) =>
        url.pathname === '/v1.2/manifest.json'
          ? { json: { name: 'Lender' } }
          : ['/v1.2/index.html', '/v1.2'].includes(url.pathname)
            ? html(deaf)
            : { status: 404 },
    }),
  )
  await world.browser.command('addApp', { url: `${site.url}/v1.2` })
  const host = await world.browser.open(world.route('apps'))
  await press(host, 'Add an app')
  await host.getByLabel('App URL').fill(`${site.url}/v1.2/index.html`)
  await press(host, 'Add')
  await expect(host.getByRole('heading', { name: 'Run Lender?' })).toBeVisible()
  await press(host, 'Run app')
  const hint = host.getByText('pick Shards in its list of wallets')
  await expect(hint).toBeVisible()
  await audit(host, 'app-hint')
  await call(host.frames()[1], 'eth_requestAccounts')
  await expect(hint).toBeHidden()
  await host.reload()
  await press(host, 'Dismiss')
  await expect(hint).toBeHidden()
  await expect
    .poll(() => world.browser.rows('apps'))
    .toContainEqual(expect.objectContaining({ isHintDismissed: true, isAccepted: true }))
})

test('an app that forbids framing loads again after its service worker has cached it, and keeps its data', async ({
  setUp,
  using,
}) => {
  const world = await setUp()
  const site = await using(startCachingApp({ 'x-frame-options': 'DENY' }))
  const host = await run(world, `${site.url}/`)
  const visit = (count: number) =>
    expect(host.frameLocator('iframe').getByText(`Cached at visit ${count}`)).toBeVisible()
  await visit(1)
  await host.reload()
  await visit(2)
  await press(host, 'Permissions')
  await host
    .getByRole('dialog')
    .getByLabel(/camera/i)
    .click()
  await visit(3)
  await host.keyboard.press('Escape')

  await host.frames()[1].evaluate('location.reload()')
  await expect(host.getByText('This app did not load.')).toBeVisible()
  await audit(host, 'app-blocked')
  await press(host, 'Try again')
  await visit(4)
  await expect(host.getByText('This app did not load.')).toBeHidden()
})
