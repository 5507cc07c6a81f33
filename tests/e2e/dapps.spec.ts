import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { encodeFunctionData, maxUint256, numberToHex, parseEther } from 'viem'
import { accounts, startChain } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { html, startSite } from '../../sandbox/site'
import { startNodeProxy } from '../support/nodeProxy'
import { testPages } from '../support/testPages'
import { approvalOf, audit, call, connectedPage, expect, press, signAndExecute, test } from './fixtures'
import { granting } from './owner'

const recipient = accounts[4]

test('released clients connect, read, send, sign, switch and disconnect, as the docs say', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const [world, second] = await Promise.all([setUp({ salt: 9001n }), using(startChain(31338))])
  const { browser, safe } = world
  await Promise.all([
    second.createSafe({ salt: 9001n }),
    browser.command('saveChain', chainSettings(second.id, second.url)),
  ])
  const site = await using(
    startSite({
      pages: testPages,
      config: { recipient, nodes: { [chain.id]: chain.url, [second.id]: second.url } },
    }),
  )
  const rows = []
  for (const name of [
    'viem',
    'wagmi',
    'wagmi, own HTTP transport',
    'RainbowKit',
    'ethers 5',
    'ethers 6',
    'web3.js',
  ]) {
    await browser.command('editSite', { origin: site.url, chainId: chain.id })
    const page = await browser.open(`${site.url}/${name === 'RainbowKit' ? 'rainbow' : 'clients'}`)
    await page.evaluate((key) => void Object.assign(window, { client: (window as any).clients[key]() }), name)
    const step = (action: string, ...args: string[]) =>
      granting(
        world,
        page.evaluate(
          async ([key, ...rest]) => String(await (window as any).client[key](...rest)),
          [action, ...args],
        ),
      )
    const connecting = step('connect')
    if (name === 'RainbowKit')
      await press(page, 'Connect Wallet').then(() =>
        page.getByRole('button', { name: /Shards/ }).dispatchEvent('click'),
      )
    const results = [
      (await connecting).toLowerCase() === safe.toLowerCase(),
      (await step('read', safe)) === String(await chain.client.getBalance({ address: safe })),
      (await step('send', safe)) === 'true',
      (await step('sign', safe, `Hello from ${name}`)) === 'true',
      Number(await step('switchChain')) === second.id,
      (await step('disconnect')) === '',
    ]
    rows.push(`| ${name} | ${results.map((passed) => (passed ? 'yes' : 'no')).join(' | ')} |`)
    await page.close()
  }
  mkdirSync('.output', { recursive: true })
  writeFileSync('.output/compatibility.md', `${rows.join('\n')}\n`)
  expect(rows.filter((row) => row.includes('| no'))).toEqual([])
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('100') - 7n)
  expect(readFileSync('docs/dapps.md', 'utf8')).toContain(rows.join('\n'))
})

test('legacy calls, events and subscriptions work, also after the back-forward cache; an update ends in disconnect', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser, safe, safeId } = world
  const site = await using(
    startSite({ routes: ({ url }) => (url.pathname === '/next' ? html('<h1>Next</h1>') : undefined) }),
  )
  const page = await connectedPage(world, site.url)
  await page.evaluate(
    `window.seen = []; for (const name of ['connect', 'accountsChanged', 'disconnect', 'message']) ethereum.on(name, (value) => seen.push([name, value.code ?? value.type ?? value]))`,
  )
  const seen = () => page.evaluate('seen')
  expect(
    await page.evaluate(
      `Promise.all([ethereum.enable(), ethereum.send('net_version').then(({ result }) => result), new Promise((done) => ethereum.sendAsync({ id: 7, method: 'eth_accounts' }, (_, reply) => done(reply)))])`,
    ),
  ).toEqual([[safe], '31337', { id: 7, jsonrpc: '2.0', result: [safe] }])
  const subscription = await call(page, 'eth_subscribe', ['newHeads'])
  await chain.client.mine({ blocks: 1 })
  await expect.poll(seen).toEqual([
    ['connect', { chainId: '0x7a69' }],
    ['message', 'eth_subscription'],
  ])
  expect(await call(page, 'eth_unsubscribe', [subscription])).toBe(true)

  // Playwright loses track of a page that comes back from the cache, so the page reports through a channel.
  const witness = await browser.open(`${site.url}/blank`)
  await witness.evaluate(
    `window.heard = []; addEventListener('storage', ({ newValue }) => heard.push(newValue))`,
  )
  await page.evaluate(
    `addEventListener('pageshow', async ({ persisted }) => { localStorage.report = [persisted, await ethereum.request({ method: 'eth_accounts' })] }); location.href = '/next'`,
  )
  await expect(page.getByRole('heading')).toHaveText('Next')
  await page.evaluate('history.back()')
  await expect.poll(() => witness.evaluate('heard')).toEqual([`true,${safe}`])

  await browser.command('connectSite', { origin: site.url, safe: safeId })
  await witness.evaluate(`ethereum.on('disconnect', ({ code }) => heard.push(code))`)
  const waiting = call(witness, 'eth_sendTransaction', [{ to: recipient }])
  await browser.approval()
  await browser.control.evaluate('chrome.runtime.reload()').catch(() => {})
  expect([(await waiting).code, await witness.evaluate('heard.at(-1)')]).toEqual([4900, 4900])
})

test('a review with no node says what it could not check, and checks it when the node is back', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const node = await using(startNodeProxy(chain.url))
  const { browser, safeId } = await setUp({ chain: { rpcUrls: [node.url] } })
  const abroad = await using(startChain(31338))
  const to = await abroad.createSafe({ salt: 424242n })
  await browser.command('saveChain', chainSettings(abroad.id, abroad.url))
  node.intercept = () => 'drop'
  const id = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [{ to, value: 1n, data: '0x', operation: 0 }],
  })
  const page = await browser.open(`app-host.html#/requests/${id}`)
  const [risks, effects] = [
    page.getByRole('list', { name: 'Risks' }),
    page.getByRole('region', { name: 'What will happen' }),
  ]
  await expect(risks).toContainText('The recipient was not fully checked')
  await expect(effects).toContainText('Not simulated')
  node.intercept = undefined
  await expect(risks).toContainText('is a Safe on Sandbox 31338, but nothing here')
  await expect(effects).toContainText('− 0.000000000000000001 ETH')
})

test('the review: a grave risk needs a tick, an approval can be limited, and requests queue in one window', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser, safe, safeId } = world
  const page = await connectedPage(world, (await using(startSite())).url)
  const tokenCall = (functionName, ...args) =>
    encodeFunctionData({ abi: chain.contracts.Token.abi, functionName, args })
  const approving = call(page, 'eth_sendTransaction', [
    { to: chain.usdc, data: tokenCall('approve', chain.exchange, maxUint256), gas: numberToHex(90_000) },
  ])
  const review = await approvalOf(browser)
  await expect(review.getByRole('list', { name: 'Risks' })).toContainText('Unlimited approval of USDC')
  await audit(review, 'review-approval')
  await review.getByLabel(/^Limit/).fill('12.5')
  await expect(review.getByRole('heading', { level: 1 })).toContainText('spend 12.5 USDC')
  await signAndExecute(review)
  expect(await approving).toMatch(/^0x/)
  expect(
    await chain.client.readContract({
      address: chain.usdc,
      abi: chain.contracts.Token.abi,
      functionName: 'allowance',
      args: [safe, chain.exchange],
    }),
  ).toBe(12_500_000n)
  expect((await browser.rows('proposals'))[0].payload.transaction.safeTxGas).toBe(0n)

  const flood = [1, 2, 3].map((value) => call(page, 'eth_sendTransaction', [{ to: recipient, value }]))
  await expect(review.getByText('2 more waiting')).toBeVisible()
  await press(review, 'Add to basket')
  await expect(review.getByText('1 more waiting')).toBeVisible()
  await press(review, 'Reject all').catch(() => {})
  expect(await Promise.all(flood.slice(1))).toMatchObject([{ code: 4001 }, { code: 4001 }])
  const host = await browser.open(world.route('basket'))
  await audit(host, 'basket')
  await press(host, 'Review 1 request as one')
  await press(host, 'Sign')
  await press(host, 'Reply now')
  expect(await flood[0]).toBe(
    (await browser.rows('proposals')).find(({ status }) => status.step === 'open').hash,
  )

  const id = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [
      { to: chain.impostor, value: 0n, data: tokenCall('transfer', chain.guestbook, 0n), operation: 1 },
    ],
  })
  await host.goto(`${browser.base}/app-host.html#/requests/${id}`)
  const sign = host.getByRole('button', { name: 'Sign', exact: true })
  const place = await sign.boundingBox()
  await expect(host.getByRole('list', { name: 'Risks' })).toContainText(
    "Secretly changes the Safe's singleton",
  )
  await audit(host, 'review-grave')
  await expect(sign).toBeDisabled()
  expect(await sign.boundingBox(), 'the simulation did not move the button').toEqual(place)
  await host.getByLabel(/I have read the warnings/).check()
  await expect(sign).toBeEnabled()
})
