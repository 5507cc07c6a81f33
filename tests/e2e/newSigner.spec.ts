import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { builtInChains } from '../../lib/core/chains'
import { launch } from '../../sandbox/browser'
import { accounts, alice, bob, stranger } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { fn, pay, usd } from '../chain/thefts/calls'
import { altered, resigned } from '../support/teamFiles'
import { approvalOf, audit, call, connectedPage, expect, press, test } from './fixtures'
import { auditBothWidths } from './looks'

const [payroll, bookkeeper] = [accounts[6], accounts[7]]
const note = 'March payroll, as voted'

const choose = (page: Page, text: string) =>
  page
    .getByRole('region', { name: 'Join a team' })
    .locator('input[type=file]')
    .setInputFiles({ name: 'shards-team.json', mimeType: 'application/json', buffer: Buffer.from(text) })

async function openLink(browser, link: string) {
  const page = await browser.open('app-host.html#/open')
  await page.getByLabel('Link from a co-owner').fill(link)
  await press(page, 'Open')
  return page
}

const linkOn = (page: Page) => page.getByRole('dialog').getByLabel('Link', { exact: true }).inputValue()

for (const backend of ['gateway', 'none'])
  test(`a non-owner proposes with a note, a new signer starts from the team file, and two owners finish: ${backend}`, async ({
    sandbox,
    setUp,
    using,
  }) => {
    const { chain } = sandbox
    const hasServer = backend === 'gateway'
    const owner = await setUp({ chain: { backend }, held: [alice] })
    const [proposer, newcomer, bobsWallet] = await Promise.all([
      setUp({ chain: { backend }, held: [bookkeeper], safe: owner.safe }),
      using(launch()),
      using(startKeyHolder({ [chain.id]: chain.url }, [bob])),
    ])
    for (const builtIn of builtInChains) await newcomer.command('saveChain', { ...builtIn, enabled: false })
    await newcomer.command('saveSettings', { gatewayUrl: 'http://127.0.0.1:9', relayUrl: sandbox.relay.url })

    await owner.browser.command('saveContacts', {
      entries: [
        { chainId: 0, address: alice, name: 'Finance' },
        { chainId: chain.id, address: payroll, name: 'Payroll' },
        { chainId: chain.id, address: chain.guestbook, name: 'Minutes' },
      ],
    })
    await owner.browser.command('watchToken', { safe: owner.safeId, token: chain.usdc })
    await owner.browser.command('saveAbi', {
      chainId: chain.id,
      address: chain.guestbook,
      text: 'sign(string entry)',
    })
    const desk = await owner.browser.open('app-host.html#/team-file')
    await expect(desk.getByText('It will hold 3 names, 1 token and 1 ABI')).toBeVisible()
    if (hasServer) await auditBothWidths(desk, 'team-file')
    const [download] = await Promise.all([desk.waitForEvent('download'), press(desk, 'Sign and save')])
    const text = readFileSync(await download.path(), 'utf8')
    if (hasServer) {
      await desk.goto(`${owner.browser.base}/${owner.route('details')}`)
      await press(desk, 'Add a delegate')
      await desk.getByRole('dialog').getByLabel('Delegate', { exact: true }).fill(bookkeeper)
      await desk.getByLabel('Label').fill('Bookkeeper')
      await press(desk, 'Sign and add')
      await expect(desk.getByText('The delegate was added.')).toBeVisible()
    }

    const page = await newcomer.open('app-host.html')
    await choose(
      page,
      altered(text, ({ names }) => Object.assign(names[1], { address: stranger })),
    )
    await expect(page.getByRole('alert')).toContainText('it was changed after it was signed')
    const dialog = page.getByRole('dialog')
    await choose(page, await resigned(chain, text, stranger))
    await dialog.getByRole('checkbox', { name: /^Add the network Sandbox/ }).check()
    await expect(dialog.getByRole('alert')).toContainText('who is not an owner of')
    await expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled()
    await press(dialog, 'Cancel')
    expect(await newcomer.rows('safes')).toEqual([])
    await choose(page, text)
    await expect(dialog.getByText('Not checked')).toBeVisible()
    for (const box of await dialog.getByRole('checkbox').all()) await box.check()
    await expect(dialog.getByText('The signer is an owner')).toBeVisible()
    if (hasServer) await auditBothWidths(page, 'team-import')
    await press(dialog, 'Import')
    await expect(page.getByText('Imported the team file, with 1 Safe.')).toBeVisible()
    await newcomer.command('connectWallet', { wallet: 'rpc', url: bobsWallet.url })

    const before = await chain.tokenBalance(chain.usdc, payroll)
    const calls = [pay(chain.usdc, payroll, usd(300)), fn(chain.guestbook, 'sign(string)', 'Paid')]
    const dapp = await connectedPage(proposer, sandbox.dapp.url)
    const asked = call(dapp, 'wallet_sendCalls', [
      {
        version: '2.0.0',
        chainId: '0x7a69',
        atomicRequired: true,
        calls: calls.map(({ to, data }) => ({ to, data })),
      },
    ])
    asked.catch(() => {})
    const approval = await approvalOf(proposer.browser)
    await approval.getByLabel('Note for co-owners').fill(note)
    await press(approval, hasServer ? 'Propose' : 'Share unsigned')

    let review = page
    if (hasServer) {
      await expect
        .poll(async () => (await proposer.browser.rows('proposals'))[0]?.sharing.step)
        .toBe('listed')
      await page.goto(`${newcomer.base}/${owner.route('queue')}`)
      await page.getByRole('link', { name: new RegExp(note) }).click()
    } else review = await openLink(newcomer, await linkOn(approval))
    await expect(review.getByRole('figure')).toContainText(note)
    await expect(review.getByText('Send 300 USDC to Payroll').first()).toBeVisible()
    await expect(review.getByText(/sign on Minutes/).first()).toBeVisible()
    await expect(review.getByText('0 of 2 signed')).toBeVisible()
    await audit(review, `new-signer-${backend}`)
    await press(review, 'Sign')
    await expect(review.getByText('1 of 2 signed')).toBeVisible()

    let last = desk
    if (hasServer) {
      await desk.goto(`${owner.browser.base}/${owner.route('queue')}`)
      await desk.getByRole('link', { name: new RegExp(note) }).click()
    } else {
      await press(review, 'Share')
      last = await openLink(owner.browser, await linkOn(review))
    }
    await expect(last.getByRole('figure')).toContainText(note)
    await press(last, 'Execute')
    await expect.poll(() => chain.tokenBalance(chain.usdc, payroll)).toBe(before + usd(300))
    await last.goto(`${owner.browser.base}/${owner.route('history')}`)
    await expect(last.getByText(note)).toBeVisible()
  })
