import { day } from '../../lib/core/constants'
import { planOwnership } from '../../lib/safe/settings'
import { accounts, alice, bob, carol, owners, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { expect, press, test } from './fixtures'
import { auditBothWidths, expectFocusKept } from './looks'
import { startTeam } from './team'

const newcomer = accounts[4]

test('a newcomer proves a key, and the review shows it to the author and to a co-owner', async ({
  sandbox,
  using,
}) => {
  const team = await startTeam(sandbox, using)
  const safe = await team.createSafe(1000)
  const [author, joiner] = await Promise.all([
    team.browserOf(alice, { Treasury: safe }),
    team.browserOf(newcomer, {}),
  ])
  const swap = planOwnership(safe, { owners, threshold: 2 }, { owners: [alice, bob, newcomer], threshold: 2 })
  const review = await author.open(`app-host.html#/proposals/${await author.propose(safe, swap)}`)
  await expect(review.getByText(/^There is no proof that .* can sign for this Safe$/)).toBeVisible()
  await auditBothWidths(review, 'proof-missing')

  const page = await joiner.open('app-host.html')
  await page.getByRole('link', { name: 'Prove your key' }).press('Enter')
  await expect(page.getByRole('heading', { name: 'Prove a key' })).toBeVisible()
  await page.getByLabel('Safe address or link').fill(`1:${safe}`)
  await page.keyboard.press('Enter')
  await expect(page.getByText(`Account: ${newcomer}`)).toContainText(`Safe: ${safe}`)
  await auditBothWidths(page, 'prove-key')
  await page.getByRole('button', { name: 'Sign the proof' }).press('Enter')
  const proof = await page.getByLabel('Your proof').inputValue()
  await expectFocusKept(page)
  await auditBothWidths(page, 'proof-made')
  expect(await joiner.rows('safes')).toEqual([])

  await review.getByRole('button', { name: 'Get a proof' }).press('Enter')
  await review.getByLabel('Their proof').fill(proof.slice(0, -20))
  await press(review, 'Check the proof')
  await expect(review.getByRole('alert')).toContainText('This proof is cut off')
  await auditBothWidths(review, 'proof-dialog')
  await review.getByLabel('Their proof').fill(proof)
  await press(review, 'Check the proof')
  await expect(review.getByText(/signed a proof for this Safe, dated/)).toBeVisible()
  await expectFocusKept(review)
  await review.getByText('The text and its signature').press('Enter')
  await expect(review.getByText(`Account: ${newcomer}`)).toBeVisible()
  await auditBothWidths(review, 'proof-shown')

  await press(review, 'Share')
  const link = await review.getByRole('textbox', { name: 'Link' }).inputValue()
  const opened = await (await team.browserOf(bob, {})).open('app-host.html#/open')
  await opened.getByLabel('Link from a co-owner').fill(link)
  await press(opened, 'Open')
  await expect(opened.getByText(/signed a proof for this Safe, dated/)).toBeVisible()
})

test('a Safe proves itself with a message that its owners sign', async ({ setUp, sandbox: { chain } }) => {
  const [{ browser, safe }, parent] = await Promise.all([setUp(), chain.createSafe({ threshold: 1 })])
  await browser.command('addSafe', { chainId: chain.id, safe: parent, name: 'Council' })
  const page = await browser.open('app-host.html#/prove-key')
  await page.getByLabel('Safe address or link').fill(safe)
  await press(page, 'Find Safe')
  await page.getByLabel('The owner is').selectOption('The Safe Council')
  await press(page, 'Review the message')
  await expect(page.getByText('its page gives the proof to pass on')).toBeVisible()
  await press(page, 'Sign')
  await press(page, 'Get the proof')
  const proof = await page.getByLabel('Your proof').inputValue()
  await auditBothWidths(page, 'proof-by-safe')

  await page.evaluate(() => (location.hash = '/prove-key'))
  await page.getByLabel('Their proof').fill(proof)
  await press(page, 'Check the proof')
  await expect(page.getByRole('region', { name: 'Add a proof' })).toContainText(`Council${parent}`)
  await auditBothWidths(page, 'proof-added')
})

test('Details tells when each owner last signed, and a quiet one proves the key', async ({
  setUp,
  sandbox: { chain },
}) => {
  const safe = await chain.createSafe()
  await executeOutside(chain, safe, { to: stranger, value: 1n }, [alice, bob])
  const { browser, route } = await setUp({ safe })
  const page = await browser.open(route('details'))
  const rowOf = (owner: string) => page.getByRole('listitem').filter({ hasText: owner })
  await expect(rowOf(alice)).toContainText('Last signed transaction 0, executed')
  await expect(rowOf(carol)).toContainText('No signature on the last transaction')
  await rowOf(carol).getByRole('button', { name: 'Get a proof' }).press('Enter')
  await page.getByRole('button', { name: 'Sign the proof' }).press('Enter')
  await expect(rowOf(carol)).toContainText('Proved the key in a text dated')
  await expect(page.getByText('Quiet for over')).toHaveCount(0)
  await auditBothWidths(page, 'last-signed')

  await page.clock.setSystemTime(Date.now() + 100 * day)
  await page.reload()
  await expect(rowOf(bob)).toContainText(/Quiet for over 90 days.*executed \d+ days ago/)
  await auditBothWidths(page, 'last-signed-quiet')
})
