import { readFileSync } from 'node:fs'
import { parseEther } from 'viem'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { ofType, rowsOf } from '../support/books'
import { fn, pay } from '../support/calls'
import { batchOf, beneficiary, startMonth } from '../support/month'
import { oddToken } from '../support/oddTokens'
import { expect, press, test } from './fixtures'
import { auditBothWidths, expectFocusKept } from './looks'

const [designer, auditor, landlord] = accounts.slice(5)
const names = {
  [alice]: 'Alice',
  [bob]: 'Bob;=2+2;',
  [designer]: 'Zoë',
  [auditor]: 'Auditor',
  [beneficiary]: 'Office',
}
const viaGateway = { chain: { backend: 'gateway' }, connect: false }
const rowsIn = (page) => page.getByRole('region', { name: 'History' }).getByRole('button')

async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save CSV')])
  return readFileSync(await download.path(), 'utf8')
}

test('History shows what moved and who signed, takes in new money, and is searched and filtered', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp(viaGateway)
  const entries = Object.entries(names).map(([address, name]) => ({ chainId: chain.id, address, name }))
  await browser.command('saveContacts', { entries })
  const month = await startMonth(chain, safe)
  await executeOutside(
    chain,
    safe,
    batchOf([designer, auditor, landlord].map((to) => pay(chain.usdc, to, 340_250_000n))),
  )
  await month.take('swap', 1_200_000_000n)
  await month.take('spendCoin', parseEther('0.3'))
  await month.take('failure', 1n)

  const page = await browser.open(route('history'))
  const rows = rowsIn(page)
  await expect(rows.nth(0)).toContainText(/Nonce 3.*Failed$/)
  await expect(rows.nth(1)).toContainText(/Send 0.3 ETH to Zoë.*Spending limit of Office− 0.3 ETH/)
  await expect(rows.nth(2)).toContainText('− 1,200 USDC+ 1,200 DAI')
  await expect(rows.nth(3)).toContainText(/3 payments.*Signed by Bob;=2\+2;, Alice− 1,020.75 USDC/)
  await auditBothWidths(page, 'history')

  await chain.send(chain.dai, fn(chain.dai, 'mint(address,uint256)', safe, parseEther('77')).data)
  await expect(rows.nth(0)).toContainText('+ 77 DAI', { timeout: 30_000 })

  await page.getByLabel('Search').fill('auditor 340.25')
  await expect(rows).toHaveText([/3 payments/])
  await rows.press('Enter')
  await expect(page.getByRole('region', { name: 'What moved' }).getByRole('listitem')).toHaveText(
    [designer, auditor, landlord].map((to) => new RegExp(`− 340.25 USDC.*${to}`)),
  )
  await auditBothWidths(page, 'history-entry')
  await press(page, 'Pay again')
  await expect(page.getByRole('button', { name: 'Review 3 payments' })).toBeVisible()
  await page.goBack()

  await press(page, 'Filters')
  await page.getByLabel('Party').fill('zoë')
  await expect(rows).toHaveText([/0.3 ETH/, /3 payments/])
  await page.getByLabel('Token').selectOption({ label: 'ETH' })
  await expect(rows).toHaveText([/0.3 ETH/])
  await auditBothWidths(page, 'history-filtered')
  await page.getByLabel('To', { exact: true }).fill('2020-01-31')
  await press(page, 'Clear the filters')
  await expectFocusKept(page)
  await expect(rows.first()).toContainText('+ 77 DAI')
})

test('the books of two Safes are checked before they are saved, and say what does not add up', async ({
  sandbox: { chain, gateway },
  setUp,
}) => {
  const { browser, safe, safeId, route } = await setUp(viaGateway)
  const ops = await chain.createSafe()
  await browser.command('addSafe', { chainId: chain.id, safe: ops, name: 'Ops;=1+1' })
  await executeOutside(chain, safe, pay(chain.usdc, ops, 1_234_500_000n))
  const { token } = await oddToken(chain, 'Freezable', safe, parseEther('0.25'))
  await browser.command('watchToken', { safe: safeId, token })

  const page = await browser.open(route('history'))
  await press(page, 'Export CSV')
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('From').pressSequentially('1201')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toHaveText('Enter the whole date.')
  await dialog.getByLabel('From').fill('2021-02-01')
  await dialog.getByLabel('To', { exact: true }).fill('2021-01-31')
  await press(page, 'Check against the chain')
  await expect(dialog.getByRole('alert')).toHaveText('This is before the first day.')
  await dialog.getByLabel('To', { exact: true }).fill('')
  await dialog.getByLabel(/^Ops/).check()
  await auditBothWidths(page, 'books-choices')
  await press(page, 'Check against the chain')
  await expect(dialog.getByRole('status')).toHaveText([
    /No transfer explains \+ 0.25 ICE/,
    /agree with the node/,
  ])
  await expect(dialog.getByRole('listitem').filter({ hasText: 'USDC' })).toHaveText([
    /Opening0In10,000Out1,234.5Closing8,765.5/,
    /Opening0In11,234.5Out0Closing11,234.5/,
  ])
  await expect(dialog.getByText(/^From Feb 1, 2021, 12:00.AM to /)).toHaveCount(2)
  await expectFocusKept(page)
  await auditBothWidths(page, 'books')

  const file = await saved(page)
  expect(file[0]).toBe('\ufeff')
  expect(rowsOf(file).filter(({ own_safe }) => own_safe)).toMatchObject([
    { safe, amount: '-1234.5', party_name: "Ops;'=1+1" },
    { safe: ops, amount: '1234.5' },
  ])
  expect(ofType(rowsOf(file), 'Unexplained')).toMatchObject([{ asset: 'ICE', amount: '0.25' }])
  await dialog.getByLabel('Numbers in the file').selectOption('semicolon')
  expect(await saved(page)).toContain(';"-1234,5";"8765,5";')

  await press(page, 'Back')
  gateway.mode = 'down'
  try {
    await press(page, 'Check against the chain')
    await expect(dialog.getByText(/gateway cannot be reached/)).toHaveCount(2)
    expect(ofType(rowsOf(await saved(page)), 'In', 'Notice').map(({ type }) => type)).toEqual([
      ...['Notice', 'In', 'In', 'In'],
      ...['Notice', 'In', 'In', 'In', 'In'],
    ])
  } finally {
    gateway.mode = 'normal'
  }
})
