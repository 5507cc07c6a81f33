import { alice, bob, carol } from '../../sandbox/chain'
import { fn, pay, usd } from '../chain/thefts/calls'
import { expect, press, test } from './fixtures'
import { addressOf, startTeam, usdc } from './team'

const region = (page, name: string) => page.getByRole('region', { name, exact: true })

test('behind a queued change of owners, every screen counts the signatures that will be needed', async ({
  sandbox,
  using,
}) => {
  const team = await startTeam(sandbox, using)
  const safes = { Treasury: await team.createSafe(1_000_000) }
  const safe = safes.Treasury
  const founder = await team.browserOf(bob, safes)
  const rise = await founder.propose(safe, [fn(safe, 'changeThreshold(uint256)', 3n)])
  const payment = await founder.propose(safe, [pay(usdc, addressOf('Design'), usd(80_000))])
  await founder.propose(safe, [fn(safe, 'removeOwner(address,address,uint256)', bob, carol, 2n)])
  await founder.propose(safe, [pay(usdc, addressOf('Support'), usd(5))])
  await founder.close()
  const finance = await team.browserOf(alice, safes)
  await finance.sync()
  for (const id of [rise, payment]) await finance.sign(id)
  await finance.close()

  const board = await team.browserOf(carol, safes)
  await board.sync()
  await board.killWorker()
  const page = await board.open('app-host.html')
  const mine = [/80,000 USDC.*2 of 3 signedNeeds Board seat/, /Remove the owner/]
  await expect(region(page, 'Waiting for you').getByRole('listitem')).toHaveText(mine)
  await expect(region(page, 'Waiting for others').getByRole('link')).toHaveText([
    /5 USDC.*1 of 2 signedNeeds Finance$/,
  ])
  await expect(region(await board.open('popup.html'), 'Waiting for you').getByRole('listitem')).toHaveText([
    /threshold to 3.*Ready$/,
    ...mine,
  ])
  await page.getByRole('link', { name: /80,000 USDC/ }).click()
  await expect(region(page, 'Safe, network and asker')).toContainText('2 of 3 signed')
  await page.goBack()
  await page.getByRole('link', { name: /Send 5 USDC/ }).click()
  await expect(page.getByText('removes Board seat, whose signature will then not count')).toBeVisible()
})

test("Home counts a token that arrives, pays a Safe by its name, and does not say 'nothing' of a queue that it cannot read", async ({
  sandbox,
  using,
}) => {
  test.slow()
  const team = await startTeam(sandbox, using)
  const safes = { Treasury: await team.createSafe(1_000_000), Grants: await team.createSafe(0) }
  const browser = await team.browserOf(alice, safes)
  const page = await browser.open('app-host.html')
  await expect(page.getByText('$1,400,000.00')).toBeVisible()
  await expect(page.getByText('Nothing needs your signature')).toBeVisible()
  await team.mint(usdc, safes.Treasury, usd(500_000))
  await expect(page.getByText('$1,900,000.00')).toBeVisible({ timeout: 80_000 })

  team.gateway.mode = 'down'
  await browser.sync().catch(() => {})
  for (const each of [page, await browser.open('popup.html')]) {
    await expect(each.getByText(/The queue of .* could not be read/)).toBeVisible()
    await expect(each.getByText('Nothing needs your signature')).toHaveCount(0)
  }

  await page.goto(`${browser.base}/app-host.html#/safes/1/${safes.Treasury}/assets/send`)
  await page.getByLabel('Recipient').fill('grants')
  await page.getByLabel('Amount').fill('1')
  await press(page, 'Review')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Send 1 ETH to Grants')
})
