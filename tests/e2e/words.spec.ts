import type { Locator, Page } from '@playwright/test'
import { Interface } from 'ethers'
import { accounts, alice, bob, carol } from '../../sandbox/chain'
import { audit, expect, press, test } from './fixtures'

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true })

async function expectFault(control: Locator, message: RegExp) {
  await expect(control).toHaveAccessibleDescription(message)
  await expect(control).toBeFocused()
  await expect(control).toBeInViewport()
}

const caretOf = (control: Locator) => control.evaluate((area: HTMLTextAreaElement) => area.selectionStart)

const saveNames = (browser, chainId: number, names: [string, string][]) =>
  browser.command('saveContacts', { entries: names.map(([address, name]) => ({ chainId, address, name })) })

async function undoByKeyboard(page: Page) {
  await expect(page.getByRole('button', { name: 'Undo' })).toBeFocused()
  await page.keyboard.press('Enter')
}

test("the options' forms put an error at its field and line, and what they remove can be undone", async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safeId } = await setUp()
  await saveNames(browser, chain.id, [[chain.usdc, 'Dollars']])
  const page = await browser.open('options.html#/networks')
  await page.setViewportSize({ width: 800, height: 420 })
  await press(page, 'Edit Sandbox')
  await field(page, 'Nodes').fill(`${chain.url}\n\nnode.test`)
  await press(page, 'Save network')
  await expectFault(field(page, 'Nodes'), /^Nodes: line 2 must be an http/)
  expect(await caretOf(field(page, 'Nodes'))).toBe(chain.url.length + 1)
  await audit(page, 'network-fault')
  await field(page, 'Name').fill('')
  await press(page, 'Save network')
  await expectFault(field(page, 'Name'), /^Name must not be empty/)
  await page.keyboard.press('Escape')

  await page.getByRole('link', { name: 'Contracts' }).click()
  await field(page, 'Contract').fill('Dollars')
  await field(page, 'ABI').fill('[\n  {"type": "function", "name": "f"},\n]')
  await press(page, 'Save the ABI')
  await expectFault(field(page, 'ABI'), /Line 3, column 1: no comma may stand before '\]'/)
  await field(page, 'ABI').fill('f()')
  await press(page, 'Save the ABI')
  await press(page, `Remove the ABI of ${chain.usdc}`)
  await expect(page.getByText('No contracts of your own yet')).toBeVisible()
  await undoByKeyboard(page)
  await expect(page.getByText('ABI with 1 function')).toBeVisible()
  await expect(page.getByRole('main')).toBeFocused()

  await browser.command('removeSafe', { id: safeId })
  await page.getByRole('link', { name: 'Networks' }).click()
  await press(page, 'Edit Sandbox')
  await press(page, 'Remove')
  await expect(page.getByLabel('Use Sandbox')).toHaveCount(0)
  await undoByKeyboard(page)
  await expect(page.getByLabel('Use Sandbox')).toBeChecked()
})

test('the builder takes names for its contract and arguments, and puts a removed call back', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, route } = await setUp()
  await saveNames(browser, chain.id, [
    [chain.guestbook, 'Guestbook'],
    [alice, 'Ann'],
    [bob, 'Twin'],
    [carol, 'twin'],
  ])
  const signature = 'pay((address payee, uint8 share) part, address[] others)'
  await browser.command('saveAbi', { chainId: chain.id, address: chain.guestbook, text: signature })
  const page = await browser.open(route('builder'))
  await field(page, 'To').fill('guestbook')
  await field(page, 'payee').fill('Twin')
  await field(page, 'share').fill('300')
  await press(page, 'Paste others as text')
  await field(page, 'others').fill(`[Ann, ${bob}]`)
  await press(page, 'Add to the batch')
  await expectFault(field(page, 'payee'), /^Several addresses are named 'Twin'/)
  await field(page, 'payee').fill('ann')
  await press(page, 'Add to the batch')
  await expectFault(field(page, 'share'), /^300 does not fit in uint8/)
  await audit(page, 'builder-fault')
  await field(page, 'share').fill('3')
  await press(page, 'Add to the batch')
  const calls = async () => (await browser.command('listRows', { table: 'drafts' }))[0]?.calls
  const data = new Interface([`function ${signature}`]).encodeFunctionData('pay', [
    [alice, 3],
    [alice, bob],
  ])
  await expect.poll(calls).toMatchObject([{ to: chain.guestbook, data }])

  await press(page, 'Remove 1')
  await expect.poll(calls).toBeUndefined()
  await undoByKeyboard(page)
  await expect.poll(calls).toMatchObject([{ data }])
  await press(page, 'Clear')
  await field(page, 'To').fill('Ann')
  await press(page, 'Add to the batch')
  await expect.poll(calls).toMatchObject([{ to: alice }])
  await press(page, 'Undo')
  await expect(page.getByRole('alert')).toContainText('The batch has changed since')
  expect(await calls()).toMatchObject([{ to: alice }])
})

test('owners and modules are given by name, and a wrong one is pointed out', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, route } = await setUp()
  await saveNames(browser, chain.id, [
    [alice, 'Ann'],
    [chain.guestbook, 'Guestbook'],
    [accounts[8], 'Auditor'],
  ])
  const page = await browser.open('app-host.html#/create')
  await field(page, 'Sandbox').check()
  await field(page, 'Owner 1').fill('Auditor')
  await press(page, 'Add an owner')
  await field(page, 'Owner 2').fill('Anne')
  await press(page, 'Show its address')
  await expectFault(field(page, 'Owner 2'), /no contact on Sandbox has that name/)
  await audit(page, 'create-fault')
  await field(page, 'Owner 2').fill('Ann')
  await press(page, 'Show its address')
  await expect(page.getByText(accounts[8])).toBeVisible()

  await page.goto(`${browser.base}/${route('settings')}`)
  await field(page, 'Owner 3').fill('Ann')
  await press(page, 'Review changes')
  await expectFault(field(page, 'Owner 3'), /is listed twice/)
  await field(page, 'New module').fill('Guestbook')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { level: 1 })).toContainText(/module.*Guestbook|Guestbook.*module/)
})

test('a sheet opens at its wrong line, whose receiver can be given by name, and a removed line comes back', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, route } = await setUp()
  await saveNames(browser, chain.id, [[carol, 'Cy']])
  const page = await browser.open(route('payouts'))
  const rows = Array.from({ length: 80 }, (_, index) => `,${index === 58 ? '0x12' : bob},0.001`)
  await page.getByLabel(/^Paste cells/).fill(['token,receiver,amount', ...rows].join('\n'))
  await press(page, 'Preview')
  const edit = page.getByRole('button', { name: 'Edit line 60' })
  await expect(edit).toBeFocused()
  await expect(edit).toBeInViewport()
  await audit(page, 'payouts-fault')
  await page.keyboard.press('Enter')
  await field(page, 'Line 60 receiver').fill('Cyril')
  await page.keyboard.press('Enter')
  await expectFault(field(page, 'Line 60 receiver'), /no contact on Sandbox has that name/)
  await field(page, 'Line 60 receiver').fill('Cy')
  await page.keyboard.press('Enter')
  await expect(page.getByText('80 to pay, 1 skipped, 0 wrong')).toBeVisible()
  await expect(page.getByText(carol)).toBeVisible()
  await expect(edit).toBeFocused()

  await press(page, 'Remove line 60')
  await press(page, 'Remove line 61')
  await expect(page.getByText('78 to pay')).toBeVisible()
  await audit(page, 'payouts-undo')
  await undoByKeyboard(page)
  await expect(page.getByText('79 to pay')).toBeVisible()
  await press(page, 'Put back line 60')
  await expect(page.getByText('80 to pay, 1 skipped, 0 wrong')).toBeVisible()
})

test('an app, a plan and a Safe are removed at once and come back, and only unshared signatures bring a question', async ({
  sandbox,
  setUp,
}) => {
  const { browser, safeId, route } = await setUp()
  await browser.command('saveApp', { id: `${sandbox.dapp.url}/`, name: 'Swap', isCustom: true })
  const page = await browser.open(route('apps'))
  await press(page, 'Remove Swap')
  await expect(page.getByRole('link', { name: 'Swap' })).toHaveCount(0)
  await audit(page, 'apps-undo')
  await undoByKeyboard(page)
  await expect(page.getByRole('link', { name: 'Swap' })).toBeVisible()

  await page.goto(`${browser.base}/${route('details')}`)
  await press(page, 'Remove from Shards')
  await expect.poll(() => browser.rows('safes')).toEqual([])
  await browser.killWorker()
  await press(page, 'Undo')
  await expect(page.getByRole('button', { name: 'Remove from Shards' })).toBeVisible()

  const calls = [{ to: bob, value: 1n, data: '0x', operation: 0 }]
  const plan = await browser.command('createPlan', { title: 'Payroll', steps: [{ safe: safeId, calls }] })
  await page.goto(`${browser.base}/app-host.html#/plans/${plan}`)
  await press(page, 'Stop following')
  await undoByKeyboard(page)
  await press(page, 'Review step 1')
  await press(page, 'Sign')
  await expect(page.getByRole('link', { name: 'Open step 1' })).toBeVisible()

  await page.goto(`${browser.base}/${route('details')}`)
  await press(page, 'Remove from Shards')
  await expect(page.getByRole('dialog')).toContainText('The signatures of 1 proposal are on no server')
  await press(page, 'Remove')
  await undoByKeyboard(page)
  await expect.poll(async () => (await browser.rows('proposals'))[0]?.signatures.length).toBe(1)
})
