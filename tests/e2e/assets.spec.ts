import { parseEther } from 'viem'
import { transferCall } from '../../lib/safe/tokens'
import { stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal, startNodeProxy } from '../support/nodeProxy'
import { audit, expect, press, test } from './fixtures'
import { auditBothWidths, expectFocusKept } from './looks'

const mintDeed = (chain, safe, id: bigint) =>
  chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [safe, id])
const rowsOf = (page) => page.getByRole('region', { name: 'NFTs' }).getByRole('listitem')

test('asks how many of an ERC-1155 to send, refuses more than is held, and returns to the NFTs', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  await chain.write(chain.tickets, chain.contracts.Tickets.abi, 'mint', [safe, 7n, 1200n])
  await chain.write(chain.tickets, chain.contracts.Tickets.abi, 'mint', [safe, 2n ** 255n, 10n ** 24n])
  await mintDeed(chain, safe, 9001n)
  const page = await browser.open(route('assets/nfts'))
  await expect(rowsOf(page).filter({ hasText: '#7' })).toContainText('1,200 held')
  await auditBothWidths(page, 'nfts')

  await press(page, 'Send NFT #7')
  await expect(page.getByText('The Safe holds 1,200')).toBeVisible()
  await page.getByLabel('Recipient').fill(stranger)
  const refusals = { 1201: 'holds only 1,200', 0: 'more than zero', 1.5: 'Use a whole number' }
  for (const [quantity, message] of Object.entries(refusals)) {
    await page.getByLabel('Quantity').fill(quantity)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('alert')).toContainText(message)
  }
  await auditBothWidths(page, 'send-nft')
  await page.getByLabel('Quantity').fill('25')
  await press(page, 'Review')
  await expect(page).toHaveURL(/requests/)
  const [{ ask }] = await browser.rows('requests')
  expect(ask.calls).toEqual([
    transferCall(safe, { standard: 'erc1155', token: chain.tickets, to: stranger, id: 7n, amount: 25n }),
  ])
  await page.goBack()
  await expect(rowsOf(page)).toHaveCount(3)
})

test('an open list drops the NFT that left and gains the one that came, while the gateway lags', async ({
  sandbox: { chain, gateway },
  setUp,
  using,
}) => {
  const { browser, safe, route } = await setUp({ chain: { backend: 'gateway' } })
  await mintDeed(chain, safe, 9002n)
  const page = await browser.open(route('assets/nfts'))
  await expect(rowsOf(page)).toHaveText([/Sandbox Deeds #9002/])
  gateway.mode = 'stale'
  await using({ close: () => Object.assign(gateway, { mode: 'normal' }) })
  await executeOutside(
    chain,
    safe,
    transferCall(safe, { standard: 'erc721', token: chain.deeds, to: stranger, id: 9002n }),
  )
  await mintDeed(chain, safe, 9003n)
  await expect(rowsOf(page)).toHaveText([/Sandbox Deeds #9003/])
})

test('says how far a slow search has come, and goes on by itself', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const node = await using(startNodeProxy(chain.url))
  const { browser, safe, route } = await setUp({ chain: { rpcUrls: [node.url] } })
  await mintDeed(chain, safe, 9004n)
  await chain.client.mine({ blocks: 800 })
  node.delay = 200
  node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && !params[0].address && params[0].toBlock - params[0].fromBlock >= 20
      ? refusal(400, -32602, 'block range greater than 20 max')
      : undefined
  const page = await browser.open(route('assets/nfts'))
  await expect(page.getByText(/Searching the chain: back to block \d+/)).toBeVisible()
  await expect(page.getByText('No NFT found')).toBeHidden()
  await audit(page, 'nft-search')
  node.delay = 0
  await expect(rowsOf(page)).toHaveText([/#9004/])
  await expect(page.getByText("back to the Safe's creation")).toBeVisible()
})

test('where the node allows no search, says so and takes an NFT by collection and id', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const node = await using(startNodeProxy(chain.url))
  node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && !params[0].address
      ? refusal(400, -32701, 'Please specify an address')
      : undefined
  const { browser, safe, route } = await setUp({ chain: { rpcUrls: [node.url] } })
  await mintDeed(chain, safe, 9005n)
  const page = await browser.open(route('assets/nfts'))
  await expect(page.getByText('does not allow a search across all collections')).toBeVisible()
  await auditBothWidths(page, 'nfts-refused')

  await press(page, 'Add an NFT')
  await page.getByLabel('Collection address').fill(chain.deeds)
  await page.getByLabel('Token id').fill('9999')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('does not hold this NFT')
  await audit(page, 'add-nft')
  await page.getByLabel('Token id').fill('9005')
  await page.keyboard.press('Enter')
  await expect(rowsOf(page)).toHaveText([/Sandbox Deeds #9005/])
  await expectFocusKept(page)
  await page.reload()
  await expect(rowsOf(page)).toHaveText([/Sandbox Deeds #9005/])

  node.intercept = () => 'drop'
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('Could not load NFTs.')
  await audit(page, 'nfts-offline')
  node.intercept = undefined
  await press(page, 'Try again')
  await expect(rowsOf(page)).toHaveText([/Sandbox Deeds #9005/])
})

test('links open Send and Receive each time, and Back from the review opens neither', async ({ setUp }) => {
  const { browser, route } = await setUp()
  const page = await browser.open(route('assets/receive'))
  for (const name of ['Receive', 'Receive', 'Send', 'Send']) {
    await page.goto(`${browser.base}/${route(`assets/${name.toLowerCase()}`)}`)
    await expect(page.getByRole('dialog', { name })).toBeVisible()
    await page.keyboard.press('Escape')
    await expect(page.getByRole('button', { name, exact: true })).toBeFocused()
  }
  await page.goto(`${browser.base}/${route('assets/send')}`)
  await page.getByLabel('Recipient').fill(stranger)
  await page.getByLabel('Amount').fill('1')
  await press(page, 'Review')
  await expect(page).toHaveURL(/requests/)
  await page.goBack()
  await expect(page.getByRole('heading', { name: 'Assets' })).toBeVisible()
  await expect(page.getByRole('dialog')).toBeHidden()
})

test('a watched token is shown although its name looks like spam', async ({ sandbox: { chain }, setUp }) => {
  const { browser, safe, route } = await setUp()
  const token = await chain.deploy(chain.contracts.Token, ['Rewards', 'REWARD', 18])
  await chain.write(token, chain.contracts.Token.abi, 'mint', [safe, parseEther('5')])
  const page = await browser.open(route('assets'))
  await press(page, 'Watch a token')
  await page.getByLabel('Token address').fill(token)
  await press(page, 'Watch')
  await expect(page.getByRole('button', { name: 'Send REWARD' })).toBeVisible()
  await expect(page.getByText('Likely spam')).toBeHidden()
})

test('a payout that the Safe cannot cover becomes ready once tokens and ETH arrive', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const page = await browser.open(route('payouts'))
  await page
    .getByLabel(/^Paste cells/)
    .fill(`token_address,receiver,amount\n${chain.usdc},${stranger},12000\n,${stranger},150`)
  await press(page, 'Preview')
  const review = page.getByRole('button', { name: 'Review 2 payments' })
  await expect(page.getByText('The Safe holds less than this list pays.')).toBeVisible()
  await chain.write(chain.usdc, chain.contracts.Token.abi, 'mint', [safe, 2_000_000_000n])
  await expect(page.getByText('of 12,000 USDC held')).toBeVisible()
  await expect(review).toBeDisabled()
  await chain.send(safe, undefined, parseEther('50'))
  await expect(review).toBeEnabled()
})
