import { encodeFunctionData, erc20Abi } from 'viem'
import { accounts, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { oddToken } from '../support/oddTokens'
import { audit, expect, press, test } from './fixtures'

const to = accounts[5]

test("with the service, history tags a forged transfer and a spender's", async ({
  sandbox: { chain, service },
  setUp,
}) => {
  const { browser, safe, route } = await setUp({
    chain: { backend: 'service', serviceUrl: `${service.url}/api` },
    connect: false,
  })
  const fake = await oddToken(chain, 'Forger', stranger, 0n)
  const data = encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [stranger, 7_000_000n] })
  await executeOutside(chain, safe, { to: chain.usdc, data })
  await chain.write(chain.usdc, erc20Abi, 'transferFrom', [safe, to, 7_000_000n], stranger)
  await chain.write(fake.token, fake.abi, 'forge', [safe, to, 5000n * 10n ** 18n], stranger)

  const page = await browser.open(route('history'))
  await expect(
    page.getByRole('button', { name: /^Taken by a spender: 7 USDC.*Not by the owners/ }),
  ).toBeVisible()
  await expect(page.getByRole('button', { name: /^Send/ })).toHaveCount(0)
  await audit(page, 'history-forged')
  await page.getByRole('button', { name: /5,000 USDC.*Imitation/ }).click()
  await expect(page.getByRole('alert')).toContainText('The owners did not make this transfer')
})

test('a narrow row shows an address whole', async ({ setUp }) => {
  const { browser, route } = await setUp({ connect: false })
  const page = await browser.open(route('payouts'))
  await page.setViewportSize({ width: 400, height: 750 })
  await page.getByLabel(/^Paste cells/).fill(`token,receiver,amount\n,${to},1`)
  await press(page, 'Preview')
  const line = page.getByText(to, { exact: true })
  await line.scrollIntoViewIfNeeded()
  await audit(page, 'payouts-narrow')
  expect(await line.evaluate((element) => element.scrollWidth > element.clientWidth)).toBe(false)
  await expect(line).toBeInViewport({ ratio: 1 })
})
