import type { Page } from '@playwright/test'
import { alice, bob, carol } from '../../sandbox/chain'
import { audit, expect, press, startTransaction, test } from './fixtures'

const batchOf = (page: Page) => page.getByRole('heading', { name: /^Batch of/ })

async function addPayment(page: Page, amount: string) {
  await page.getByLabel('To', { exact: true }).fill(bob)
  await page.getByLabel('ETH to send').fill(amount)
  await press(page, 'Add to the batch')
  await expect(page.getByRole('region', { name: 'Calls', exact: true })).toContainText(`Send ${amount} ETH`)
  await expect(page.getByLabel('ETH to send')).toHaveValue('')
}

test('the builder loses no calls for good to another draft or another tab', async ({ setUp }) => {
  const { browser, route, safeId } = await setUp()
  const page = await browser.open(route('builder'))
  const other = await browser.open(route('builder'))
  await expect(other.getByLabel('To', { exact: true })).toBeVisible()
  await addPayment(page, '1')
  await press(page, 'Save draft')
  await expect(batchOf(other)).toHaveText('Batch of 1 call')
  await addPayment(other, '2')
  await expect(batchOf(page)).toHaveText('Batch of 2 calls')
  await expect(
    browser.command('changeBatch', { draft: { id: safeId, safe: safeId, name: '', calls: [] }, seen: [] }),
  ).rejects.toThrow('changed in another tab')
  await press(page, 'Save draft')
  await expect(page.getByRole('button', { name: /^Load/ })).toHaveCount(2)

  await addPayment(page, '3')
  await page.getByLabel('Batch name').fill('Batch 2')
  await press(page, 'Save draft')
  await expect(page.getByText("Replaced the draft 'Batch 2', which had 2 calls.")).toBeVisible()
  await press(page, 'Undo')
  await expect(page.getByRole('button', { name: 'Load 2 calls' })).toBeVisible()
  await press(page, 'Load 1 call')
  await expect(page.getByText("Loaded 'Batch 1' in place of the batch of 3 calls.")).toBeVisible()
  await audit(page, 'builder-undo')
  await press(page, 'Undo')
  await expect(batchOf(page)).toHaveText('Batch of 3 calls')
  await press(page, 'Load 1 call')
  await expect(batchOf(page)).toHaveText('Batch of 1 call')
  await press(page, 'Load 2 calls')
  await expect(batchOf(other)).toHaveText('Batch of 2 calls')
  await press(page, 'Delete Batch 1')
  await expect(page.getByRole('button', { name: /^Load/ })).toHaveText(['Load 2 calls'])
})

test('a batch comes back from a discarded review, is gone once signed, and stays out of a replacement', async ({
  setUp,
}) => {
  const { browser, route } = await setUp()
  const page = await browser.open(route('builder'))
  await addPayment(page, '1')
  await press(page, 'Review batch')
  await press(page, 'Discard')
  await expect(batchOf(page)).toHaveText('Batch of 1 call')
  await press(page, 'Review batch')
  await press(page, 'Sign')
  await expect(page).toHaveURL(/proposals/)
  const proposal = page.url()
  await startTransaction(page, 'Builder')
  await expect(page.getByText('Last reviewed batch')).toBeVisible()
  await expect(batchOf(page)).toHaveCount(0)

  await addPayment(page, '2')
  await page.goto(proposal)
  await press(page, 'Replace')
  await expect(page.getByText('This will replace the transaction at nonce 0')).toBeVisible()
  await expect(batchOf(page)).toHaveCount(0)
  await addPayment(page, '3')
  await startTransaction(page, 'Builder')
  await expect(batchOf(page)).toHaveText('Batch of 1 call')
  await expect(page.getByRole('region', { name: 'Calls', exact: true })).toContainText('Send 2 ETH')
})

test("a contact's name is replaced only after a question, and its removal can be undone", async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser } = await setUp()
  const entry = (address, name) => ({ chainId: chain.id, address, name })
  await browser.command('saveContacts', { entries: [entry(alice, 'Ann'), entry(bob, 'Bud')] })
  const names = () => browser.command('readNames', { chainId: chain.id, addresses: [alice, bob, carol] })
  const page = await browser.open('app-host.html#/address-book')
  await press(page, 'New contact')
  await page.getByLabel('Name', { exact: true }).fill('Auditor')
  await page.getByLabel('Address', { exact: true }).fill(alice)
  await press(page, 'Save')
  await expect(page.getByRole('dialog', { name: "Rename 'Ann'?" })).toBeVisible()
  expect(await names()).toEqual({ [alice]: 'Ann', [bob]: 'Bud' })
  await press(page, 'Rename')

  const buffer = Buffer.from(`address,name,chainId\n${bob},Builder,${chain.id}\n${carol},Cy,${chain.id}`)
  const importFile = () =>
    page.getByLabel('Import').setInputFiles({ name: 'book.csv', mimeType: 'text/csv', buffer })
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await importFile()
  await expect(page.getByRole('dialog')).toContainText("'Bud' becomes 'Builder'")
  await audit(page, 'import-renames')
  await press(page, 'Cancel')
  expect(await names()).toEqual({ [alice]: 'Auditor', [bob]: 'Bud', [carol]: 'Cy' })
  await importFile()
  await press(page, "Use the file's names")
  await press(page, 'Remove Cy')
  await expect.poll(names).toEqual({ [alice]: 'Auditor', [bob]: 'Builder' })
  await audit(page, 'contact-undo')
  await press(page, 'Undo')
  await expect.poll(names).toEqual({ [alice]: 'Auditor', [bob]: 'Builder', [carol]: 'Cy' })
})
