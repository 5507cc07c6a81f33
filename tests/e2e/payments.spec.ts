import { readFileSync } from 'node:fs'
import { encodeFunctionData, erc20Abi, maxUint256, parseAbi } from 'viem'
import { call as callOf } from '../../lib/safe/transactions'
import { accounts, alice, bob, owners } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal } from '../../sandbox/keyHolder'
import { approvalOf, audit, call, connectedPage, expect, press, test } from './fixtures'

test('a wallet that errs after sending is not asked again, and the site gets the hash', async ({
  setUp,
  sandbox,
}) => {
  const world = await setUp({ threshold: 1 })
  const dapp = await connectedPage(world, sandbox.dapp.url)
  let hash: string
  world.holder.around = async ({ method }, proceed) => {
    if (method !== 'eth_sendTransaction') return proceed()
    await sandbox.chain.client.setAutomine(false)
    hash = await proceed()
    throw refusal(-32603, 'Internal JSON-RPC error.')
  }
  const answer = call(dapp, 'eth_sendTransaction', [{ to: accounts[5], value: '0x1' }])
  const review = await approvalOf(world.browser)
  try {
    await press(review, 'Execute')
    await press(review, 'My wallet has no such transaction')
    await expect(review.getByText('The node has a transaction from that account')).toBeVisible()
    await audit(review, 'unsure-payment')
  } finally {
    await sandbox.chain.client.mine({ blocks: 1 })
    await sandbox.chain.client.setAutomine(true)
  }
  expect(await answer).toBe(hash)
  expect(world.holder.count('eth_sendTransaction')).toBe(1)
})

test('a payment names its rejection, shows as withdrawn once deleted, and a restore is shown first', async ({
  setUp,
  sandbox,
}) => {
  const { browser, safe, safeId, route, holder } = await setUp({
    chain: { backend: 'gateway' },
    held: [alice],
  })
  const page = await browser.open(route('queue'))
  const id = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [callOf(bob, '0x', 10n ** 18n)],
  })
  await page.goto(`${browser.base}/app-host.html#/requests/${id}`)
  await press(page, 'Sign')
  await expect(page).toHaveURL(/proposals/)
  const payment = page.url()
  await press(page, 'Reject on chain')
  await press(page, 'Sign')
  await expect(page).toHaveURL(/proposals/)
  holder.emit('accountsChanged', [bob])
  await page.goto(payment)
  await expect(page.locator('footer')).toContainText(/Only one can run at this nonce.*reject.*1 of 2 signed/i)
  await audit(page, 'rival')

  await expect
    .poll(async () => (await browser.rows('proposals')).map(({ sharing }) => sharing.step))
    .toEqual(['listed', 'listed'])
  for (const [hash, stored] of sandbox.ledger.transactions)
    if (stored.safe === safe) sandbox.ledger.transactions.delete(hash)
  await expect(page.getByText('Withdrawn.')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Execute' })).toHaveCount(0)
  await page.goto(`${browser.base}/${route('queue')}`)
  await expect(page.getByText('A new transaction gets nonce 0.')).toBeVisible()
  await audit(page, 'withdrawn')

  const options = await browser.open('options.html#/backup')
  const [saved] = await Promise.all([options.waitForEvent('download'), press(options, 'Export backup')])
  await browser.command('saveSettings', { signerPage: 'https://signer.test/' })
  const buffer = readFileSync(await saved.path())
  await options
    .getByLabel('Restore a backup')
    .setInputFiles({ name: 'backup.json', mimeType: 'application/json', buffer })
  await expect(options.getByRole('dialog')).toContainText('Signer page: from signer.test to')
  await audit(options, 'restore')
  expect((await browser.rows('settings'))[0].signerPage).toBe('https://signer.test/')
  await options.getByRole('button', { name: 'Restore', exact: true }).click()
  await expect(options.getByText(/^Restored/)).toBeVisible()
})

test('a message that a site repeats shows its signatures, and is given only on request', async ({
  setUp,
  sandbox,
}) => {
  const world = await setUp({ threshold: 1 })
  const dapp = await connectedPage(world, sandbox.dapp.url)
  const ask = () => call(dapp, 'personal_sign', ['0x6869', world.safe])
  const first = ask()
  const window = await approvalOf(world.browser)
  await Promise.all([window.waitForEvent('close'), press(window, 'Sign')])
  const again = ask()
  const review = await approvalOf(world.browser)
  await expect(
    review.getByText('1 of 1 signed').or(review.getByText('Confirmed', { exact: true })),
  ).toBeVisible()
  await audit(review, 'repeated-message')
  await press(review, 'Use these signatures')
  expect(await again).toBe(await first)
})

test('what is queued before a payment is said in its review: a higher threshold, and an upgrade', async ({
  setUp,
}) => {
  const { browser, safe, safeId, route } = await setUp({ version: '1.1.1', threshold: 1 })
  const page = await browser.open(route('queue'))
  async function review(to, data) {
    const id = await browser.command('requestTransaction', { safe: safeId, calls: [callOf(to, data)] })
    await page.goto(`${browser.base}/app-host.html#/requests/${id}`)
  }
  async function sign(label) {
    await page.getByRole('button', { name: label, exact: true }).click()
    await expect(page).toHaveURL(/proposals/)
  }
  await review(safe, `0x694e80c3${'2'.padStart(64, '0')}`)
  await sign('Sign only')
  await review(bob, '0x')
  await sign('Sign')
  await expect(page.getByText('so this needs 2 signatures')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Sign', exact: true })).toBeVisible()
  await page.goto(`${browser.base}/${route('queue')}`)
  await expect(page.getByText('Nonce 1')).toBeVisible()
  await expect(page.getByRole('button', { name: /Execute all/ })).toHaveCount(0)

  await page.goto(`${browser.base}/${route('settings')}`)
  await expect(page.getByText('A queued transaction changes these')).toBeVisible()
  await page
    .getByRole('button', { name: /^Upgrade to/ })
    .first()
    .click()
  await sign('Sign')
  await review(alice, '0x')
  await expect(page.getByText('Nonce 2 upgrades this Safe')).toBeVisible()
  await audit(page, 'behind-an-upgrade')
})

test('a second Safe with the same owners is not called created', async ({ setUp }) => {
  const { browser } = await setUp()
  for (const isFirst of [true, false]) {
    const page = await browser.open('app-host.html#/create')
    await page.getByLabel('Sandbox').check()
    await press(page, 'Show its address')
    if (isFirst) await press(page, 'Deploy on Sandbox')
    await expect(page.getByText(isFirst ? 'Created.' : 'This Safe exists already')).toBeVisible()
    if (!isFirst) break
    const created = (await browser.rows('safes')).find(({ name }) => name !== 'Treasury')
    await browser.command('removeSafe', { id: created.id })
    await page.close()
  }
})

test('a double click rejects one request, and a limit goes into the basket with its approval', async ({
  setUp,
  sandbox,
}) => {
  const world = await setUp()
  const { usdc } = sandbox.chain
  const dapp = await connectedPage(world, sandbox.dapp.url)
  const approve = (amount) =>
    encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [bob, amount] })
  const first = call(dapp, 'eth_sendTransaction', [{ to: bob, value: '0x1' }])
  const review = await approvalOf(world.browser)
  call(dapp, 'eth_sendTransaction', [{ to: usdc, data: approve(maxUint256) }]).catch(() => {})
  await expect(review.getByText('1 more waiting')).toBeVisible()
  await review.getByRole('button', { name: 'Reject', exact: true }).dblclick({ delay: 60 })
  expect((await first).code).toBe(4001)
  await review.getByLabel(/^Limit/).fill('25')
  await review.getByRole('button', { name: 'Add to basket' }).click()
  const inBasket = async () =>
    (await world.browser.rows('requests')).find(({ state }) => state.step === 'basket')
  await expect.poll(async () => (await inBasket())?.ask.calls[0].data).toBe(approve(25_000_000n))
})

test('a form of owners starts again when co-owners change them, and a key that must sign is named', async ({
  setUp,
  sandbox,
}) => {
  const { browser, safe, safeId, route } = await setUp({ threshold: 3 })
  const page = await browser.open(route('settings'))
  await press(page, 'Add an owner')
  const [first, second] = (await sandbox.chain.readSafe(safe, 'getOwners')) as `0x${string}`[]
  const abi = parseAbi(['function swapOwner(address, address, address)'])
  await executeOutside(
    sandbox.chain,
    safe,
    { to: safe, data: encodeFunctionData({ abi, args: [first, second, accounts[6]] }) },
    owners,
  )
  await browser.command('syncSafe', { id: safeId })
  await expect(page.getByText('so the form starts again')).toBeVisible()
  await expect(page.getByLabel('Owner 2', { exact: true })).toHaveValue(accounts[6])

  await page.getByRole('link', { name: 'Replace a key' }).click()
  await page.getByLabel('Old owner', { exact: true }).selectOption(first)
  await expect(page.getByText('The old key itself has to sign in Treasury')).toBeVisible()
})
