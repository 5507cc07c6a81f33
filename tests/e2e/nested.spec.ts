import { alice, bob, carol } from '../../sandbox/chain'
import { approvalOf, audit, expect, press, receiptOf, test } from './fixtures'
import { auditBothWidths } from './looks'

for (const [backend, source] of [
  ['gateway', 'from the server'],
  ['none', 'from a link or file'],
])
  test(`with backend ${backend}, a parent's co-owner reads the child's payment, and the child's page follows`, async ({
    sandbox: { chain },
    setUp,
    openDapp,
  }) => {
    const author = await setUp({ chain: { backend }, held: [alice] })
    const coOwner = await setUp({ chain: { backend }, held: [bob], safe: author.safe })
    const safe = await chain.createSafe({ owners: [author.safe, carol], threshold: 1 })
    const { id } = await author.browser.command('addSafe', { chainId: chain.id, safe, name: 'Grants' })
    await author.browser.command('saveSettings', { currentSafe: id })
    const dapp = await openDapp(author.browser)
    await press(dapp, 'Send')
    const child = await approvalOf(author.browser)
    await child.getByLabel('Note for co-owners').fill('Grant 4')
    await audit(child, `nested-draft-${backend}`)
    const opening = author.browser.context.waitForEvent('page')
    await press(child, 'Approve on chain as Treasury')
    const parent = await opening
    await press(parent, 'Sign')
    await expect(parent.getByRole('button', { name: 'Open that proposal' })).toBeVisible()
    await audit(parent, `nested-parent-${backend}`)

    await expect(
      child.getByText('The approval of Treasury waits for its owners: 1 of 2 signed, at nonce 0.'),
    ).toBeVisible()
    await expect(child.getByRole('button', { name: /as Treasury/ })).toHaveCount(0)
    await audit(child, `nested-pending-${backend}`)

    const page = await coOwner.browser.open(
      backend === 'none' ? 'app-host.html#/open' : coOwner.route('queue'),
    )
    if (backend === 'none') {
      await press(parent, 'Share')
      const link = await parent.getByLabel('Link', { exact: true }).inputValue()
      await page.getByLabel('Link from a co-owner').fill(link)
      await press(page, 'Open')
    } else await page.getByRole('link', { name: /Send 1 ETH/ }).click()
    await parent.close()
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(
      /^Approve a transaction of the Safe .*: Send 1 ETH to /,
    )
    await expect(page.getByText(`came ${source}. Shards has checked`)).toBeVisible()
    await expect(page.getByRole('figure')).toContainText('Grant 4')
    await auditBothWidths(page, `nested-co-owner-${backend}`)
    await press(page, 'Execute')

    await expect(child.getByText('1 of 1 signed')).toBeVisible()
    await expect(child.getByText('The approval of Treasury')).toBeHidden()
    await press(child, 'Execute')
    expect((await receiptOf(dapp)).status).toBe('success')
  })
