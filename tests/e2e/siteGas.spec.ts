import { decodeFunctionData, numberToHex } from 'viem'
import { executionAbi } from '../../sandbox/backend/safeAbi'
import { stranger } from '../../sandbox/chain'
import { call, connectedPage, expect, signAndExecute, test } from './fixtures'

test("the site's gas is signed as 0, unless the owner keeps it", async ({
  sandbox: { chain, dapp },
  setUp,
}) => {
  const world = await setUp()
  const page = await connectedPage(world, dapp.url)
  async function pay({ keepsGas }: { keepsGas: boolean }) {
    const sending = call(page, 'eth_sendTransaction', [{ to: stranger, gas: numberToHex(90_000) }])
    const review = await world.browser.approval()
    await review.getByText('Change nonce or gas').click()
    const keep = review.getByRole('checkbox', { name: /gas figure of 90,000/ })
    await expect(keep).not.toBeChecked()
    await keep.setChecked(keepsGas)
    await signAndExecute(review)
    const { input } = await chain.client.getTransaction({ hash: await sending })
    await review.close()
    const [, , , , safeTxGas] = decodeFunctionData({ abi: executionAbi, data: input }).args
    return safeTxGas
  }
  expect([await pay({ keepsGas: false }), await pay({ keepsGas: true })]).toEqual([0n, 90_000n])
})
