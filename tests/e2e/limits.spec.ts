import { encodeFunctionData } from 'viem'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal } from '../../sandbox/keyHolder'
import { startSandbox } from '../../sandbox/sandbox'
import { expect, press, test as shared, signAndExecute } from './fixtures'
import { auditBothWidths } from './looks'

// A chain's time cannot be put back, so these have a sandbox of their own.
const test = shared.extend({
  sandbox: [
    async ({}, use) => {
      const sandbox = await startSandbox()
      await use(sandbox)
      sandbox.close()
    },
    { scope: 'worker' },
  ],
})

const [clerk, printer] = [accounts[5], accounts[8]]

const limitsOf = (page) => page.getByRole('list', { name: 'Spending limits' }).getByRole('listitem')

test('a limit is set, spent, refused beyond its amount, and reset by time', async ({
  sandbox: { chain },
  setUp,
}) => {
  test.setTimeout(300_000)
  const backend = { backend: 'gateway' }
  const owners = await setUp({ held: [alice, bob], chain: backend })
  const { safe, route } = owners
  const entries = Object.entries({ Clerk: clerk, Printer: printer }).map(([name, address]) => ({
    chainId: chain.id,
    address,
    name,
  }))
  await owners.browser.command('saveContacts', { entries })
  const received = await chain.tokenBalance(chain.usdc, printer)

  const page = await owners.browser.open(route('assets'))
  await page.getByRole('link', { name: 'Spending limits' }).click()
  await expect(page.getByText('Nobody has a spending limit')).toBeVisible()
  await expect(page.getByText('This is not the module that Safe published')).toBeVisible()
  await press(page, 'New limit')
  await page.getByLabel('Who may spend').fill('Clerk')
  await page.getByLabel('Asset', { exact: true }).selectOption(chain.usdc)
  await page.getByLabel('How often').selectOption('Every day')
  await page.getByLabel('Amount').fill('0')
  await page.keyboard.press('Enter')
  await expect(page.getByLabel('Amount')).toHaveAccessibleDescription('The amount must be more than zero.')
  await page.getByLabel('Amount').fill('500')
  await auditBothWidths(page, 'limit-new')
  await press(page, 'Review')
  await expect(page.getByRole('heading', { level: 1 })).toContainText(
    'Turn on spending limits, and let Clerk spend 500 USDC every day',
  )
  await expect(page.getByRole('list', { name: 'Risks' })).toContainText('not the module that Safe published')
  await auditBothWidths(page, 'limit-set-review')
  await page.getByLabel(/^I have read the warnings/).check()
  await press(page, 'Sign')
  await expect(page).toHaveURL(/proposals/)
  await page.getByLabel(/^I have read the warnings/).check()
  await press(page, 'Execute')
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()

  const spender = await setUp({ safe, held: [clerk], chain: backend })
  await spender.browser.command('saveContacts', { entries })
  const own = await spender.browser.open(route('assets/send'))
  async function fillIn(amount: string) {
    await own.getByLabel('Recipient').fill('Printer')
    await own.getByLabel('Asset', { exact: true }).selectOption(chain.usdc)
    await own.getByLabel('Amount').fill(amount)
  }
  await expect(own.getByText('You have no spending limit for this asset')).toBeVisible()
  await fillIn('300')
  await expect(own.getByLabel('Pay with')).toHaveAccessibleDescription(/^500 USDC left\. Resets /)
  await auditBothWidths(own, 'limit-send')
  await press(own, 'Review')
  await expect(own.getByRole('heading', { level: 1 })).toHaveText('Send 300 USDC to Printer')
  await expect(own.getByRole('region', { name: 'What will happen' })).toContainText('as written')
  await expect(own.getByRole('region', { name: 'Spending limit' })).toContainText('After this200 USDC')
  await auditBothWidths(own, 'limit-pay-review')
  await press(own, 'Pay')
  await expect(own.getByText('Paid', { exact: true })).toBeVisible()
  expect(await chain.tokenBalance(chain.usdc, printer)).toBe(received + 300_000_000n)
  await expect(own.getByRole('region', { name: 'Spending limit' })).toContainText('Left now200 USDC')
  await auditBothWidths(own, 'limit-paid')

  await own.goto(`${spender.browser.base}/${route('limits')}`)
  await expect(limitsOf(own)).toContainText('200 USDC left')
  await auditBothWidths(own, 'limits')
  await press(own, 'Send from the USDC limit of Clerk')
  await fillIn('200.000001')
  await press(own, 'Review')
  await expect(own.getByLabel('Amount')).toHaveAccessibleDescription(
    /beyond the spending limit: 200 USDC is left/,
  )
  await expect(own.getByLabel('Amount')).toBeFocused()

  await chain.client.increaseTime({ seconds: 86_400 })
  await chain.client.mine({ blocks: 1 })
  await expect(own.getByLabel('Pay with')).toHaveAccessibleDescription(/^500 USDC left/, { timeout: 25_000 })
  await press(own, 'Max')
  await expect(own.getByLabel('Amount')).toHaveValue('500')
  await press(own, 'Review')
  await press(own, 'Pay')
  await expect(own.getByText('Paid', { exact: true })).toBeVisible()
  expect(await chain.tokenBalance(chain.usdc, printer)).toBe(received + 800_000_000n)
  expect(await chain.readSafe(safe, 'nonce')).toBe(1n)
  expect(spender.holder.count('eth_sendTransaction')).toBe(2)
  expect(spender.holder.count('eth_signTypedData_v4')).toBe(0)

  await page.goto(`${owners.browser.base}/${route('limits')}`)
  await expect(limitsOf(page)).toContainText('0 USDC left')
  await press(page, 'Change the USDC limit of Clerk')
  await expect(page.getByRole('dialog')).toContainText('The 500 USDC spent so far will no longer count')
  await page.getByLabel('Amount').fill('750')
  await auditBothWidths(page, 'limit-change')
  await press(page, 'Review')
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  await page.goto(`${owners.browser.base}/${route('limits')}`)
  await expect(limitsOf(page)).toContainText('750 USDC left')
  await press(page, 'Remove the USDC limit of Clerk')
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  await page.goto(`${owners.browser.base}/${route('limits')}`)
  await expect(page.getByText('Nobody has a spending limit')).toBeVisible()
})

test('a payment that the wallet refuses stays a draft, and one that it leaves unanswered is not sent again', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, safeId, holder, route } = await setUp({ held: [clerk] })
  const limit = { safe: safeId, spender: clerk, amount: '2', minutes: 0 }
  for (const step of await browser.command('callsToSetLimit', limit)) await executeOutside(chain, safe, step)
  const failWith = (error: Error) => {
    holder.around = (call, proceed) =>
      call.method === 'eth_sendTransaction' ? Promise.reject(error) : proceed()
  }
  const page = await browser.open(route('limits'))
  async function reviewPayment() {
    await page.getByRole('button', { name: /^Send from the ETH limit/ }).click()
    await page.getByLabel('Recipient').fill(printer)
    await page.getByLabel('Amount').fill('1')
    await press(page, 'Review')
  }
  await reviewPayment()
  failWith(refusal(4001, 'User rejected the request.'))
  await press(page, 'Pay')
  // The watchdog's alarm about the new module may be up by now.
  await expect(page.locator('footer').getByRole('alert')).toContainText(/rejected/i)
  failWith(refusal(-32603, 'Internal error'))
  await press(page, 'Pay')
  await expect(page.getByText('The wallet never said whether it sent this')).toBeVisible()
  await page.reload()
  await press(page, 'My wallet has no such transaction')
  await expect(page.getByText('No transaction for this was found')).toBeVisible()

  await page.goto(`${browser.base}/${route('limits')}`)
  await expect(page.getByRole('region', { name: 'Your latest payments' })).toContainText('Not found')
  await reviewPayment()
  await expect(page.getByRole('list', { name: 'Risks' })).toContainText('may still be made')
  await expect(page.getByRole('button', { name: 'Pay', exact: true })).toBeDisabled()
  await press(page, 'Discard')
  await expect(limitsOf(page)).toContainText('2 ETH left')
  expect(holder.count('eth_sendTransaction')).toBe(2)
})

test('Approvals lists the approval of one NFT, and revokes it', async ({ sandbox: { chain }, setUp }) => {
  const { browser, safe, route } = await setUp()
  const { abi } = chain.contracts.Collectible
  await chain.write(chain.deeds, abi, 'mint', [safe, 4711n])
  const data = encodeFunctionData({ abi, functionName: 'approve', args: [chain.exchange, 4711n] })
  await executeOutside(chain, safe, { to: chain.deeds, data })
  const page = await browser.open(route('allowances'))
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Approvals')
  await page.getByLabel(/can take DEED #4711/).check()
  await auditBothWidths(page, 'approvals')
  await press(page, 'Revoke 1 approval')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Revoke the approval of DEED #4711')
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  await page.goto(`${browser.base}/${route('allowances')}`)
  await expect(page.getByText('No approval was found')).toBeVisible()
})
