import type { Page } from '@playwright/test'
import { parseEther } from 'viem'
import { accounts, alice } from '../../sandbox/chain'
import { approvalOf, expect, receiptOf, test } from './fixtures'
import { expectFocusKept } from './looks'

/** Presses Tab until the control has the focus. It must be reached without leaving the page. */
async function tabTo(page: Page, role: 'button' | 'link' | 'combobox' | 'textbox', name: string | RegExp) {
  const control = page.getByRole(role, { name, exact: true })
  await expect(control).toBeEnabled()
  for (let presses = 0; presses < 40; presses++) {
    const place = await control.evaluate((element) =>
      element === document.activeElement
        ? 'here'
        : document.activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING
          ? 'Tab'
          : 'Shift+Tab',
    )
    if (place === 'here') return
    await page.keyboard.press(place)
    await expectFocusKept(page)
  }
  throw new Error(`The keyboard does not reach ${name}.`)
}

async function choose(page: Page, role: 'button' | 'link', name: string | RegExp) {
  await tabTo(page, role, name)
  await page.keyboard.press('Enter')
}

test("a site's payment is signed and executed by keyboard alone, and the focus never falls to the page", async ({
  setUp,
  openDapp,
}) => {
  const { browser } = await setUp()
  const dapp = await openDapp(browser)
  await choose(dapp, 'button', 'Send')
  const review = await approvalOf(browser)
  await choose(review, 'button', 'Sign')
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await expectFocusKept(review)
  await choose(review, 'button', 'Execute')
  await expect(review.getByText('Executed', { exact: true })).toBeVisible()
  await expectFocusKept(review)
  expect((await receiptOf(dapp)).status).toBe('success')
})

test('a payment from "New transaction" goes through the queue by keyboard alone', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe } = await setUp()
  await browser.command('saveContacts', {
    entries: [{ chainId: chain.id, address: accounts[4], name: 'Rent' }],
  })
  const page = await browser.open('app-host.html')
  await choose(page, 'button', 'New transaction')
  await choose(page, 'link', /^Send tokens/)
  await tabTo(page, 'combobox', 'Recipient')
  await page.keyboard.type('Rent')
  await tabTo(page, 'textbox', 'Amount')
  await page.keyboard.type('2\n')
  await expect(page.getByRole('heading', { name: 'Send 2 ETH to Rent' })).toBeVisible()
  await expectFocusKept(page)
  await choose(page, 'button', 'Sign')
  await expect(page.getByText('1 of 2 signed')).toBeVisible()
  await expectFocusKept(page)
  await choose(page, 'link', /^Queue/)
  await choose(page, 'link', /^Send 2 ETH to Rent/)
  await expect(page.getByText(`Proposed by ${alice.slice(0, 6)}`)).toBeVisible()
  await expectFocusKept(page)
  await choose(page, 'button', 'Execute')
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  await expectFocusKept(page)
  expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('98'))
})
