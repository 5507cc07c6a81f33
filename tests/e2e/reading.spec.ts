import { maxUint256 } from 'viem'
import { toJson } from '../../lib/core/json'
import { toShared } from '../../lib/domain/toShared'
import { writeBatch } from '../../lib/formats/batch'
import { writeLink } from '../../lib/formats/link'
import { bob, carol, startChain, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { serve } from '../../sandbox/http'
import { fn, pay } from '../support/calls'
import { cloneToken } from '../support/cloneToken'
import { readableContracts } from '../support/readable'
import { audit, expect, press, test } from './fixtures'

const file = (name: string, text: string) => ({
  name,
  mimeType: 'application/json',
  buffer: Buffer.from(text),
})
const heading = (page) => page.getByRole('heading', { level: 1 })

test("the builder's ABI names a call for a co-signer who got only the link, and who compares it with the voted file", async ({
  sandbox: { chain },
  setUp,
}) => {
  const { Market } = await readableContracts()
  const market = await chain.deploy(Market)
  const { browser, safe, route } = await setUp()
  const page = await browser.open(route('builder'))
  await page.getByLabel('To', { exact: true }).fill(market)
  await page
    .getByLabel('ABI', { exact: true })
    .fill(toJson(Market.abi.filter(({ name }: any) => name === 'route')))
  for (const [index, to] of [bob, stranger, carol].entries()) {
    await press(page, 'Add to routes')
    const item = page.getByRole('group', { name: `routes ${index + 1}` })
    await item.getByLabel('to', { exact: true }).fill(to)
    await item.getByLabel('cap').fill(String(index + 1))
  }
  await press(page, 'Remove routes 2')
  await page.getByLabel('most').fill(String(maxUint256))
  await page.getByLabel('then').fill(pay(chain.usdc, bob, 7n).data)
  await audit(page, 'builder-fields')
  await press(page, 'Add to the batch')
  await expect(page.getByText(/^1\. Call route on/)).toBeVisible()
  await press(page, 'Review batch')
  await press(page, 'Sign')
  await expect(page.getByText('1 of 2 signed')).toBeVisible()

  const second = await setUp({ safe })
  const [proposal] = await browser.rows('proposals')
  await second.browser.command('openShared', { text: writeLink(toShared(proposal)) })
  const queue = await second.browser.open(second.route('queue'))
  await queue.getByRole('link', { name: /Call route on/ }).click()
  await expect(queue.getByText('unlimited (the largest uint256)')).toBeVisible()
  await expect(queue.getByText(/only the proposer's word/)).toBeVisible()

  const voted = (cap) => {
    const made = fn(
      market,
      'route((address,uint128)[],uint256,bytes)',
      [
        [bob, 1n],
        [carol, cap],
      ],
      maxUint256,
      pay(chain.usdc, bob, 7n).data,
    )
    return file(
      'vote.json',
      writeBatch({ chainId: chain.id, safe }, 'Vote', [made], 0, proposal.context.methods),
    )
  }
  await queue.getByLabel('Compare with a batch file').setInputFiles(voted(3n))
  await expect(queue.getByText("Identical to 'vote.json'")).toBeVisible()
  await queue.getByLabel('Compare with a batch file').setInputFiles(voted(4n))
  await expect(queue.getByRole('alert')).toContainText(/routes › 2 › cap\s*Here: 3\s*In the file: 4/)
  await audit(queue, 'review-compared')
  await press(queue, 'Execute')
  await expect(queue.getByText('Executed', { exact: true }).first()).toBeVisible()
  await queue.goto(`${second.browser.base}/${second.route('history')}`)
  await expect(queue.getByRole('button', { name: /Call route on/ })).toBeVisible()
})

test('one press gets the verified ABI, which the library then lists and can drop', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const { Market } = await readableContracts()
  const market = await chain.deploy(Market)
  let isVerified = false
  const sourcify = await using(
    serve(() => (isVerified ? { json: { abi: Market.abi } } : { status: 404, json: {} })),
  )
  const { browser, safeId } = await setUp({ settings: { abiUrl: sourcify.url } })
  const request = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [fn(market, 'setFee(uint256)', 50n)],
  })
  const review = await browser.open(`app-host.html#/requests/${request}`)
  await expect(review.getByText(/learns your IP address/)).toBeVisible()
  await press(review, 'Look up the verified ABI')
  await expect(review.getByRole('alert')).toContainText('has no verified source')
  await audit(review, 'review-unknown')
  isVerified = true
  await press(review, 'Look up the verified ABI')
  await expect(heading(review)).toHaveText(/^Call setFee on/)
  await expect(review.getByRole('region', { name: 'What will happen' })).toContainText('logs FeeSet')

  const options = await browser.open('options.html#/contracts')
  await expect(options.getByRole('listitem').filter({ hasText: market })).toContainText('verified by')
  await audit(options, 'library')
  await press(options, `Remove the ABI of ${market}`)
  await expect(options.getByText('No contracts of your own yet')).toBeVisible()
})

test("an Aave call is worded from the extension's own files", async ({ setUp, using }) => {
  // Descriptors are bound to their chain, so a local one takes Ethereum's id.
  const chain = await using(startChain(1))
  const [usdc, pool] = [
    '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
    '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
  ] as const
  await cloneToken(chain, usdc)
  const { browser } = await setUp()
  await browser.command('saveChain', chainSettings(1, chain.url))
  const { id } = await browser.command('addSafe', { chainId: 1, safe: await chain.createSafe() })
  const calls = [fn(pool, 'supply(address,uint256,address,uint16)', usdc, 5_000_000_000n, stranger, 0)]
  const review = await browser.open(
    `app-host.html#/requests/${await browser.command('requestTransaction', { safe: id, calls })}`,
  )
  await expect(heading(review)).toHaveText('Supply 5,000 USDC on Aave DAO, for 0x90F7…b906')
  await expect(review.getByRole('list', { name: 'Risks' })).toContainText('0x90F7…b906 gets the proceeds')
  await expect(review.getByText('Aave V3 Pool').first()).toBeVisible()
  await expect(review.getByText('Simulating on your node…')).toBeHidden()
  await expect(heading(review)).toHaveText('Supply 5,000 USDC on Aave DAO, for 0x90F7…b906')
  await audit(review, 'review-descriptor')
})
