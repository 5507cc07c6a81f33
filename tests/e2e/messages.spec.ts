import { hashMessage, hashTypedData, maxUint256, parseAbi, stringToHex } from 'viem'
import { accounts, alice } from '../../sandbox/chain'
import { startSite } from '../../sandbox/site'
import { isValidFor } from '../support/validators'
import { approvalOf, audit, call, connectedPage, expect, press, pressLast, test } from './fixtures'

test("a sign-in is signed by two owners, a permit is explained, and a parent Safe sees its child's transaction", async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser, safe } = world
  const page = await connectedPage(world, (await using(startSite())).url)
  const text = `bank.test wants you to sign in with your Ethereum account:\n${safe}\n\nURI: https://bank.test`
  const signing = call(page, 'personal_sign', [stringToHex(text), safe])
  const review = await approvalOf(browser)
  await expect(review.getByRole('list', { name: 'Risks' })).toContainText('asks you to sign in to bank.test')
  await review.getByLabel(/I have read the warnings/).check()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await review.getByLabel(/I have read the warnings/).check()
  const closed = review.waitForEvent('close')
  await pressLast(review, 'Sign')
  const abi = parseAbi(['function isValidSignature(bytes32,bytes) view returns (bytes4)'])
  expect(
    await chain.client.readContract({ address: safe, abi, args: [hashMessage(text), await signing] }),
  ).toBe('0x1626ba7e')
  await closed

  const types = {
    Permit: [
      { name: 'owner', type: 'address' },
      { name: 'spender', type: 'address' },
      { name: 'value', type: 'uint256' },
      { name: 'nonce', type: 'uint256' },
      { name: 'deadline', type: 'uint256' },
    ],
  }
  const permitting = call(page, 'eth_signTypedData_v4', [
    safe,
    {
      domain: { verifyingContract: chain.usdc },
      types,
      message: { owner: safe, spender: accounts[4], value: String(maxUint256), nonce: 0, deadline: 2e9 },
    },
  ])
  const permit = await approvalOf(browser)
  await expect(permit.getByRole('heading', { level: 1 })).toContainText('spend unlimited USDC')
  await expect(permit.getByText('Most tokens refuse this from a Safe')).toBeVisible()
  await audit(permit, 'review-permit')
  await pressLast(permit, 'Reject')
  expect((await permitting).code).toBe(4001)

  const host = await browser.open(world.route('messages'))
  await expect(host.getByRole('link', { name: /Sign in to bank.test/ })).toContainText('Confirmed')
  const child = await chain.createSafe({ owners: [safe, accounts[7]], threshold: 1 })
  const { id } = await browser.command('addSafe', { chainId: chain.id, safe: child, name: 'Child' })
  await host.setViewportSize({ width: 420, height: 760 })
  await host.goto(
    `${browser.base}/app-host.html#/requests/${await browser.command('requestTransaction', { safe: id, calls: [{ to: alice, value: 10n ** 18n, data: '0x', operation: 0 }] })}`,
  )
  await press(host, 'Approve on chain as Treasury')
  await expect(host.getByRole('heading', { level: 1 })).toHaveText(
    'Approve a transaction of the Safe Child: Send 1 ETH to 0xf39F…2266',
  )
  // The child holds nothing, which its own simulation finds.
  await expect(host.getByRole('list', { name: 'Risks' }).getByRole('listitem')).toHaveText([
    /^For Child: First payment/,
  ])
  await audit(host, 'narrow-review')
})

test('with notifications off and nothing awaited, no alarm is left to wake the worker', async ({ setUp }) => {
  const { browser, route } = await setUp()
  const alarms = () =>
    browser.control.evaluate('chrome.alarms.getAll().then((all) => all.map(({ name }) => name))')
  await expect.poll(alarms).toEqual(['notifications'])
  await (await browser.open(route('details'))).getByLabel('Notify me').click()
  await expect.poll(alarms).toEqual([])
})

test('a parent Safe is warned that its signature for a Safe 1.3.0 is its own too, and sees values as they are hashed', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const world = await setUp()
  const { browser } = world
  const child = await chain.createSafe({ version: '1.3.0', owners: [world.safe], threshold: 1 })
  const { id } = await browser.command('addSafe', { chainId: chain.id, safe: child, name: 'Child' })
  const page = await connectedPage({ ...world, safeId: id }, (await using(startSite())).url)
  const data = {
    domain: { name: 'Poll' },
    types: { Vote: [{ name: 'agreed', type: 'bool' }] },
    primaryType: 'Vote',
  } as const
  const signing = call(page, 'eth_signTypedData_v4', [child, { ...data, message: { agreed: 1 } }])
  const approval = await approvalOf(browser)
  await expect(approval.getByText('true', { exact: true })).toBeVisible()
  const opening = browser.context.waitForEvent('page')
  await press(approval, 'Sign as Treasury')
  const review = await opening
  await expect(review.getByRole('list', { name: 'Risks' })).toContainText('for this Safe as well as for')
  await audit(review, 'review-for-child')
  await review.getByLabel(/I have read the warnings/).check()
  await press(review, 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  const own = (await browser.rows('proposals')).find(({ safe }) => safe === world.safe)
  await browser.command('signProposal', {
    id: own.id,
    accepted: [{ proposal: own.id, code: 'signs-for-both', subject: child }],
    signer: { connection: `rpc:${world.holder.url}`, account: accounts[1] },
  })
  expect(
    await isValidFor(chain, child, hashTypedData({ ...data, message: { agreed: true } }), await signing),
  ).toBe(true)
})
