import { encodeFunctionData, erc20Abi } from 'viem'
import { expect, test } from 'vitest'
import { gravestDoubt } from '../../lib/domain/books/doubts'
import { watchToken } from '../../lib/wallet/backends/readBalances'
import { saveContacts } from '../../lib/wallet/contacts'
import { accounts, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { exported, ledger, ofType } from '../support/books'
import { oddToken } from '../support/oddTokens'
import { setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
const [payee, bait, merchant] = accounts.slice(5)
const names = { [payee]: 'Payee', [bait]: 'Bait', [merchant]: 'Merchant' }
const own = (safe, token, functionName: any, ...args: any) =>
  executeOutside(chain, safe, { to: token, data: encodeFunctionData({ abi: erc20Abi, functionName, args }) })
const pull = (token, ...args) => chain.write(token, erc20Abi, 'transferFrom', args, stranger)

const told = (rows: any[]) => rows.map(({ description, amount, remark }) => [description, amount, remark])

async function teamWithNames(backend: string) {
  const { first } = await setUpTeam(chain, backend)
  const entries: any = Object.entries(names).map(([address, name]) => ({ chainId: chain.id, address, name }))
  await saveContacts(first.engine, { entries })
  return first
}

test.each(['gateway', 'service', 'none'])(
  "with backend %s, a forged or zero transfer is not the Safe's payment, and a spender's is told apart",
  async (backend) => {
    const first = await teamWithNames(backend)
    const { safe } = first
    if (backend === 'none') await watchToken(first.engine, { safe: first.safeId, token: chain.usdc })
    const fake = await oddToken(chain, 'Forger', stranger, 0n)
    await own(safe, chain.usdc, 'approve', stranger, 7_000_000n)
    await own(safe, chain.usdc, 'transfer', payee, 5_000_000_000n)
    await chain.write(fake.token, fake.abi, 'forge', [safe, bait, 5000n * 10n ** 18n], stranger)
    await pull(chain.usdc, safe, bait, 0n)
    await pull(chain.usdc, bait, safe, 0n)
    await pull(chain.usdc, safe, merchant, 7_000_000n)

    const rows = await exported(first)
    expect(told(ofType(rows, 'Out', 'Not counted', 'Unexplained'))).toEqual([
      ['Send 5,000 USDC to Payee', '-5000', ''],
      ['Claimed transfer of 5,000 USDC, which the owners did not make', '', 'Imitation. Unlisted token'],
      ['Taken by a spender: 7 USDC, for Merchant', '-7', 'Not by the owners'],
    ])
    expect(JSON.stringify(rows)).not.toMatch(new RegExp(`Bait|${bait}`))
    const tags = (await ledger(first, { showSpam: true })).map((entry) => gravestDoubt(safe, entry)?.tag)
    // The gateway never lists a transfer of nothing.
    const imitations = Array(backend === 'gateway' ? 1 : 3).fill('Imitation')
    expect(tags.slice(0, imitations.length + 2)).toEqual(['Not by the owners', ...imitations, undefined])
  },
)

test('an unlisted token is marked, counted since its balance bears it out, and believed once it is watched', async () => {
  const first = await teamWithNames('service')
  const { Token } = chain.contracts
  const token = await chain.deploy(Token, ['Ours', 'OUR', 0])
  await chain.write(token, Token.abi, 'mint', [first.safe, 9n])
  await own(first.safe, token, 'approve', stranger, 4n)
  await pull(token, first.safe, merchant, 4n)
  const ours = async () =>
    told((await exported(first)).filter(({ asset, amount }) => asset === 'OUR' && amount))
  expect(await ours()).toEqual([
    ['Receive 9 OUR, newly minted', '9', 'Unlisted token'],
    ['Taken by a spender: 4 OUR, for Merchant', '-4', 'Not by the owners. Unlisted token'],
  ])
  await watchToken(first.engine, { safe: first.safeId, token })
  expect(await ours()).toEqual([
    ['Receive 9 OUR, newly minted', '9', ''],
    ['Taken by a spender: 4 OUR, for Merchant', '-4', 'Not by the owners'],
  ])
})

test("a payment by Safe 1.0.0, which logs no success, is not taken for a spender's", async () => {
  const world = await setUp(chain, { version: '1.0.0' })
  await watchToken(world.engine, { safe: world.safeId, token: chain.usdc })
  await own(world.safe, chain.usdc, 'transfer', payee, 1n)
  expect(ofType(await exported(world), 'Out')).toMatchObject([{ amount: '-0.000001', remark: '' }])
})
