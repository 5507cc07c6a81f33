import type { Page } from '@playwright/test'
import { type Address, getAddress, namehash, numberToHex, parseEther } from 'viem'
import { audit, expect, press, signAndExecute, startTransaction, test } from './fixtures'

/** Addresses that no other test pays. */
const payeesOf = (safe: Address, length: number) =>
  Array.from({ length }, (_, index) =>
    getAddress(numberToHex(BigInt(safe) / 7n + BigInt(index), { size: 20 })),
  )

async function preview(page: Page, ...lines: string[]) {
  await page.getByLabel(/^Paste cells/).fill(lines.join('\n'))
  await press(page, 'Preview')
}

async function pay(page: Page, button: string) {
  await press(page, button)
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
}

test('a sheet asks for its asset and number format, and keeps the answers and fixes through a reload', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const payees = payeesOf(safe, 4)
  const page = await browser.open(route('payouts'))
  await preview(
    page,
    ...['1,200', '1,250', '1,3500', '1,400'].map((amount, index) => `${payees[index]}\t${amount}`),
  )
  const review = page.getByRole('button', { name: 'Review 4 payments' })
  await expect(review).toBeDisabled()
  await page.getByLabel('Which asset').selectOption('Another token')
  await page.getByLabel('Token address').fill(chain.usdc)
  const point = page.getByRole('radio', { name: /decimal point.* Total 3,850 USDC without 1 wrong row/ })
  await expect(page.getByRole('radio', { name: /decimal comma.* Total 5\.2 USDC/ })).not.toBeChecked()
  await expect(review).toBeDisabled()
  await point.focus()
  await page.keyboard.press('Space')
  await expect(page.getByText("'1,3500' does not fit the sheet's number format")).toBeVisible()
  await expect(review).toBeDisabled()
  await audit(page, 'payouts-format')
  await press(page, 'Edit line 3')
  await page.getByLabel('Line 3 amount').fill('1,350')
  await page.keyboard.press('Enter')
  await page.reload()
  await press(page, 'Start over')
  await press(page, 'Cancel')
  await pay(page, 'Review 4 payments')
  expect(await Promise.all(payees.map((payee) => chain.tokenBalance(chain.usdc, payee)))).toEqual([
    1_200_000_000n,
    1_250_000_000n,
    1_350_000_000n,
    1_400_000_000n,
  ])
  await startTransaction(page, 'Payouts')
  await page.reload()
  await expect(page.getByLabel(/^Paste cells/)).toHaveValue('')
})

test('every line of a sheet is shown as paid, skipped or wrong, and a broken line is fixed as text', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const [ann, bud, cy, dee] = payeesOf(safe, 4)
  const page = await browser.open(route('payouts'))
  await preview(
    page,
    'name,token,receiver,amount',
    `Ann,${chain.usdc},${ann},1,200.50`,
    `"Bud Smith,${chain.usdc},${bud},2`,
    '# contractors',
    `#3 Cy,${chain.usdc},${cy},3`,
    `Dee,,${dee},0.5`,
    `Eve,,gno:${dee},1`,
  )
  await expect(page.getByText('7 lines: 2 to pay, 2 skipped, 3 wrong')).toBeVisible()
  const line = (number: number) =>
    page.getByRole('listitem').filter({ has: page.getByText(`Line ${number}`, { exact: true }) })
  await expect(line(4)).toContainText('Skipped: a note')
  await expect(line(6)).toContainText('No token')
  await expect(line(7)).toContainText("marked for 'gno'")
  await audit(page, 'payouts-lines')
  await press(page, 'Edit line 2')
  await expect(page.getByRole('button', { name: 'Done' })).toBeDisabled()
  await audit(page, 'payouts-line-editor')
  await page.getByRole('textbox', { name: 'Line 2' }).fill(`Ann,${chain.usdc},${ann},"1,200.50"`)
  await press(page, 'Done')
  await press(page, 'Edit line 3')
  await page.getByRole('textbox', { name: 'Line 3' }).fill(`Bud Smith,${chain.usdc},${bud},2`)
  await press(page, 'Done')
  await press(page, 'Remove line 7')
  await expect(page.getByText('7 lines: 4 to pay, 3 skipped, 0 wrong')).toBeVisible()
  await pay(page, 'Review 4 payments')
  expect([
    ...(await Promise.all([ann, bud, cy].map((payee) => chain.tokenBalance(chain.usdc, payee)))),
    await chain.client.getBalance({ address: dee }),
  ]).toEqual([1_200_500_000n, 2_000_000n, 3_000_000n, parseEther('0.5')])
})

test("a name that is a contact's and someone else's in ENS is asked about, in a form and in a sheet", async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const [contact, holder, unregistered] = payeesOf(safe, 3)
  const resolver = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee'
  await chain.place(resolver, chain.contracts.Names)
  await chain.write(resolver, chain.contracts.Names.abi, 'set', [namehash('acme.io'), 'acme.io', holder])
  await browser.command('saveContacts', {
    entries: [
      { chainId: chain.id, address: contact, name: 'Acme.io' },
      { chainId: chain.id, address: unregistered, name: 'Beta.io' },
    ],
  })
  const page = await browser.open(route('assets'))
  await press(page, 'Send ETH')
  await page.getByLabel('Recipient').fill('Acme.io')
  await page.getByLabel('Amount').fill('1')
  await press(page, 'Review')
  await expect(page.getByRole('alert')).toContainText(`your contact ${contact}, or the ENS name of ${holder}`)
  await audit(page, 'name-question')
  await press(page, 'Use the ENS name')
  await expect(page.getByLabel('Recipient')).toHaveValue(holder)
  await page.keyboard.press('Escape')

  await page.goto(`${browser.base}/${route('payouts')}`)
  await preview(page, 'token,receiver,amount', ',Acme.io,0.25', ',beta.io,0.5', ',ACME.IO,0.5')
  await expect(page.getByText('4 lines: 1 to pay, 1 skipped, 2 wrong')).toBeVisible()
  await audit(page, 'payouts-name')
  await press(page, 'Use my contact')
  await pay(page, 'Review 3 payments')
  expect(
    await Promise.all([contact, holder, unregistered].map((address) => chain.client.getBalance({ address }))),
  ).toEqual([parseEther('0.75'), 0n, parseEther('0.5')])
})
