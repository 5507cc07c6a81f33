import { readFileSync } from 'node:fs'
import { Interface } from 'ethers'
import { getAddress, keccak256, numberToHex, parseEther } from 'viem'
import { published } from '../../sandbox/artifacts'
import { accounts, alice, bob, carol, owners, startChain } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { ofType, rowsOf } from '../support/books'
import { audit, expect, press, signAndExecute, startTransaction, test } from './fixtures'

const file = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })

test('a 500-row payout with semicolons and decimal commas is paid to the last unit', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const rows = Array.from({ length: 500 }, (_, index) => ({
    to: getAddress(keccak256(numberToHex(BigInt(safe) + BigInt(index))).slice(0, 42)),
    isCoin: index % 5 === 0,
    units: BigInt(100_001 + index),
  }))
  const lines = rows.map(
    ({ to, isCoin, units }, index) => `${isCoin ? '' : chain.usdc};${to};${index === 1 ? 'O' : 0},${units}`,
  )
  const page = await browser.open(route('payouts'))
  await page
    .getByLabel('Choose a file')
    .setInputFiles(file('payroll.csv', ['token_address;receiver;amount', ...lines].join('\r\n')))
  await expect(page.getByText("'O,100002' is not an amount. Did you mean 0.100002?")).toBeVisible()
  await audit(page, 'payouts')
  await press(page, 'Edit line 3')
  await page.getByLabel('Line 3 amount').fill('0,100002')
  await page.keyboard.press('Enter')
  await press(page, 'Review 500 payments in 4 transactions')
  for (const step of [1, 2, 3, 4]) {
    await press(page, `Review step ${step}`)
    await press(page, 'Sign')
    await expect(page.getByRole('link', { name: `Open step ${step}` })).toBeVisible()
  }
  await audit(page, 'plan')
  await page.goto(`${browser.base}/app-host.html#/sign`)
  for (const nonce of [0n, 1n, 2n, 3n]) {
    await expect(page.getByRole('region', { name: 'Safe, network and asker' })).toContainText(
      `Nonce ${nonce}`,
    )
    await press(page, 'Execute')
    await expect.poll(async () => (await browser.rows('safes'))[0].state.nonce).toBe(nonce + 1n)
  }
  for (const { to, isCoin, units } of rows)
    expect(
      await (isCoin ? chain.client.getBalance({ address: to }) : chain.tokenBalance(chain.usdc, to)),
    ).toBe(isCoin ? units * 10n ** 12n : units)
})

test('a Safe is created at one address on two chains, and a key is replaced in three Safes', async ({
  sandbox: { chain },
  setUp,
  using,
}) => {
  const second = await using(startChain(31338))
  const holder = await using(startKeyHolder({ [chain.id]: chain.url, [second.id]: second.url }, owners))
  const { browser, safe } = await setUp({ holder })
  await browser.command('saveChain', chainSettings(second.id, second.url))
  const page = await browser.open('app-host.html#/create')
  for (const name of ['Sandbox', 'Sandbox 31338']) await page.getByLabel(name, { exact: true }).check()
  for (const [index, owner] of owners.entries()) {
    if (index > 0) await press(page, 'Add an owner')
    await page.getByLabel(`Owner ${index + 1}`, { exact: true }).fill(owner)
  }
  await page.getByLabel('Threshold').selectOption('2')
  await audit(page, 'create')
  await press(page, 'Show its address')
  const created = (await page
    .getByText(/^0x\w{40}$/)
    .first()
    .textContent()) as `0x${string}`
  for (const name of ['Sandbox', 'Sandbox 31338']) {
    await press(page, `Deploy on ${name}`)
    await expect(page.getByRole('region', { name, exact: true })).toContainText('Created.')
  }
  expect(
    getAddress(`0x${(await second.client.getStorageAt({ address: created, slot: '0x0' }))?.slice(26)}`),
  ).toBe(published('1.5.0', 'SafeL2').address)

  await page.getByRole('link', { name: 'Settings' }).click()
  await page.getByRole('link', { name: 'Replace a key' }).click()
  await page.getByLabel('Old owner').selectOption(carol)
  await page.getByLabel('New owner').fill(accounts[7])
  await press(page, 'Replace in 3 Safes')
  for (const step of [1, 2, 3]) {
    await press(page, `Review step ${step}`)
    await press(page, 'Sign')
    await page.getByRole('link', { name: `Open step ${step}` }).click()
    await press(page, 'Execute')
    await expect(page.getByText('Executed', { exact: true })).toBeVisible()
    await page.goBack()
  }
  await expect(page.getByText('3 of 3 executed')).toBeVisible()
  for (const [on, address] of [
    [chain, safe],
    [chain, created],
    [second, created],
  ] as const)
    expect(await on.readSafe(address, 'getOwners')).toEqual([alice, bob, accounts[7]])
})

test('a corrected sheet lasts through a discarded review, is gone once signed, and is in the exported history', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, safeId, route } = await setUp({ chain: { backend: 'gateway' } })
  const page = await browser.open(route('payouts'))
  await page
    .getByLabel(/^Paste cells/)
    .fill(`token,receiver,amount\n,${bob},1\n${chain.usdc},${carol},2.5\n,${alice},x`)
  await press(page, 'Preview')
  await press(page, 'Remove line 4')
  await press(page, 'Review 2 payments')
  await press(page, 'Discard')
  await press(page, 'Review 2 payments')
  await signAndExecute(page)
  await expect(page.getByText('Executed', { exact: true })).toBeVisible()
  await startTransaction(page, 'Payouts')
  await expect(page.getByLabel(/^Paste cells/)).toHaveValue('')

  // With the proposal forgotten, the payments can come only from the gateway's details.
  await browser.command('removeSafe', { id: safeId })
  await browser.command('addSafe', { chainId: chain.id, safe })
  await page.goto(`${browser.base}/${route('history')}`)
  await page.getByRole('button', { name: /Nonce 0/ }).click()
  await expect(page.getByRole('dialog')).toContainText(`− 2.5 USDC${carol}`)
  await page.keyboard.press('Escape')
  await press(page, 'Export CSV')
  await press(page, 'Check against the chain')
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save CSV')])
  expect(ofType(rowsOf(readFileSync(await download.path(), 'utf8')), 'Out')).toMatchObject([
    { party: bob, asset: 'ETH', amount: '-1' },
    { party: carol, asset: 'USDC', token_address: chain.usdc, amount: '-2.5' },
  ])
})

test("the builder's form takes a tuple, and a watched token can go to the wallet too", async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, holder, route } = await setUp()
  const page = await browser.open(route('builder'))
  const signature = 'place((address maker, bool isOpen, uint256[] sizes) order)'
  await page.getByLabel('To', { exact: true }).fill(chain.guestbook)
  await page.getByLabel('ABI', { exact: true }).fill(signature)
  await page.getByLabel('maker').fill(bob)
  await page.getByLabel('isOpen').selectOption('true')
  await press(page, 'Paste sizes as text')
  await page.getByLabel('sizes').fill('[1, 2]')
  await audit(page, 'builder-tuple')
  await press(page, 'Add to the batch')
  await expect
    .poll(async () => (await browser.command('listRows', { table: 'drafts' }))[0]?.calls[0].data)
    .toBe(new Interface([`function ${signature}`]).encodeFunctionData('place', [[bob, true, [1, 2]]]))

  await page.getByRole('link', { name: 'Assets' }).click()
  await press(page, 'Watch a token')
  await page.getByLabel('Token address').fill(chain.usdc)
  await page.getByLabel(/^Also show it/).check()
  await press(page, 'Watch')
  await expect(page.getByRole('button', { name: 'Send USDC' })).toBeVisible()
  expect(holder.calls.find(({ method }) => method === 'wallet_watchAsset')?.params.options).toEqual({
    address: chain.usdc,
    symbol: 'USDC',
    decimals: 6,
  })
})

test('names, the builder, allowances and settings all end in the one review', async ({
  sandbox: { chain },
  setUp,
}) => {
  const { browser, safe, route } = await setUp()
  const page = await browser.open('app-host.html#/address-book')
  await page
    .getByLabel('Import')
    .setInputFiles(file('book.csv', `address,name,chainId\n${accounts[8]},Auditor,${chain.id}`))
  await expect(page.getByText('Imported 1 name')).toBeVisible()
  await audit(page, 'address-book')
  async function executeAndGo(screen: string) {
    await signAndExecute(page)
    await expect(page.getByText('Executed', { exact: true })).toBeVisible()
    await page.goto(`${browser.base}/${route(screen)}`)
  }

  await startTransaction(page, 'Builder')
  const batch = (chainId) =>
    file(
      'batch.json',
      JSON.stringify({
        chainId,
        meta: { createdFromSafeAddress: alice },
        transactions: [{ to: accounts[8], value: String(parseEther('1')) }],
      }),
    )
  await page.getByLabel('Import a batch').setInputFiles(batch(1))
  await expect(page.getByRole('alert')).toContainText('This batch is for chain 1')
  await page.getByLabel('Import a batch').setInputFiles(batch(chain.id))
  await expect(page.getByText('made for another Safe')).toBeVisible()
  await page.getByLabel('To', { exact: true }).fill(chain.usdc)
  await page.getByLabel('ABI', { exact: true }).fill('approve(address spender, uint256 amount)')
  await page.getByLabel('spender').fill(accounts[8])
  await page.getByLabel('amount').fill('3000000')
  await press(page, 'Add to the batch')
  await press(page, 'Move 2 up')
  await audit(page, 'builder')
  await press(page, 'Review batch')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(
    'Let Auditor spend 3 USDC, then send 1 ETH to Auditor',
  )
  await expect(page.getByRole('region', { name: 'What will happen' })).toContainText('− 1 ETH')
  await expect(page.getByRole('list', { name: 'Risks' }).getByRole('listitem')).toHaveText([
    /^Approves Auditor, which is no contract/,
  ])
  await audit(page, 'review-batch')
  await executeAndGo('allowances')

  await page.getByLabel(/Auditor can spend 3 USDC/).check()
  await press(page, 'Revoke 1 approval')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Stop Auditor from spending USDC')
  await executeAndGo('settings')

  await page.getByLabel('Owner 3', { exact: true }).fill('Auditor')
  await page.getByLabel('Threshold', { exact: true }).selectOption('3')
  await audit(page, 'settings')
  await press(page, 'Review changes')
  await executeAndGo('details')
  expect([await chain.readSafe(safe, 'getOwners'), await chain.readSafe(safe, 'getThreshold')]).toEqual([
    [alice, bob, accounts[8]],
    3n,
  ])
})
