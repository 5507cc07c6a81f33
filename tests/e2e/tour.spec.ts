import type { Page } from '@playwright/test'
import { encodeFunctionData, maxUint256, parseEther } from 'viem'
import { call } from '../../lib/safe/transactions'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { startNodeProxy } from '../support/nodeProxy'
import { call as ask, audit, expect, openPopupOver, press, pressLast, test } from './fixtures'

const sizes = { narrow: { width: 380, height: 700 }, wide: { width: 1280, height: 800 } }

/** Anything that sticks out to the right of the window, and any text that its own box cuts off. */
const overflowing = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('body *')]
      .filter((element) => !element.closest('.unseen, input, textarea, select, svg, [aria-hidden]'))
      .filter(
        (element) =>
          element.getBoundingClientRect().right > innerWidth + 1 ||
          (getComputedStyle(element).overflowX !== 'visible' &&
            element.scrollWidth > element.clientWidth + 1) ||
          (getComputedStyle(element).overflowY === 'hidden' &&
            element.scrollHeight > element.clientHeight + 1),
      )
      .map((element) => element.outerHTML.slice(0, 160))
      .slice(0, 3),
  )

const longName = 'Ecosystem grants and contributor rewards, second round (EU)'
const fortune = 123_456_789_012_345_678_901_234_567n

for (const [size, viewport] of Object.entries(sizes))
  test(`every page of a Safe in use fits a ${size} window, and passes axe in both themes @slow`, async ({
    sandbox,
    setUp,
    using,
  }) => {
    test.setTimeout(400_000)
    const { chain } = sandbox
    const node = await using(startNodeProxy(chain.url))
    const { browser, safe, safeId, route } = await setUp({
      chain: { backend: 'gateway', rpcUrls: [node.url] },
    })
    const tokenCall = (functionName, ...args) =>
      encodeFunctionData({ abi: chain.contracts.Token.abi, functionName, args })
    const names = {
      [alice]: 'Laptop',
      [bob]: 'Hardware wallet in the bank vault of the Zug office, drawer 2',
      [accounts[4]]: 'Internationale Gehaltsabrechnungsdienstleistungsgesellschaft mbH',
      [chain.exchange]: 'Exchange',
    }
    await browser.command('saveContacts', {
      entries: Object.entries(names).map(([address, name]) => ({ chainId: chain.id, address, name })),
    })
    await browser.command('addSafe', {
      chainId: chain.id,
      safe: sandbox.safes['1.3.0'],
      name: 'Grants and ecosystem fund, second round',
    })
    await browser.command('editSafe', { id: safeId, name: longName })
    await chain.write(chain.dai, chain.contracts.Token.abi, 'mint', [safe, 3n * fortune])
    await browser.command('connectSite', { origin: sandbox.dapp.url, safe: safeId })
    await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [safe, BigInt(viewport.width)])
    await executeOutside(chain, safe, { to: accounts[4], value: parseEther('1.23456789') })
    await executeOutside(chain, safe, {
      to: chain.dai,
      data: tokenCall('approve', chain.exchange, maxUint256),
    })
    const limit = { safe: safeId, spender: bob, token: chain.dai, amount: '123456789.012345678901234567' }
    for (const step of await browser.command('callsToSetLimit', { ...limit, minutes: 10_080 }))
      await executeOutside(chain, safe, step)
    await browser.command('syncSafe', { id: safeId })

    const page = await browser.open('app-host.html')
    await page.setViewportSize(viewport)
    async function look(name: string, url?: string, shown = page) {
      if (url) await shown.goto(`${browser.base}/${url}`)
      await expect(shown.getByRole('heading').first()).toBeVisible()
      await expect(shown.locator('.spinner')).toHaveCount(0)
      await audit(shown, `tour-${size}-${name}`)
      expect.soft(await overflowing(shown), name).toEqual([])
    }
    async function dialog(name: string, button: string | RegExp) {
      await page.getByRole('button', { name: button, exact: true }).first().click()
      await look(name)
      await page.keyboard.press('Escape')
    }

    const batches = {
      payment: [call(chain.usdc, tokenCall('transfer', accounts[4], 1_200_000_000n))],
      payroll: [accounts[4], bob, accounts[7]].map((to) =>
        call(chain.dai, tokenCall('transfer', to, fortune)),
      ),
      batch: [
        call(chain.usdc, tokenCall('approve', chain.exchange, maxUint256)),
        call(accounts[7], '0x', 5n * 10n ** 17n),
      ],
    }
    for (const [name, calls] of Object.entries(batches)) {
      await look(
        `review-${name}`,
        `app-host.html#/requests/${await browser.command('requestTransaction', { safe: safeId, calls })}`,
      )
      await press(page, 'Sign')
      await expect(page.getByText('1 of 2 signed')).toBeVisible()
    }
    await dialog('share', 'Share')
    const site = await browser.open(`${sandbox.dapp.url}/blank`)
    ask(site, 'eth_sendTransaction', [
      { to: chain.dai, data: tokenCall('transfer', accounts[4], fortune) },
    ]).catch(() => {})
    const approval = await browser.approval()
    await approval.setViewportSize(viewport)
    await look('approval', undefined, approval)
    await look('popup-site', undefined, await openPopupOver(browser, site))
    await pressLast(approval, 'Add to basket')
    for (const name of [
      'queue',
      'messages',
      'apps',
      'builder',
      'allowances',
      'settings',
      'basket',
      'details',
      'payouts',
    ])
      await look(name, route(name))
    await page
      .getByLabel(/^Paste cells/)
      .fill(
        `token_address,receiver,amount\n,${accounts[4]},1.5\n${chain.usdc},${accounts[5]},1200\n,${accounts[6]},O.5`,
      )
    await press(page, 'Preview')
    await look('payouts-preview')
    await press(page, 'Edit line 4')
    await look('payouts-editing')
    await page.keyboard.press('Escape')
    if (size === 'narrow') {
      await press(page, 'Menu')
      await audit(page, 'tour-narrow-menu')
    }
    await dialog('new-transaction', 'New transaction')
    await page.getByRole('link', { name: /^Queue/ }).click()
    await look('limits', route('limits'))
    await dialog('new-limit', 'New limit')
    await dialog('change-limit', /^Change the DAI limit/)
    await dialog('send-from-limit', /^Send from the DAI limit/)
    const payment = { ...limit, module: chain.allowanceModule, to: accounts[4], amount: fortune }
    await look('limit-payment', route(`limits/${await browser.command('draftLimitPayment', payment)}`))
    await look('history', route('history'))
    await dialog('history-entry', /^Send 1.23456789 ETH/)
    await look('assets', route('assets'))
    await dialog('send', 'Send')
    await dialog('receive', 'Receive')
    await dialog('account', /^Account/)
    await dialog('backend', /^Server/)
    await press(page, 'NFTs')
    await look('nfts')
    for (const name of [
      '',
      'add',
      'create',
      'open',
      'address-book',
      'replace-key',
      'prove-key',
      'device',
      'nowhere',
    ])
      await look(name || 'home', `app-host.html#/${name}`)
    for (const name of ['', 'networks', 'backends', 'wallets', 'sites', 'hosts', 'contracts', 'backup'])
      await look(`options-${name || 'general'}`, `options.html#/${name}`)
    await look('popup', 'popup.html')
    await look('app-notice', route(`apps/${encodeURIComponent(`${sandbox.app.url}/`)}`))
    await press(page, 'Run app')
    await press(page, 'Inspector')
    await look('app')

    node.intercept = () => 'drop'
    await browser.command('saveSettings', { gatewayUrl: node.url.replace(/\d+$/, '9') })
    for (const name of ['assets', 'history', 'queue', 'allowances', 'limits', 'apps'])
      await look(`offline-${name}`, route(name))
    const id = await browser.command('requestTransaction', {
      safe: safeId,
      calls: [call(accounts[9], '0x', 1n)],
    })
    await look('offline-review', `app-host.html#/requests/${id}`)
    await expect(page.getByRole('region', { name: 'What will happen' })).toContainText('Not simulated')
    await look('offline-popup', 'popup.html')
  })
