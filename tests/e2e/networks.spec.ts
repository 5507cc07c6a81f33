import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import { startService } from '../../sandbox/backend/service'
import { startChain } from '../../sandbox/chain'
import { expect, press, test } from './fixtures'
import { auditBothWidths } from './looks'

test('a network is picked from the list by keyboard, checked, and takes a Safe', async ({
  setUp,
  sandbox,
  using,
}) => {
  const linea = await using(startChain(59144))
  const ledger = createLedger(linea)
  const [gateway, service] = await Promise.all([using(startGateway(ledger)), using(startService(ledger))])
  const { browser } = await setUp({ connect: false, settings: { gatewayUrl: gateway.url } })
  const page = await browser.open('options.html#/networks')
  const dialog = page.getByRole('dialog')
  await press(page, 'Add network')
  await expect(page.getByRole('searchbox')).toBeFocused()
  await auditBothWidths(page, 'network-picker')

  await page.keyboard.type('zksync era')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('listitem')).toContainText([/ZKsync Era.*does not handle.*Cannot work/])
  await auditBothWidths(page, 'network-cannot-work')
  await page.getByRole('searchbox').fill('atlantis of old')
  await expect(dialog).toContainText('No network matches')
  await page.getByRole('searchbox').fill('linea')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('definition')).toHaveText([
    '59144',
    'ETH',
    'https://rpc.linea.build',
    'https://lineascan.build',
    'https://api.safe.global/tx-service/linea/api',
  ])
  await expect(page.getByRole('button', { name: 'Check and add' })).toBeFocused()
  await auditBothWidths(page, 'network-filled-in')

  // Nothing has been contacted so far, and from here on every host is a local one.
  await press(page, 'Change these')
  await dialog.getByLabel('Nodes').fill(sandbox.chain.url)
  await dialog.getByLabel('Explorer').fill(sandbox.dapp.url)
  await dialog.getByRole('textbox', { name: 'Transaction Service' }).fill(`${service.url}/api`)
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toContainText('serves chain 31337, not 59144')
  await dialog.getByLabel('Nodes').fill(linea.url)
  await press(page, 'Check and add')
  await expect(dialog.getByText('Checked', { exact: true })).toHaveCount(5)
  await expect(dialog).toContainText('Co-owners share one queue')
  await auditBothWidths(page, 'network-checked')

  await dialog.getByRole('link', { name: 'Add a Safe' }).press('Enter')
  await page.getByLabel('Safe address or link').fill(`linea:${await linea.createSafe()}`)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('region', { name: 'Linea Mainnet' })).toContainText('2 of 3 owners')
})
