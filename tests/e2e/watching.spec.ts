import { accounts } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { expect, test } from './fixtures'

test('an open page tells a new worker what it is watching', async ({ sandbox: { chain }, setUp }) => {
  const { browser, safe, route } = await setUp()
  const page = await browser.open(route('details'))
  const nonce = page.locator('dt:text-is("Nonce") + dd')
  await expect(nonce).toHaveText('0')
  await browser.killWorker()
  await executeOutside(chain, safe, { to: accounts[5] })
  await expect(nonce).toHaveText('1', { timeout: 25_000 })
})
