import { parseEther } from 'viem'
import { accounts } from '../../sandbox/chain'
import { audit, expect, press, signAndExecute, test } from './fixtures'

// With SHOTS set, its light pictures are those of the page.
test('docs/first-payment.md can be followed as it is written @slow', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, holder, route } = await setUp({ connect: false })
  const page = await browser.open(route('assets'))
  await page.setViewportSize({ width: 1100, height: 660 })
  await press(page, 'Connect Wallet')
  await page.getByRole('list', { name: 'Hardware wallets' }).scrollIntoViewIfNeeded()
  await audit(page, 'connect')
  await browser.command('connectWallet', { wallet: 'rpc', url: holder.url })
  await press(page, 'New transaction')
  await page.getByRole('dialog').getByRole('link', { name: 'Send tokens' }).click()
  await page.getByLabel('Recipient').fill(accounts[4])
  await page.getByLabel('Amount').fill('1.5')
  await audit(page, 'send')
  await press(page, 'Review')
  await expect(page.getByText('It reaches the recipients as written')).toBeVisible()
  await audit(page, 'sign')
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('98.5'))
})
