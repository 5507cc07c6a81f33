import type { Page } from '@playwright/test'
import { type Address, stringToHex, zeroAddress } from 'viem'
import { accounts, alice, bob, type Chain, stranger } from '../../sandbox/chain'
import { approve, ether, fn, handOver, send, swap, usd } from '../chain/thefts/calls'
import { protocols } from '../support/protocols'
import {
  approvalOf,
  audit,
  call,
  connectedPage,
  expect,
  press,
  pressLast,
  test,
  type World,
} from './fixtures'

const button = (page: Pick<Page, 'getByRole'>, name: string) =>
  page.getByRole('button', { name, exact: true })
const risks = (page: Pick<Page, 'getByRole'>) => page.getByRole('list', { name: 'Risks' })
const box = (page: Pick<Page, 'getByLabel'>) => page.getByLabel(/^I have read the warnings in red/)
const payment = (amount: number) => [send(accounts[4], ether(amount))]

async function deploy(chain: Chain, name: string, ...args: unknown[]) {
  return chain.deploy((await protocols())[name], args)
}

/** A contract of the Safe's, and the call that gives it away. */
async function giveaway(chain: Chain, safe: Address) {
  const owned = await deploy(chain, 'Owned', safe)
  return handOver(owned, stranger)
}

async function review({ browser, safeId }: World, page: Page, calls: unknown[], safe = safeId) {
  const id = await browser.command('requestTransaction', { safe, calls })
  await page.goto(`${browser.base}/app-host.html#/requests/${id}`)
}

/** A button is also off while the checks run, so only clearing the box again shows that the box holds it. */
async function passGate(page: Pick<Page, 'getByRole' | 'getByLabel'>, warning: RegExp, name: string) {
  await expect(risks(page)).toContainText(warning)
  await expect(button(page, name)).toBeDisabled()
  await box(page).check()
  await expect(button(page, name)).toBeEnabled()
  await box(page).uncheck()
  await expect(button(page, name)).toBeDisabled()
  await box(page).check()
  await press(page, name)
}

const givenAway = /0x90F7/

test('a diverted swap is red and blocked until ticked, and its honest twin is not', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { usdc, dai } = chain
  const world = await setUp()
  const pool = await deploy(chain, 'Pool')
  const router = await deploy(chain, 'Router', zeroAddress, pool, zeroAddress, zeroAddress, 0n)
  await chain.send(usdc, fn(usdc, 'mint(address,uint256)', pool, usd(1e7)).data)
  await chain.send(dai, fn(dai, 'mint(address,uint256)', pool, ether(1e7)).data)
  const sale = (to: Address) => [approve(usdc, router, usd(5000)), swap(router, usd(5000), [usdc, dai], to)]
  const page = await world.browser.open('app-host.html')

  await review(world, page, sale(world.safe))
  await expect(page.getByRole('region', { name: 'What will happen' })).toContainText(/4,997\.5\d* DAI/)
  await expect(button(page, 'Sign')).toBeEnabled()
  await expect(button(page, 'Sign')).toHaveClass(/primary/)
  await expect(box(page)).toHaveCount(0)

  await review(world, page, sale(stranger))
  await expect(risks(page)).toContainText(/DAI/)
  await expect(button(page, 'Sign')).toHaveClass(/danger/)
  await audit(page, 'review-diverted')
  await passGate(page, /0x90F7/, 'Sign')
  await expect(page.getByText('1 of 2 signed')).toBeVisible()
})

test('"Execute all" stops at a grave risk, and runs once it is accepted', async ({
  sandbox: { chain },
  setUp,
}) => {
  const world = await setUp({ threshold: 1 })
  const page = await world.browser.open('app-host.html')
  await review(world, page, payment(1))
  await press(page, 'Sign only')
  await expect(page.getByText('1 of 1 signed')).toBeVisible()
  await review(world, page, [await giveaway(chain, world.safe)])
  await passGate(page, givenAway, 'Sign')
  await expect(page.getByText('1 of 1 signed')).toBeVisible()

  await page
    .getByRole('navigation', { name: 'Pages' })
    .getByRole('link', { name: /^Queue/ })
    .click()
  await press(page, 'Execute all 2 that are ready')
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByRole('heading', { name: /^Nonce/ })).toHaveText([/^Nonce 1: /])
  await audit(page, 'execute-all-stopped')
  await box(dialog).check()
  await press(dialog, 'Cancel')
  expect(await chain.readSafe(world.safe, 'nonce')).toBe(0n)

  await press(page, 'Execute all 2 that are ready')
  await passGate(dialog, givenAway, 'Execute all')
  await expect(page.getByText('The Safe is at nonce 2')).toBeVisible()
})

test('the basket, a plan and Sign everything each stay blocked until ticked', async ({
  sandbox: { chain, dapp },
  setUp,
}) => {
  const world = await setUp({ threshold: 3, held: [alice, bob] })
  const { browser, safe, safeId, route } = world
  const { to, data } = await giveaway(chain, safe)
  const site = await connectedPage(world, dapp.url)
  call(site, 'eth_sendTransaction', [{ to, data }]).catch(() => {})
  await pressLast(await approvalOf(browser), 'Add to basket')
  const page = await browser.open(route('basket'))
  await press(page, 'Review 1 request as one')
  await passGate(page, givenAway, 'Sign')
  await expect(page.getByText('1 of 3 signed')).toBeVisible()

  const steps = [{ safe: safeId, calls: [await giveaway(chain, safe)] }]
  const plan = await browser.command('createPlan', { title: 'Handover', steps })
  await page.goto(`${browser.base}/app-host.html#/plans/${plan}`)
  await press(page, 'Review step 1')
  await passGate(page, givenAway, 'Sign')
  await expect(page.getByText('1 of 3 signed')).toBeVisible()

  // The first tick must not carry over to the second proposal.
  await page.goto(`${browser.base}/app-host.html#/`)
  await page.getByRole('link', { name: 'Sign everything' }).click()
  for (const left of [2, 1]) {
    await expect(button(page, `Skip (${left} left)`)).toBeVisible()
    await expect(box(page)).not.toBeChecked()
    await passGate(page, givenAway, 'Sign')
  }
  await expect(page.getByText('Nothing more needs you')).toBeVisible()
})

test("a parent Safe stays blocked until its child's grave risk is ticked", async ({
  sandbox: { chain },
  setUp,
}) => {
  const world = await setUp()
  const child = await chain.createSafe({ owners: [world.safe, accounts[7]] })
  const { id } = await world.browser.command('addSafe', { chainId: chain.id, safe: child, name: 'Child' })
  const page = await world.browser.open('app-host.html')
  for (const way of ['Sign as Treasury', 'Approve on chain as Treasury']) {
    await review(world, page, [await giveaway(chain, child)], id)
    await press(page, way)
    await passGate(page, /For Child: .*0x90F7/, 'Sign')
    await expect(page.getByText('1 of 2 signed')).toBeVisible()
  }
})

test('a co-owner sees the asking site, and the warning of a sign-in to another', async ({
  sandbox: { dapp },
  setUp,
}) => {
  const chain = { backend: 'gateway' }
  const first = await setUp({ chain, held: [alice] })
  const site = await connectedPage(first, dapp.url)
  const text = `bank.test wants you to sign in with your Ethereum account:\n${first.safe}\n\nURI: https://bank.test`
  call(site, 'personal_sign', [stringToHex(text), first.safe]).catch(() => {})
  const wrongSite = /asks you to sign in to bank\.test/
  const approval = await approvalOf(first.browser)
  await passGate(approval, wrongSite, 'Sign')
  await expect.poll(async () => (await first.browser.rows('proposals'))[0]?.sharing.step).toBe('listed')
  await press(approval, 'Share')
  const link = await approval.getByLabel('Link', { exact: true }).inputValue()

  const byLink = await setUp({ held: [bob], safe: first.safe })
  const opened = await byLink.browser.open('app-host.html#/open')
  await opened.getByLabel('Link from a co-owner').fill(link)
  await press(opened, 'Open')
  await expect(opened.getByText(`Asked by ${dapp.url}, says the link or file`)).toBeVisible()
  await passGate(opened, wrongSite, 'Sign')
  await expect(opened.getByText('2 of 2 signed')).toBeVisible()

  const byGateway = await setUp({ chain, held: [bob], safe: first.safe })
  const listed = await byGateway.browser.open(byGateway.route('messages'))
  await listed.getByRole('link', { name: /Sign in to bank\.test/ }).click()
  await expect(listed.getByText(`Asked by ${dapp.url}, says the server`)).toBeVisible()
  await passGate(listed, wrongSite, 'Sign')
  await expect(listed.getByText('2 of 2 signed')).toBeVisible()
})
