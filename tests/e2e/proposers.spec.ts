import type { Page } from '@playwright/test'
import { accounts, alice, bob } from '../../sandbox/chain'
import { approvalOf, audit, expect, press, receiptOf, test } from './fixtures'
import { auditBothWidths } from './looks'

const chain = { backend: 'gateway' }
const [clerk, payee] = [accounts[4], accounts[6]]

async function draftPayment(page: Page, note: string) {
  await press(page, 'Send ETH')
  await page.getByLabel('Recipient').fill(payee)
  await page.getByLabel('Amount').fill('2')
  await press(page, 'Review')
  await page.getByLabel('Note for co-owners').fill(note)
}

test('an owner adds a delegate, who proposes with a note from a dapp and from a screen, and removes it', async ({
  setUp,
  openDapp,
}) => {
  const owners = await setUp({ chain, held: [alice, bob] })
  const office = await setUp({ chain, held: [clerk], safe: owners.safe })
  const page = await owners.browser.open(owners.route('details'))
  await page.getByRole('button', { name: 'Add a delegate' }).press('Enter')
  await page.getByLabel('Delegate', { exact: true }).fill(clerk)
  const focusAtError = await page.evaluateHandle(() => ({
    // Before any key that is pressed as the error appears.
    isAtFault: new Promise((done) =>
      new MutationObserver(() => {
        if (!document.querySelector('[aria-invalid="true"]')) return
        const read = () => done(document.activeElement?.ariaInvalid)
        ;(window as any).scheduler.postTask(read, { priority: 'user-blocking' })
      }).observe(document, { subtree: true, attributes: true }),
    ),
  }))
  await press(page, 'Sign and add')
  await expect(page.getByRole('alert')).toContainText('Give it a label')
  expect(await focusAtError.evaluate(({ isAtFault }) => isAtFault)).toBe('true')
  await page.keyboard.type('Bookkeeper <b>')
  await audit(page, 'delegate-add')
  await page.keyboard.press('Enter')
  await expect(page.getByText('The server labels it “Bookkeeper <b>”')).toBeVisible()
  await page.getByText('The server labels it').scrollIntoViewIfNeeded()
  await auditBothWidths(page, 'delegates')

  const dapp = await openDapp(office.browser)
  await press(dapp, 'Send')
  const approval = await approvalOf(office.browser)
  await approval.getByLabel('Note for co-owners').fill('Invoice 17, R&D')
  await expect(approval.getByText('The server makes it public, for good.')).toBeVisible()
  await expect(approval.getByText('You are a delegate.')).toBeVisible()
  await audit(approval, 'delegate-review')
  await press(approval, 'Propose')
  await expect(approval.getByText('Proposed by the delegate')).toBeVisible()
  await expect(approval.getByText("It is in the owners' queue.")).toBeVisible()
  await audit(approval, 'delegate-proposed')

  const screen = await office.browser.open(office.route('assets'))
  await draftPayment(screen, 'Rent for March. '.repeat(12))
  await expect(screen.getByText(/The server makes it public, and cuts it after/)).toBeVisible()
  await press(screen, 'Propose')
  await expect
    .poll(async () => (await office.browser.rows('proposals')).map(({ sharing }) => sharing.step))
    .toEqual(['listed', 'listed'])

  await page.goto(`${owners.browser.base}/${owners.route('queue')}`)
  await expect(page.getByRole('link', { name: /Send 2 ETH/ })).toContainText(/from the server: Rent.*…/)
  const row = page.getByRole('link', { name: /Send 1 ETH/ })
  await expect(row).toContainText('by the delegate')
  await auditBothWidths(page, 'delegate-queue')
  await row.click()
  await expect(page.getByText('0 of 2 signed')).toBeVisible()
  await expect(page.getByRole('figure')).toHaveText(/Note from the server.*Invoice 17, R&D$/)
  await audit(page, 'delegate-proposal')
  await press(page, 'Sign')
  await press(page, 'Execute')
  expect((await receiptOf(dapp)).status).toBe('success')
  await page.goto(`${owners.browser.base}/${owners.route('history')}`)
  await expect(page.getByText('Note from the server: Invoice 17, R&D')).toBeVisible()
  await audit(page, 'note-history')

  await page.goto(`${owners.browser.base}/${owners.route('details')}`)
  await press(page, `Remove the delegate ${clerk}`)
  await audit(page, 'delegate-remove')
  await press(page, 'Sign and remove')
  await expect(page.getByText('The delegate was removed.')).toBeVisible()
  await expect(page.getByText('The server labels it')).toBeHidden()
})

test('someone with no wallet shares a payment unsigned, and an owner opens it with its note', async ({
  setUp,
}) => {
  const owners = await setUp()
  const office = await setUp({ safe: owners.safe, connect: false })
  const screen = await office.browser.open(office.route('assets'))
  await draftPayment(screen, 'Deposit for the office')
  await audit(screen, 'unsigned-draft')
  await press(screen, 'Share unsigned')
  const link = await screen.getByLabel('Link', { exact: true }).inputValue()
  await screen.keyboard.press('Escape')
  await expect(screen.getByText('Its owners see it only if you send them its link')).toBeVisible()
  await auditBothWidths(screen, 'unsigned-proposal')

  const page = await owners.browser.open('app-host.html#/open')
  await page.getByLabel('Link from a co-owner').fill(link)
  await press(page, 'Open')
  await expect(page.getByRole('figure')).toHaveText(/Note from a link or file.*Deposit for the office$/)
  await press(page, 'Sign')
  await expect(page.getByText('1 of 2 signed')).toBeVisible()
})

test('a draft keeps its note through a reload, and can be proposed as soon as its author is made a delegate', async ({
  setUp,
  sandbox,
}) => {
  const office = await setUp({ chain, held: [clerk] })
  const screen = await office.browser.open(office.route('assets'))
  await draftPayment(screen, 'Rent for March')
  await screen.reload()
  await expect(screen.getByLabel('Note for co-owners')).toHaveValue('Rent for March')
  await expect(screen.getByText('The server does not list you as a delegate.')).toBeVisible()
  const connect = screen.getByRole('button', { name: 'Connect another wallet' })
  expect(await connect.evaluate((button) => button.scrollWidth - button.clientWidth)).toBe(0)
  await audit(screen, 'no-delegate')

  const entry = { delegate: clerk, delegator: alice, label: 'Clerk' }
  sandbox.ledger.delegates.all.push({ ...entry, safe: null })
  await press(screen, 'Ask again')
  await expect(screen.getByText('which the gateway does not accept')).toBeVisible()
  sandbox.ledger.delegates.all.splice(-1, 1, { ...entry, safe: office.safe })
  await press(screen, 'Ask again')
  await press(screen, 'Propose')
  await expect(screen.getByText("It is in the owners' queue.")).toBeVisible()
  await expect(screen.getByRole('figure')).toContainText('Rent for March')
})

test('an owner who can execute alone is told that the note then reaches no server', async ({
  setUp,
  sandbox,
}) => {
  const { browser, safe, route } = await setUp({ chain, threshold: 1, held: [alice] })
  const screen = await browser.open(route('assets'))
  await draftPayment(screen, 'Rent for March')
  await expect(
    screen.getByText('If you execute without signing first, it stays in this browser.'),
  ).toBeVisible()
  await press(screen, 'Execute')
  await expect(screen.getByText('Executed', { exact: true })).toBeVisible()
  expect([...sandbox.ledger.transactions.values()].filter((each) => each.safe === safe)).toEqual([])
})
