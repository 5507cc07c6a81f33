import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import writeXlsxFile from 'write-excel-file/node'
import { bob } from '../../sandbox/chain'
import { march, planted, walletOf } from '../support/payroll'
import { approvalSize, audit, expect, press, signAndExecute, test } from './fixtures'

async function upload(page: Page, rows: any[]) {
  await page.getByLabel('Choose a file').setInputFiles({
    name: 'payroll.xlsx',
    mimeType: 'application/octet-stream',
    buffer: await writeXlsxFile(rows).toBuffer(),
  })
}

async function auditAtBothWidths(page: Page, name: string) {
  for (const width of [380, 1280]) {
    await page.setViewportSize({ width, height: 800 })
    await audit(page, `${name}-${width}`)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
  }
}

/** The list draws only the lines in view. */
async function pressOnLine(page: Page, verb: string, line: number) {
  await page.getByRole('region', { name: 'Payouts' }).evaluate((list, share) => {
    list.scrollTop = list.scrollHeight * share - list.clientHeight / 2
  }, line / 41)
  await press(page, `${verb} line ${line}`)
}

async function retype(page: Page, line: number, column: string, value: string) {
  await pressOnLine(page, 'Edit', line)
  await page.getByLabel(`Line ${line} ${column}`).fill(value)
  await press(page, 'Done')
}

test("a co-signer sees exactly the three planted differences in the second month's payroll", async ({
  sandbox: { chain },
  setUp,
}) => {
  test.slow()
  const { browser, safe, safeId, route } = await setUp({ chain: { backend: 'none' } })
  await chain.write(chain.usdc, chain.contracts.Token.abi, 'mint', [safe, 10n ** 10n])
  await browser.command('watchToken', { safe: safeId, token: chain.usdc })
  await browser.command('saveContacts', {
    entries: march.map(({ name, to }) => ({ chainId: chain.id, address: to, name })),
  })
  const page = await browser.open(route('payouts'))
  await upload(page, [
    ['Name', 'Amount', 'Currency', 'Memo'],
    ...march.map(({ name, amount }) => [name, amount, 'USDC', 'Salary']),
    ['Total', 4820],
  ])
  await expect(page.getByText('42 lines: 40 to pay, 2 skipped, 0 wrong')).toBeVisible()
  await press(page, 'Review 40 payments')
  await expect(page.getByText('There is no recent payout like this one')).toBeVisible()
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  expect(await chain.tokenBalance(chain.usdc, planted.raised.to)).toBe(340_000_000n)

  await press(page, 'Pay again')
  await retype(page, 8, 'amount', '3400')
  await retype(page, 23, 'receiver', planted.newAddress)
  await pressOnLine(page, 'Remove', 15)
  await press(page, 'Review 39 payments')
  await expect(page.getByText('Member 7 gets 3,400 USDC, and got 340 USDC')).toBeVisible()
  await auditAtBothWidths(page, 'payroll-author')
  await press(page, 'Sign')
  await press(page, 'Share')
  const link = await page.getByLabel('Link', { exact: true }).inputValue()

  const second = await setUp({ safe, held: [bob], chain: { backend: 'none' } })
  const review = await second.browser.open('app-host.html#/open')
  await review.setViewportSize(approvalSize)
  await review.getByLabel('Link from a co-owner').fill(link)
  await press(review, 'Open')
  const differences = review.getByRole('list', { name: 'Differences' }).getByRole('listitem')
  await expect(differences).toHaveText([
    new RegExp(`^Changed address110 USDC${planted.newAddress}was\\s+${planted.moved.to}$`),
    `Changed amount340 USDC → 3,400 USDC${planted.raised.to}`,
    `Left outwas 110 USDC${planted.dropped.to}`,
  ])
  await audit(review, 'payroll-co-signer')
  const [last, footer] = await Promise.all([
    differences.last().boundingBox(),
    review.locator('footer').boundingBox(),
  ])
  expect(last.y + last.height).toBeLessThanOrEqual(Math.min(footer.y, approvalSize.height))
  await expect(review.getByText('7,770 USDC in all')).toBeInViewport()
  await expect(review.getByText(/^37 payments are the same/)).toBeVisible()
  await expect(review.getByRole('list', { name: 'Risks' })).toContainText('gets 3,400 USDC, and got 340 USDC')
  await expect(review.getByText("Proposer's memo, not signed: Salary")).toHaveCount(39)
})

test('a sheet is checked against its total, rounded down, exported and kept as a roster', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, route } = await setUp({ chain: { backend: 'gateway' } })
  const [ann, bud] = ['Ann', 'Bud'].map(walletOf)
  const page = await browser.open(route('payouts'))
  const list = (total: number) => [
    ['receiver', 'amount', 'token', 'memo'],
    [ann, 10.1234567, 'USDC', '=Rent'],
    [bud, 20, 'usdc', 'Invoice 7'],
    ['Total', total],
  ]
  await upload(page, [
    { sheet: 'March', data: list(30.1234567) },
    { sheet: 'April', data: list(31) },
  ])
  await press(page, 'April')
  const review = page.getByRole('button', { name: 'Review 2 payments' })
  await expect(page.getByText('the total says 31, but the rows add up to 30.1234567')).toBeVisible()
  await expect(page.getByText('That pays 0.0000007 USDC less in all.')).toBeVisible()
  await auditAtBothWidths(page, 'payroll-sheet')
  await page.getByLabel('Round down 1 amount').check()
  await expect(review).toBeDisabled()
  await press(page, 'Remove the total on line 4')
  await expect(review).toBeEnabled()

  const saved = page.waitForEvent('download')
  await press(page, 'Export')
  const exported = readFileSync(await (await saved).path(), 'utf8')
  expect(exported.replaceAll('"', '')).toContain(`erc20,${chain.usdc},${ann},10.123456,,'=Rent`)

  await press(page, 'Save as a roster')
  await page.getByLabel('Name', { exact: true }).fill('Staff')
  await page.keyboard.press('Enter')
  await expect(page.getByText("Saved as 'Staff'.")).toBeVisible()
  await press(page, 'Start over')
  await press(page, 'Drop the sheet')
  await press(page, 'Delete Staff')
  await press(page, 'Undo')
  await expect(page.getByText(/^2 payments · saved/)).toBeVisible()
  await auditAtBothWidths(page, 'payroll-rosters')
  await page.reload()
  await press(page, 'Open Staff')
  await expect(page.getByText('Memo: =Rent')).toBeVisible()
  await auditAtBothWidths(page, 'payroll-reused')
  await press(page, 'Clear the memos')
  await expect(page.getByText(/^Memo: /)).toHaveCount(0)
  await review.click()
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  expect(await chain.tokenBalance(chain.usdc, ann)).toBe(10_123_456n)
})

test('a finished plan is paid again, and its first part is compared with the same part', async ({
  sandbox: { chain },
  setUp,
}) => {
  test.slow()
  const { browser, route } = await setUp()
  const page = await browser.open(route('payouts'))
  const lines = Array.from({ length: 170 }, (_, index) => `${chain.usdc},${walletOf(`Staff ${index}`)},2,Pay`)
  await page.getByLabel(/^Paste cells/).fill(['token,receiver,amount,memo', ...lines].join('\n'))
  await press(page, 'Preview')
  await press(page, 'Review 170 payments in 2 transactions')
  await expect(page.getByText('0 of 2 executed')).toBeVisible()
  const plan = page.url()
  for (const step of [1, 2]) {
    await press(page, `Review step ${step}`)
    await press(page, 'Sign')
    await page.getByRole('link', { name: `Open step ${step}` }).click()
    await press(page, 'Execute')
    await expect(page.getByText('Executed', { exact: true })).toBeVisible()
    await page.goto(plan)
  }
  await press(page, 'Pay again')
  await retype(page, 2, 'amount', '20')
  await press(page, 'Review 170 payments in 2 transactions')
  await press(page, 'Review step 1')
  await expect(page.getByRole('list', { name: 'Differences' }).getByRole('listitem')).toHaveText([
    `Changed amount2 USDC → 20 USDC${walletOf('Staff 0')}`,
  ])
  await expect(page.getByText("Proposer's memo, not signed: Pay").first()).toBeVisible()
})
