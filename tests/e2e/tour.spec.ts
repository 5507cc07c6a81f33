import type { Page } from '@playwright/test'
import { encodeFunctionData, maxUint256, parseEther } from 'viem'
import { call } from '../../lib/safe/transactions'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { startNodeProxy } from '../support/nodeProxy'
import { audit, expect, press, test } from './fixtures'

const sizes = { narrow: { width: 380, height: 700 }, wide: { width: 1200, height: 800 } }

/** Anything that sticks out to the right of the window, and so could be seen only by scrolling sideways. */
const overflowing = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('body *')]
      .filter(
        (element) =>
          element.getBoundingClientRect().right > innerWidth + 1 && !element.closest('.clip, .unseen'),
      )
      .map((element) => element.outerHTML.slice(0, 120))
      .slice(0, 3),
  )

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
      [bob]: 'Hardware wallet',
      [accounts[4]]: 'Payroll',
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
    await browser.command('connectSite', { origin: sandbox.dapp.url, safe: safeId })
    await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [safe, BigInt(viewport.width)])
    await executeOutside(chain, safe, { to: accounts[4], value: parseEther('1.23456789') })
    await executeOutside(chain, safe, {
      to: chain.dai,
      data: tokenCall('approve', chain.exchange, maxUint256),
    })
    await browser.command('syncSafe', { id: safeId })

    const page = await browser.open('app-host.html')
    await page.setViewportSize(viewport)
    async function look(name: string, url?: string) {
      if (url) await page.goto(`${browser.base}/${url}`)
      await expect(page.getByRole('heading').first()).toBeVisible()
      await expect(page.locator('.spinner')).toHaveCount(0)
      await audit(page, `tour-${size}-${name}`)
      expect.soft(await overflowing(page), name).toEqual([])
    }
    async function dialog(name: string, button: string | RegExp) {
      await page.getByRole('button', { name: button, exact: true }).first().click()
      await look(name)
      await page.keyboard.press('Escape')
    }

    const batches = {
      payment: [call(chain.usdc, tokenCall('transfer', accounts[4], 1_200_000_000n))],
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
      await page.getByRole('link', { name: 'Queue' }).click()
    }
    await look('history', route('history'))
    await dialog('history-entry', /^Send 1.23456789 ETH/)
    await look('assets', route('assets'))
    await dialog('send', 'Send')
    await dialog('receive', 'Receive')
    await dialog('account', /^Account/)
    await dialog('backend', /^Backend/)
    await press(page, 'NFTs')
    await look('nfts')
    for (const name of ['', 'add', 'create', 'open', 'address-book', 'replace-key', 'nowhere'])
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
    for (const name of ['assets', 'history', 'queue', 'allowances', 'apps'])
      await look(`offline-${name}`, route(name))
    const id = await browser.command('requestTransaction', {
      safe: safeId,
      calls: [call(accounts[9], '0x', 1n)],
    })
    await look('offline-review', `app-host.html#/requests/${id}`)
    await expect(page.getByRole('region', { name: 'What will happen' })).toContainText('Not simulated')
    await look('offline-popup', 'popup.html')
  })
