import type { Frame, Page } from '@playwright/test'
import { accounts } from '../../sandbox/chain'
import { html, startSite } from '../../sandbox/site'
import { testPages } from '../support/testPages'
import { audit, call, expect, press, pressLast, test, type World } from './fixtures'
import { granting } from './owner'

const recipient = accounts[4]
const config = { recipient }

async function run({ browser, route }: World, url: string): Promise<{ host: Page; app: Frame }> {
  await browser.command('saveApp', { id: url, name: 'App', isAccepted: true })
  const host = await browser.open(route(`apps/${encodeURIComponent(url)}`))
  await host.frameLocator('iframe').locator('main, h1').first().waitFor()
  return { host, app: host.frames()[1] }
}

const ask = (app: Frame, code: string): Promise<any> =>
  app.evaluate(`(${code}).catch(({ message, code }) => ({ message, code }))`)

test('an app from the catalogue uses all 13 messages, and the inspector shows them', async ({
  sandbox: { chain, app: site },
  setUp,
}) => {
  const world = await setUp({ chain: { backend: 'gateway' } })
  const { browser, safe } = world
  await browser.command('saveContacts', {
    entries: [{ chainId: chain.id, address: recipient, name: 'Payroll' }],
  })
  const host = await browser.open(world.route('apps'))
  await press(host, 'Pin Example app')
  await audit(host, 'apps')
  await host.getByRole('link', { name: 'Example app' }).click()
  await press(host, 'Run app')
  await expect(host.frameLocator('iframe').getByText(safe)).toBeVisible()
  await expect(host.getByTestId('origin')).toHaveText(site.url)
  const app = host.frames()[1]

  expect(await ask(app, 'messages.getSafeInfo()')).toMatchObject({
    safeAddress: safe,
    chainId: 31337,
    threshold: 2,
    nonce: 0,
    version: '1.4.1',
  })
  expect(await ask(app, 'messages.getChainInfo()')).toMatchObject({
    chainId: '31337',
    nativeCurrency: { symbol: 'ETH' },
  })
  expect(await ask(app, 'messages.getEnvironmentInfo()')).toEqual({ origin: browser.base })
  expect(await ask(app, 'messages.getSafeBalances()')).toMatchObject({ fiatTotal: '215000' })
  // The SDK fills in a currency by itself, so only a bare message shows the host's default.
  for (const [params, fiatTotal] of [
    ['{}', '215000'],
    ["{ currency: 'eur' }", '430000'],
  ])
    expect(await ask(app, `sdk.communicator.send('getSafeBalances', ${params})`)).toMatchObject({
      data: { fiatTotal },
    })
  expect(BigInt(await ask(app, 'messages.rpcCall()'))).toBe(
    await chain.client.getBalance({ address: recipient }),
  )

  const { safeTxHash } = await granting(world, ask(app, 'messages.sendTransactions()'))
  await expect
    .poll(() => ask(app, `sdk.txs.getBySafeTxHash('${safeTxHash}')`))
    .toMatchObject({ txStatus: 'SUCCESS', txData: { operation: 1 } })
  for (const [name, message] of [
    ['signMessage', `'Hello'`],
    ['signTypedMessage', 'typedData'],
  ]) {
    const { messageHash } = await granting(world, ask(app, `messages.${name}()`))
    expect(
      await ask(
        app,
        `sdk.safe.getOffChainSignature('${messageHash}').then((signature) => sdk.safe.isMessageSigned(${message}, signature))`,
      ),
    ).toBe(true)
  }
  await ask(app, 'sdk.eth.setSafeSettings([{ offChainSigning: false }])')
  expect(await ask(app, `sdk.safe.isMessageSigned('On chain')`)).toBe(false)
  expect(await granting(world, ask(app, `sdk.txs.signMessage('On chain')`))).toHaveProperty('safeTxHash')
  await expect.poll(() => ask(app, `sdk.safe.isMessageSigned('On chain')`)).toBe(true)

  const refused = ask(app, 'messages.requestAddressBook()')
  const approval = await browser.approval()
  await expect(approval.getByRole('heading', { level: 1 })).toHaveText('Share your address book?')
  await pressLast(approval, 'Reject')
  expect(await refused).toEqual({ message: 'Permissions rejected', code: 4001 })
  expect(await granting(world, ask(app, 'messages.requestAddressBook()'))).toEqual([
    { address: recipient, name: 'Payroll', chainId: '31337' },
  ])
  await press(await browser.open('options.html#/sites'), 'Revoke')
  await expect.poll(() => ask(app, 'messages.wallet_getPermissions()')).toEqual([])

  const raw = [
    ['sendTransactions', { txs: [] }, 'No transactions were passed'],
    ['getTxBySafeTxHash', {}, 'Invalid safeTxHash'],
    ['signTypedMessage', { typedData: {} }, 'Invalid typed data'],
    ['signMessage', { message: 1 }, 'Invalid message type'],
    ['wallet_requestPermissions', [{ all: {} }], 'Permissions request is invalid'],
    ['rpcCall', { call: 'eth_sendTransaction' }, '"eth_sendTransaction" not implemented'],
  ]
  for (const [method, params, message] of raw)
    expect(await ask(app, `sdk.communicator.send('${method}', ${JSON.stringify(params)})`)).toMatchObject({
      message,
    })
  await host.bringToFront()
  await press(host, 'Inspector')
  await expect(host.getByRole('region', { name: 'Inspector' })).toContainText('Invalid safeTxHash')
  await audit(host, 'app-inspector')
})

test("older SDKs, the React SDK, the provider under ethers, wagmi's connector and a plain dapp work", async ({
  sandbox: { chain, dapp },
  setUp,
  using,
}) => {
  const world = await setUp()
  for (const major of [7, 8]) {
    const site = await using(
      startSite({ home: 'app', config, alias: { '@safe-global/safe-apps-sdk': `safe-apps-sdk-${major}` } }),
    )
    const { app } = await run(world, `${site.url}/`)
    const { safeTxHash } = await granting(world, ask(app, 'messages.sendTransactions()'))
    await expect
      .poll(() => ask(app, `sdk.txs.getBySafeTxHash('${safeTxHash}')`))
      .toMatchObject({ txStatus: 'SUCCESS' })
    expect(
      await granting(
        world,
        ask(
          app,
          `sdk.txs.signMessage('${major}').then(({ signature }) => sdk.safe.isMessageSigned('${major}', signature))`,
        ),
      ),
    ).toBe(true)
  }

  const { app } = await run(
    world,
    `${(await using(startSite({ pages: testPages, home: 'appClients', config: { chainId: chain.id, node: chain.url } }))).url}/`,
  )
  await expect(app.getByText(`React SDK: ${world.safe}`)).toBeVisible()
  expect(
    await granting(
      world,
      ask(
        app,
        `ethers.getSigner().then((signer) => signer.sendTransaction({ to: '${recipient}', value: 1 })).then((sent) => sent.wait()).then(({ status }) => status)`,
      ),
    ),
  ).toBe(1)

  const plain = await run(world, `${dapp.url}/`)
  await expect(plain.app.getByText(`Account: ${world.safe}`)).toBeVisible()
  expect(
    await call(await world.browser.open(dapp.url), 'eth_accounts'),
    'the same dapp in a tab is not connected',
  ).toEqual([])
})

test('framing is allowed in the host alone, and strangers and floods get nothing', async ({
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser } = world
  const other = await using(startSite({ home: 'app', config }))
  const headers = {
    'x-frame-options': 'DENY',
    'content-security-policy': "frame-ancestors 'none'; connect-src 'none'",
  }
  const strict = await using(
    startSite({
      home: 'app',
      config,
      headers,
      routes: ({ url }) => (url.pathname === '/manifest.json' ? { json: { name: 'Strict' } } : undefined),
    }),
  )
  const outsider = await using(
    startSite({ routes: () => html(`<h1>Outside</h1><iframe src="${strict.url}/"></iframe>`) }),
  )
  const url = await browser.command('addApp', { url: strict.url.replace('http://', '') })
  const { host, app } = await run(world, url)
  await expect(app.getByText(world.safe)).toBeVisible()
  expect(await ask(app, `fetch('/style.css')`), 'the rest of its policy stays').toMatchObject({
    message: 'Failed to fetch',
  })
  expect(
    await app.evaluate(
      `[document.featurePolicy.allowsFeature('camera'), (() => { try { top.location = '${other.url}' } catch { return 'blocked' } })()]`,
    ),
  ).toEqual([false, 'blocked'])
  expect((await browser.open(outsider.url)).frames()[1].url()).not.toContain(strict.url)

  const replies = (frame: Frame, script: string) =>
    frame.evaluate(
      `new Promise((done) => { const got = []; addEventListener('message', ({ data }) => data?.version && got.push(data)); ${script}; setTimeout(() => done(got), 700) })`,
    ) as Promise<any[]>
  const hello = `top.postMessage({ id: '1', method: 'getSafeInfo' }, '*')`
  expect(await replies(app, hello)).toMatchObject([{ id: '1', success: true, version: '9.1.0' }])
  expect(
    await replies(
      app,
      `for (const data of [null, 'text', [], { id: {} }, { id: '1' }]) parent.postMessage(data, '*')`,
    ),
  ).toEqual([])
  await app.evaluate(
    `new Promise((onload) => document.body.append(Object.assign(document.createElement('iframe'), { src: '${other.url}/blank', onload })))`,
  )
  expect(await replies(app.childFrames()[0], hello)).toEqual([])
  await app.evaluate(
    `window.got = []; addEventListener('message', ({ data }) => got.push(data.success)); for (let id = 0; id < 1000; id++) parent.postMessage({ id, method: 'sendTransactions', params: { txs: [{ to: '${recipient}' }] } }, '*')`,
  )
  await expect.poll(() => app.evaluate('got.length')).toBe(980)
  await browser.command('rejectOpenRequests', {})
  await expect.poll(() => app.evaluate('[got.length, got.includes(true)]')).toEqual([1000, false])

  await app.evaluate(`location = '${other.url}/blank'`)
  await expect(host.getByTestId('origin')).toHaveText(other.url)
  expect([await replies(host.frames()[1], hello), await call(host.frames()[1], 'eth_accounts')]).toEqual([
    [],
    [],
  ])
  await press(host, 'Inspector')
  await expect(host.getByText("It is not from the app's origin")).toBeVisible()
  await host.goto(outsider.url)
  await expect
    .poll(() => browser.control.evaluate('chrome.declarativeNetRequest.getSessionRules()'))
    .toEqual([])
  await expect(
    (await run(world, `${other.url}/blank`)).host.getByText('This app has not spoken to Shards'),
  ).toBeVisible()
})

test('a site with no manifest is offered as a plain dapp, and its signature is withheld once its tab closes', async ({
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser, safe } = world
  const routes = ({ url }) =>
    url.pathname === '/manifest.json' ? { status: 404, json: {} } : html('<h1>Plain</h1>')
  const site = await using(startSite({ routes }))
  const catalogue = await browser.open(world.route('apps'))
  await press(catalogue, 'Add an app')
  await catalogue.getByLabel('App URL').fill(site.url)
  await press(catalogue, 'Add')
  await expect(catalogue.getByRole('button', { name: 'Add it as a plain dapp' })).toBeVisible()
  await audit(catalogue, 'add-app')

  const { host, app } = await run(world, `${site.url}/`)
  call(app, 'personal_sign', ['Hello', safe]).catch(() => 'The frame closes first.')
  const review = await browser.approval()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await host.close()
  await expect.poll(() => browser.rows('requests')).toMatchObject([{ state: { error: { code: 4100 } } }])
})
