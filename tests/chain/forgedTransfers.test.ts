import Papa from 'papaparse'
import { encodeFunctionData, erc20Abi } from 'viem'
import { expect, test } from 'vitest'
import { historyCsv } from '../../lib/ui/history/historyCsv'
import { runQuery } from '../../lib/wallet/backends/queries'
import { watchToken } from '../../lib/wallet/backends/readBalances'
import { safeOf } from '../../lib/wallet/engine'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { accounts, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { oddToken } from '../support/oddTokens'
import { setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
const [payee, bait, merchant] = accounts.slice(5)
const names = { [payee]: 'Payee', [bait]: 'Bait', [merchant]: 'Merchant' }
const own = (safe, token, functionName: any, ...args: any) =>
  executeOutside(chain, safe, { to: token, data: encodeFunctionData({ abi: erc20Abi, functionName, args }) })
const pull = (token, ...args) => chain.write(token, erc20Abi, 'transferFrom', args, stranger)

/** The rows of the exported history, newest first. */
async function exported({ engine, safeId }, showSpam: boolean) {
  await syncSafe(engine, { id: safeId })
  const { data } = await runQuery(engine, {
    name: 'history',
    input: { safe: safeId, filter: 'all', showSpam },
  })
  const words: any = {
    currency: { symbol: 'ETH', decimals: 18 },
    tokens: { [chain.usdc]: { standard: 'erc20', symbol: 'USDC', decimals: 6 } },
    nameOf: (address) => names[address],
  }
  return Papa.parse<any>(historyCsv(words, data.items, safeOf(engine, safeId)), { header: true }).data
}
const outgoing = (rows: any[]) =>
  rows
    .filter(({ direction }) => direction === 'OUTGOING')
    .map(({ description, amount }) => [description, amount])

test.each(['gateway', 'service', 'none'])(
  "with backend %s, a forged or zero transfer is not the Safe's payment, and a spender's is told apart",
  async (backend) => {
    const { first } = await setUpTeam(chain, backend)
    const { safe } = first
    if (backend === 'none') await watchToken(first.engine, { safe: first.safeId, token: chain.usdc })
    const fake = await oddToken(chain, 'Forger', stranger, 0n)
    await own(safe, chain.usdc, 'approve', stranger, 7_000_000n)
    await own(safe, chain.usdc, 'transfer', payee, 5_000_000_000n)
    await chain.write(fake.token, fake.abi, 'forge', [safe, bait, 5000n * 10n ** 18n], stranger)
    await pull(chain.usdc, safe, bait, 0n)
    await pull(chain.usdc, bait, safe, 0n)
    await pull(chain.usdc, safe, merchant, 7_000_000n)

    const forged = 'Claimed transfer of 5,000 USDC, which the owners did not make (Imitation)'
    const empty = 'An empty transfer of 0 USDC (Imitation)'
    const imitations = {
      gateway: [[], [forged]],
      service: [[forged], [empty, empty, forged]],
      none: [[], [empty, empty]],
    }[backend]
    for (const showSpam of [false, true]) {
      const rows = await exported(first, showSpam)
      expect(outgoing(rows)).toEqual([
        ['Taken by a spender: 7 USDC, for Merchant (Not by the owners)', '7'],
        ['Send 5,000 USDC to Payee', '5000'],
      ])
      expect(
        rows.map(({ description }) => description).filter((text) => text?.includes('Imitation')),
      ).toEqual(imitations[Number(showSpam)])
      expect(JSON.stringify(rows)).not.toMatch(new RegExp(`Bait|${bait}`))
    }
  },
)

test('an unlisted token is marked when it arrives, and believed once it is watched', async () => {
  const { first } = await setUpTeam(chain, 'service')
  const { Token } = chain.contracts
  const token = await chain.deploy(Token, ['Ours', 'OUR', 0])
  await chain.write(token, Token.abi, 'mint', [first.safe, 9n])
  await own(first.safe, token, 'approve', stranger, 4n)
  await pull(token, first.safe, merchant, 4n)
  expect((await exported(first, false)).map(({ description }) => description)).toEqual(
    expect.arrayContaining([
      'Claimed transfer of 4 OUR, which the owners did not make (Imitation)',
      'Receive 9 OUR, newly minted (Unlisted token)',
    ]),
  )
  await watchToken(first.engine, { safe: first.safeId, token })
  expect(outgoing(await exported(first, false))).toEqual([
    ['Taken by a spender: 4 OUR, for Merchant (Not by the owners)', '4'],
  ])
})

test("a payment by Safe 1.0.0, which logs no success, is not taken for a spender's", async () => {
  const world = await setUp(chain, { version: '1.0.0' })
  await watchToken(world.engine, { safe: world.safeId, token: chain.usdc })
  await own(world.safe, chain.usdc, 'transfer', payee, 1n)
  expect(JSON.stringify(await exported(world, false))).not.toContain('Taken')
})
