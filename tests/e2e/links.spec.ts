import { toJson } from '../../lib/core/json'
import { typedDataOf } from '../../lib/safe/hashes'
import { call, toTransaction } from '../../lib/safe/transactions'
import { alice, bob } from '../../sandbox/chain'
import { walletLink } from '../support/links'
import { audit, expect, press, test } from './fixtures'
import { auditBothWidths } from './looks'
import { payroll, startTeam } from './team'

test('a reminder names who is missing and fits a chat, and it opens as a Safe{Wallet} link and typed data do', async ({
  sandbox,
  using,
}) => {
  const team = await startTeam(sandbox, using)
  const safe = await team.createSafe(500_000)
  const [author, coSigner] = await Promise.all([
    team.browserOf(alice, { Treasury: safe }),
    team.browserOf(bob, {}),
  ])
  const id = await author.propose(safe, payroll)
  const review = await author.open(`app-host.html#/proposals/${id}`)
  await review.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void Object.assign(window, { copied: text })
  })
  await press(review, 'Share')
  await audit(review, 'share-remind')
  await press(review, 'Remind')
  const reminder: string = await review.evaluate(() => (window as any).copied)
  expect(reminder.split('\n').slice(0, 2)).toEqual([
    'Transaction 0 of Treasury on Ethereum: Make 12 payments',
    'It needs 1 more signature. Not signed yet: Founder, Board seat.',
  ])
  expect(reminder.length).toBeLessThan(2000)

  const page = await coSigner.open('app-host.html#/open')
  const open = async (text: string) => {
    await page.evaluate(() => (location.hash = '/open'))
    await page.getByLabel('Link from a co-owner').fill(text)
    await press(page, 'Open')
  }
  await open(`https://app.safe.global/home?safe=eth:${safe}`)
  await expect(page.getByRole('alert')).toContainText(
    'This link leads to a Safe, and not to one of its proposals.',
  )
  await auditBothWidths(page, 'open-refused')
  for (const text of [walletLink('eth', safe, id.slice(2)), reminder]) {
    await open(text)
    await expect(page.getByRole('heading', { name: 'Make 12 payments' })).toBeVisible()
    expect(page.url()).toContain(id)
  }
  const transaction = toTransaction(call(bob, '0x', 10n ** 18n), 1n)
  await open(
    toJson(
      typedDataOf({ chainId: 1, safe, safeVersion: '1.4.1', payload: { kind: 'transaction', transaction } }),
    ),
  )
  await expect(page.getByRole('heading', { name: 'Send 1 ETH to Founder' })).toBeVisible()
})

test('a half-signed message is dismissed from the list, by keyboard', async ({ setUp, sandbox }) => {
  const { browser, safe, route } = await setUp({ chain: { backend: 'none' } })
  const file = {
    format: 'shards-proposal',
    version: 1,
    chainId: sandbox.chain.id,
    safe,
    safeVersion: '1.4.1',
  }
  for (const message of ['Accept the terms', 'Sign in to the forum'])
    await browser.command('openShared', { text: toJson({ ...file, message }) })
  const page = await browser.open(route('messages'))
  const buttons = page.getByRole('button', { name: /^Dismiss: / })
  await expect(buttons).toHaveCount(2)
  await auditBothWidths(page, 'messages-dismiss')
  await buttons.first().press('Enter')
  await expect(page.getByRole('dialog')).toContainText('other owners can still complete the message')
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).press('Enter')
  await expect(buttons).toHaveCount(1)
  expect(await browser.rows('proposals')).toMatchObject([
    { payload: { message: { text: 'Accept the terms' } } },
  ])
})

test("a co-owner's half-signed message is dismissed from its own page, and the server does not bring it back", async ({
  setUp,
  sandbox,
}) => {
  const author = await setUp({ chain: { backend: 'gateway' }, held: [alice] })
  const { browser, safe, safeId, route } = await setUp({
    chain: { backend: 'gateway' },
    held: [bob],
    safe: author.safe,
  })
  const file = {
    format: 'shards-proposal',
    version: 1,
    chainId: sandbox.chain.id,
    safe,
    safeVersion: '1.4.1',
  }
  const { id } = await author.browser.command('openShared', {
    text: toJson({ ...file, message: 'Accept the terms' }),
  })
  await author.browser.command('signProposal', {
    id,
    signer: { connection: `rpc:${author.holder.url}`, account: alice },
  })
  await author.browser.command('shareSignatures', { id, release: true })

  const page = await browser.open(route('messages'))
  await page.getByRole('link', { name: /Accept the terms/ }).click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Accept the terms')
  await press(page, /^Dismiss: /)
  await press(page.getByRole('dialog'), 'Dismiss')
  await expect(page.getByText('No messages')).toBeVisible()
  await browser.command('syncQueue', { id: safeId })
  expect(await browser.rows('proposals')).toEqual([])
})
