import { formatEther, parseEther } from 'viem'
import { alice, bob, carol } from '../../sandbox/chain'
import { startKeyHolder } from '../../sandbox/keyHolder'
import { createLedger } from '../support/devices/ledger'
import { keyAt } from '../support/devices/standIn'
import { createTrezor, shuffledKeypad } from '../support/devices/trezor'
import { injectedWallet } from '../support/standIns'
import { compareAndConfirm, openChooser, plugIn } from './devices'
import { approvalOf, audit, expect, press, receiptOf, test } from './fixtures'

const pathOf = (index: number) => `m/44'/60'/0'/0/${index}`

for (const [maker, create] of [
  ['Ledger', createLedger],
  ['Trezor', createTrezor],
] as const)
  test(`the main job with a ${maker}, whose code loads only then and contacts nobody`, async ({
    sandbox: { chain, dapp: site },
    setUp,
    openDapp,
  }) => {
    const world = await setUp({ connect: false })
    const { browser, safe } = world
    const device = create()
    const desk = await plugIn(world, device)
    const urls: string[] = []
    browser.context.on('request', (request) => urls.push(request.url()))
    const loaded = () => [
      ...new Set(urls.flatMap((url) => /\/(devices\.html|ledger|trezor)[^/]*$/.exec(url)?.[1] ?? [])),
    ]

    const dapp = await openDapp(browser)
    await browser.open('app-host.html').then((page) => page.getByRole('heading', { level: 1 }).waitFor())
    expect(loaded()).toEqual([])
    const page = await openChooser(world, maker)
    await expect(page.getByText(`No ${maker} is plugged in.`)).toBeVisible()
    await press(page, `Allow your ${maker}`)
    const owners = page.getByRole('list', { name: 'Owners of your Safes' }).getByRole('listitem')
    await expect(owners).toContainText([alice, bob, carol])
    await expect(page.getByRole('button', { name: 'Look further' })).toBeVisible()
    device.holder.isAttentive = true
    await press(owners.nth(1), 'Show on device')
    expect(await device.holder.look()).toEqual([['Address', bob]])
    await device.holder.press(true)
    await expect(owners.nth(1)).toContainText('Confirmed on the device')
    await press(owners.nth(2), 'Show on device')
    await device.holder.press(false)
    await expect(owners.nth(2).getByRole('checkbox')).not.toBeChecked()
    await audit(page, `${maker}-accounts`)
    await press(page, 'Connect 2 accounts')
    await expect.poll(() => desk.isOpen(device)).toBe(false)

    await press(dapp, 'Send')
    const review = await approvalOf(browser)
    await press(review, 'Sign')
    await device.holder.look()
    await audit(review, `${maker}-sign`)
    await compareAndConfirm(review, device)
    await press(review, 'Execute')
    await device.holder.look()
    const cost = await review.getByText(/^At most /).innerText()
    await audit(review, `${maker}-send`)
    await compareAndConfirm(review, device)

    const { status, hash } = await receiptOf(dapp)
    const { from, gas, maxFeePerGas } = await chain.client.getTransaction({ hash })
    expect([status, from, cost]).toEqual([
      'success',
      bob.toLowerCase(),
      `At most ${formatEther(gas * maxFeePerGas)} ETH`,
    ])
    expect(await chain.client.getBalance({ address: safe })).toBe(parseEther('99'))
    expect(loaded()).toEqual(['devices.html', maker.toLowerCase()])
    expect(
      urls.filter(
        (url) => ![browser.base, site.url, chain.url, 'data:'].some((start) => url.startsWith(start)),
      ),
    ).toEqual([])
    const frame = page.frames().find((each) => each.url().endsWith('/devices.html'))
    expect(
      await frame.evaluate(
        (url) =>
          fetch(url).then(
            () => 'reached',
            () => 'barred',
          ),
        chain.url,
      ),
    ).toBe('barred')
  })

test('a Ledger and a browser wallet sign together, with the worker killed while the Ledger waits', async ({
  sandbox: { chain },
  setUp,
  using,
  openDapp,
}) => {
  const holder = await using(startKeyHolder({ [chain.id]: chain.url }, [carol]))
  const world = await setUp({ holder, connect: false, others: [await injectedWallet(holder.url)] })
  const { browser, safe } = world
  const ledger = createLedger({ model: 'Flex' })
  ledger.holder.isAttentive = true
  ;(await plugIn(world, ledger)).allow(ledger)
  await browser.command('connectDevice', {
    name: 'Ledger Flex',
    accounts: [{ device: 'ledger', account: alice, path: pathOf(0) }],
  })
  await browser.command('connectWallet', { wallet: 'browser' })

  const dapp = await openDapp(browser)
  await press(dapp, 'Send')
  const review = await approvalOf(browser)
  await review.getByLabel('Signer').selectOption(`ledger:${alice} ${alice}`)
  await press(review, 'Sign')
  await ledger.holder.look()
  await browser.killWorker()
  await compareAndConfirm(review, ledger)
  await expect(review.getByText('1 of 2 signed')).toBeVisible()
  await press(review, 'Execute')
  const { status, hash } = await receiptOf(dapp)
  expect([status, (await chain.client.getTransaction({ hash })).from]).toEqual([
    'success',
    carol.toLowerCase(),
  ])
  expect([await chain.readSafe(safe, 'nonce'), ledger.holder.seen.length]).toEqual([1n, 1])
})

test('each state of a Ledger has its words and its way out, and a slow transaction is sped up and cancelled', async ({
  sandbox: { chain },
  setUp,
}) => {
  const world = await setUp({ connect: false, threshold: 1 })
  const { browser, safe, safeId } = world
  const ledger = createLedger({ app: 'Bitcoin', isLocked: true, blindSigning: false, passphrase: 'other' })
  ledger.holder.isAttentive = true
  const desk = await plugIn(world, ledger)
  desk.allow(ledger)
  desk.unplug(ledger)
  await browser.command('connectDevice', {
    name: 'Ledger Nano X',
    accounts: [{ device: 'ledger', account: bob, path: pathOf(1) }],
  })
  const request = await browser.command('requestTransaction', {
    safe: safeId,
    calls: [{ to: carol, value: 1n, data: '0x', operation: 0 }],
  })
  const page = await browser.open(`app-host.html#/requests/${encodeURIComponent(request)}`)
  const says = (text: string) => expect(page.getByRole('dialog').getByText(text)).toBeVisible()

  await press(page, 'Execute')
  await says('No Ledger is plugged in.')
  desk.hold(ledger)
  desk.plug(ledger)
  await says('Another program is using the Ledger.')
  desk.release(ledger)
  await press(page, 'Try again')
  await says('Unlock your Ledger')
  ledger.isLocked = false
  await says('Let your Ledger open its Ethereum app')
  await ledger.holder.press(false)
  await says('The Ethereum app is not open.')
  await press(page, 'Try again')
  await ledger.holder.press(true)
  await says('This is another Ledger, or another passphrase.')
  await audit(page, 'device-fault')
  ledger.passphrase = ''
  await press(page, 'Try again')
  await says('Blind signing is turned off')
  ledger.blindSigning = true
  await press(page, 'Try again')
  await ledger.holder.press(false)
  await says('You refused on the Ledger.')
  await press(page, 'Try again')
  await ledger.holder.look()
  desk.unplug(ledger)
  await says('The Ledger was unplugged half-way.')
  desk.plug(ledger)
  await ledger.holder.look()
  desk.withdraw(ledger)
  await says('The browser no longer lets Shards use the Ledger.')
  ledger.holder.dismiss()
  await press(page, 'Allow your Ledger')
  await ledger.holder.look()

  // A page that is reloaded offers to take the call up again.
  await page.reload()
  ledger.holder.dismiss()
  await press(page, 'Continue here')
  await chain.client.setAutomine(false)
  try {
    await compareAndConfirm(page, ledger)
    await press(page, 'Speed up')
    await compareAndConfirm(page, ledger)
    await expect(page.getByText('It was sent again with a higher fee.')).toBeVisible()
    await expect(page.getByRole('button', { name: 'The network has no such transaction' })).toBeVisible()
    await press(page, 'Cancel the transaction')
    await says('It cancels the waiting transaction')
    await compareAndConfirm(page, ledger)
    await expect(page.getByText('A cancellation was sent.')).toBeVisible()
    await audit(page, 'device-cancelling')
    await chain.client.mine({ blocks: 1 })
  } finally {
    await chain.client.setAutomine(true)
  }
  await expect(page.getByRole('button', { name: 'Execute', exact: true })).toBeVisible()
  expect(await chain.readSafe(safe, 'nonce')).toBe(0n)
})

test('of two Trezors the right one stays chosen after a refusal, and it speeds up the creation of a Safe', async ({
  sandbox: { chain },
  setUp,
}) => {
  const world = await setUp({ connect: false })
  const [other, trezor] = [createTrezor({ passphrase: 'other' }), createTrezor()]
  trezor.holder.isAttentive = true
  const desk = await plugIn(world, other)
  desk.plug(trezor)
  for (const each of [other, trezor]) desk.allow(each)
  await world.browser.command('connectDevice', {
    name: 'Trezor Safe 5',
    accounts: [{ device: 'trezor', account: bob, path: pathOf(1) }],
  })
  const page = await world.browser.open('app-host.html#/create')
  await page.getByLabel('Sandbox').check()
  await press(page, 'Show its address')
  await press(page, 'Deploy on Sandbox')
  await press(page, 'Type it on the Trezor')
  await expect(page.getByText('This is another Trezor')).toBeVisible()
  await press(page, 'Try again')
  await trezor.holder.press(false)
  await press(page, 'Try again')
  await trezor.holder.look()
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Cancel' })).toBeInViewport()
  await expect(page.getByText('Confirm the transaction in Trezor')).toHaveCount(0)
  await audit(page, 'trezor-long-data')

  await chain.client.setAutomine(false)
  try {
    await compareAndConfirm(page, trezor)
    await page.getByRole('button', { name: 'Speed up' }).dblclick()
    await compareAndConfirm(page, trezor)
    await expect(page.getByText('It was sent again with a higher fee.')).toBeVisible()
    await expect(page.getByRole('alert')).toHaveCount(0)
    await audit(page, 'create-sped-up')
    await chain.client.mine({ blocks: 1 })
  } finally {
    await chain.client.setAutomine(true)
  }
  await expect(page.getByText('Created.')).toBeVisible()
})

test('"Verify your account" goes on from the popup in a tab, where it does not cover what the Ledger should show', async ({
  setUp,
}) => {
  const world = await setUp({ connect: false, settings: { signIn: 'local' } })
  const { browser } = world
  const ledger = createLedger({ model: 'Flex' })
  ledger.holder.isAttentive = true
  ;(await plugIn(world, ledger)).allow(ledger)
  await browser.command('connectDevice', {
    name: 'Ledger Flex',
    accounts: [{ device: 'ledger', account: bob, path: pathOf(1) }],
  })
  const popup = await browser.open('popup.html')
  await press(popup, 'Send message')
  const opened = browser.context.waitForEvent('page')
  await press(popup, 'Continue in a tab')
  const page = await opened
  await ledger.holder.press(false)
  await press(page, 'Try again')
  await ledger.holder.look()
  await expect(page.getByText('Sign a message in your wallet')).toHaveCount(0)
  await audit(page, 'ledger-sign-in')
  await compareAndConfirm(page, ledger)
  await expect.poll(() => browser.rows('connections')).toMatchObject([{ verified: bob }])
  await expect(page.getByRole('dialog')).toHaveCount(0)
})

test('a Trezor Model One is connected from the popup, with its PIN, a passphrase and a custom path', async ({
  setUp,
}) => {
  const world = await setUp({ connect: false })
  const { browser } = world
  const trezor = createTrezor({ model: '1', pin: '42', passphrase: '' })
  ;(await plugIn(world, trezor)).allow(trezor)
  const popup = await browser.open('popup.html')
  await press(popup, 'Connect Wallet')
  const opened = browser.context.waitForEvent('page')
  await press(popup, 'Trezor')
  const page = await opened

  expect([shuffledKeypad[0], shuffledKeypad[2]]).toEqual(['4', '2'])
  await press(page, 'Centre')
  await audit(page, 'trezor-pin')
  await press(page, 'Unlock')
  await expect(page.getByRole('alert')).toContainText('That PIN was wrong.')
  for (const button of ['Try again', 'Bottom left', 'Bottom right', 'Unlock']) await press(page, button)
  await page.getByLabel('Passphrase').fill('hidden')
  await page.keyboard.press('Enter')
  await expect(page.getByText('None of these accounts owns a Safe')).toBeVisible()

  await page.getByText('Use a custom path').click()
  for (const [typed, error] of [
    ['44/x', 'is not a derivation path'],
    ["m/7'/0", 'Forbidden key path'],
  ]) {
    await page.getByLabel('Derivation path').fill(typed)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('alert')).toContainText(error)
  }
  await page.getByLabel('Derivation path').fill(' 44h/60h/0h/0/77')
  await page.keyboard.press('Enter')
  await press(page, 'Connect 1 account')
  await expect(page.getByText('Connected.')).toBeVisible()
  expect(await browser.rows('connections')).toMatchObject([
    {
      name: 'Trezor Model One',
      transport: { path: pathOf(77), account: keyAt(pathOf(77), 'hidden').address },
    },
  ])
})
