import { test as base, expect } from 'shards/testing'
import { encodeFunctionData, numberToHex, parseAbi, parseEther } from 'viem'
import { loopbackOnly } from '../../sandbox/browser'
import { startSite } from '../../sandbox/site'
import { clientAt, startInvoiceApp, supplier } from '../support/developer'
import { call } from './fixtures'

const test = base.extend<{ site: string }>({
  async site({}, use) {
    const site = await startInvoiceApp()
    await use(site.url)
    site.close()
  },
})

test.use({ launchOptions: { args: loopbackOnly } })

test('a test rejects, keeps a co-owner away, signs, executes and resets', async ({ shards, site }) => {
  const paid = () => clientAt(shards.node).getBalance({ address: supplier })
  const [alice, bob, carol] = shards.owners
  const app = await shards.openApp(site)
  const pay = () => app.getByRole('button', { name: 'Pay' }).click()

  await pay()
  expect((await shards.review()).headline).toBe('Send 1 ETH to 0x5151…5151')
  await shards.reject()
  await expect(app.getByText(/rejected/)).toBeVisible()

  shards.keepAway(bob, carol)
  await pay()
  expect(await shards.approve()).toMatchObject({ status: 'waiting', signers: [alice] })
  await expect(app.getByText('Waiting for the owners')).toBeVisible()
  await expect(shards.sign(bob)).rejects.toThrow('is away')
  await expect(shards.sign(supplier)).rejects.toThrow('is not an owner')
  await expect(shards.execute()).rejects.toThrow('needs 2 signatures')
  shards.bringBack(carol)
  await shards.sign(carol)
  expect(await paid()).toBe(0n)
  const { transactionHash: hash } = await shards.execute()
  expect((await clientAt(shards.node).getTransactionReceipt({ hash })).status).toBe('success')
  await expect(app.getByText('Paid')).toBeVisible()

  await pay()
  await shards.sign(alice)
  await shards.reset()
  expect(await paid()).toBe(0n)
  await expect(shards.execute()).rejects.toThrow('No transaction is queued at nonce 0')
  await pay()
  expect(await shards.approve()).toMatchObject({ status: 'executed' })
  expect(await paid()).toBe(parseEther('1'))
})

test('a step that cannot work says why', async ({ shards, site }) => {
  await expect(shards.openApp('/invoices')).rejects.toThrow("set Playwright's baseURL")
  const dapp = await shards.openDapp(`${site}/blank`)
  const answer = call(dapp, 'eth_sendTransaction', [{ to: supplier, value: numberToHex(parseEther('101')) }])
  await expect(shards.approve()).rejects.toThrow('it sends more than the Safe holds. It stays in the queue.')
  await shards.reset()
  expect(await answer).toMatchObject({ code: 4001 })
})

for (const safeVersion of ['1.3.0', '1.4.1', '1.5.0'] as const)
  test.describe(`on Safe ${safeVersion}`, () => {
    test.use({ shardsOptions: { safeVersion } })

    test('a dapp connects, gets a signature that the Safe accepts, and is stopped by a grave risk', async ({
      shards,
    }) => {
      const site = await startSite()
      const { safe: address } = shards
      const client = clientAt(shards.node)
      const dapp = await shards.openDapp(site.url, { connected: false }).finally(site.close)
      const accounts = call(dapp, 'eth_requestAccounts')
      await shards.approve()
      expect(await accounts).toEqual([address])
      const abi = parseAbi(['function VERSION() view returns (string)', 'function enableModule(address)'])
      expect(await client.readContract({ address, abi, functionName: 'VERSION' })).toBe(safeVersion)

      const signature = call(dapp, 'personal_sign', ['Hello', address])
      expect(await shards.approve()).toMatchObject({ status: 'signed' })
      expect(await client.verifyMessage({ address, message: 'Hello', signature: await signature })).toBe(true)

      const data = encodeFunctionData({ abi, functionName: 'enableModule', args: [supplier] })
      const hash = call(dapp, 'eth_sendTransaction', [{ to: address, data }])
      const { message } = await shards.approve().catch((error) => error)
      const accept = JSON.parse(/To go on, pass \{ accept: (.*) \}/.exec(message)[1])
      const outcome = await shards.approve({ accept })
      expect(outcome).toMatchObject({ status: 'executed', transactionHash: await hash })
    })
  })
