import { parseEther } from 'viem'
import { currentVersions } from '../../sandbox/artifacts'
import { launch } from '../../sandbox/browser'
import { accounts, alice, bob, stranger } from '../../sandbox/chain'
import { executeOutside, hashOnChain, keyOf } from '../../sandbox/coOwner'
import {
  approvalOf,
  audit,
  call,
  expect,
  press,
  pressLast,
  receiptOf,
  signAndExecute,
  test,
} from './fixtures'

const recipient = accounts[4]

for (const version of currentVersions)
  test(`a dapp pays through a 2-of-3 Safe ${version}`, async ({
    sandbox: { chain, dapp: site },
    setUp,
    openDapp,
  }) => {
    const { browser, safe, holder } = await setUp({ version })
    const dapp = await openDapp(browser)
    await expect(dapp.getByText(`Account: ${safe}`)).toBeVisible()
    const before = await chain.client.getBalance({ address: recipient })

    await press(dapp, 'Send')
    const review = await approvalOf(browser)
    await expect(review.getByRole('heading', { level: 1 })).toContainText('Send 1 ETH to')
    for (const text of [
      site.url,
      safe,
      await hashOnChain(chain, safe, { to: recipient, value: parseEther('1') }),
    ])
      await expect(review.getByText(text).first()).toBeVisible()
    await signAndExecute(review)

    const { status, hash } = await receiptOf(dapp)
    expect(status).toBe('success')
    expect((await chain.client.getTransaction({ hash })).to).toBe(safe.toLowerCase())
    expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('99'))
    expect(await chain.client.getBalance({ address: recipient })).toBe(before + parseEther('1'))
    expect(await chain.readSafe(safe, 'nonce')).toBe(1n)
    // The executing owner signed nothing but the chain transaction.
    expect([holder.count('eth_signTypedData_v4'), holder.count('eth_sendTransaction')]).toEqual([1, 1])
  })

test('completes once, with the worker killed after the request, the first signature and the broadcast', async ({
  sandbox: { chain },
  setUp,
  openDapp,
}) => {
  const { browser, safe, holder } = await setUp()
  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await approvalOf(browser)
  await browser.killWorker()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await browser.killWorker()
  await chain.client.setAutomine(false)
  try {
    await press(review, 'Execute')
    await expect(review.getByText('Sent. Waiting for the chain…')).toBeVisible()
    await browser.killWorker()
    await chain.client.mine({ blocks: 1 })
  } finally {
    await chain.client.setAutomine(true)
  }
  expect((await receiptOf(dapp)).status).toBe('success')
  expect(await chain.readSafe(safe, 'nonce')).toBe(1n)
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('99'))
  expect(holder.count('eth_sendTransaction')).toBe(1)
  expect((await browser.rows('requests')).filter(({ ask }) => ask.kind === 'transaction')).toHaveLength(1)
})

test("finds the transaction when the worker dies before the wallet's answer", async ({
  sandbox: { chain },
  setUp,
  openDapp,
}) => {
  const { browser, safe, holder } = await setUp()
  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const sending = holder.hold('eth_sendTransaction', 'after')
  await signAndExecute(await approvalOf(browser))
  await sending.arrived
  await browser.killWorker()
  expect((await receiptOf(dapp)).status).toBe('success')
  sending.release()
  expect([await chain.readSafe(safe, 'nonce'), holder.count('eth_sendTransaction')]).toEqual([1n, 1])
})

test('the second owner finishes after a browser restart, from the popup and its badge', async ({
  sandbox: { chain },
  setUp,
  openDapp,
  using,
}) => {
  const { browser, safe, holder } = await setUp()
  await press(await openDapp(browser), 'Send')
  const review = await approvalOf(browser)
  await audit(review, 'review')
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await browser.close({ keepProfile: true })

  const restarted = await using(launch({ profile: browser.profile }))
  const popup = await restarted.open('popup.html')
  await popup.setViewportSize({ width: 380, height: 580 })
  await expect(popup.getByRole('heading', { name: '100 ETH' })).toBeVisible()
  const badge = () => restarted.control.evaluate(() => (globalThis as any).chrome.action.getBadgeText({}))
  await expect.poll(badge).toBe('1')
  await audit(popup, 'popup')
  const [tab] = await Promise.all([
    restarted.context.waitForEvent('page'),
    popup.getByRole('link', { name: /Send 1 ETH/ }).click(),
  ])
  await press(tab, 'Execute')
  await expect(tab.getByText('Executed', { exact: true })).toBeVisible()
  expect(await chain.readSafe(safe, 'nonce')).toBe(1n)
  await expect.poll(badge).toBe('')
  // The wallet was reconnected without a prompt.
  expect(holder.count('eth_requestAccounts')).toBe(1)
})

test('the dapp gets an error when the window closes, and when the owners replace its transaction', async ({
  sandbox: { chain },
  setUp,
  openDapp,
}) => {
  const { browser, safe } = await setUp()
  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  await (await browser.approval()).close()
  await expect(dapp.getByRole('alert')).toContainText('User rejected the request.')

  await press(dapp, 'Send')
  const review = await browser.approval()
  await press(review, 'Sign')
  await pressLast(review, 'Close')
  await expect(dapp.getByText('Waiting for the wallet…')).toBeVisible()
  await executeOutside(chain, safe, { to: safe })
  await expect(dapp.getByRole('alert')).toContainText('was replaced')
  await expect(dapp.getByText(/^Hash/)).toHaveCount(0)
})

test('after an update, a transaction that was signed is not put to the user a second time', async ({
  setUp,
  openDapp,
}) => {
  const { browser } = await setUp()
  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await browser.approval()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  // An update empties the session's storage and starts a new worker.
  await browser.control.evaluate('chrome.storage.session.clear()')
  await browser.killWorker()
  await expect(dapp.getByRole('alert')).toContainText("Look in the Safe's queue")
  expect([await browser.rows('requests'), (await browser.rows('proposals')).length]).toEqual([[], 1])
  expect(await call(dapp, 'eth_chainId')).toBe('0x7a69')
})

test('refuses a signature by someone who is no owner', async ({ sandbox: { chain }, setUp, openDapp }) => {
  const { browser, safe, holder } = await setUp({ held: [stranger] })
  await press(await openDapp(browser), 'Send')
  const review = await browser.approval()
  await expect(review.getByText('No connected account is an owner')).toBeVisible()
  await expect(review.getByRole('button', { name: 'Sign', exact: true })).toHaveCount(0)

  // A wallet that claims an owner's address, and signs with another key.
  holder.accounts = [alice, bob]
  holder.around = (call, proceed) =>
    call.method === 'eth_signTypedData_v4'
      ? keyOf(stranger).signTypedData(JSON.parse(call.params[1]))
      : proceed()
  await browser.command('connectWallet', { wallet: 'rpc', url: holder.url })
  await press(review, 'Sign')
  await expect(review.getByRole('alert')).toContainText(`not from ${alice}`)
  await expect(review.getByText('0 of 2 signed')).toBeVisible()
  expect(await browser.rows('proposals')).toEqual([])
  expect(await chain.readSafe(safe, 'nonce')).toBe(0n)
})
