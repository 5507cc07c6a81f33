import { Interface } from 'ethers'
import { expect, test } from 'vitest'
import { batch, call } from '../../lib/safe/transactions'
import { outdateQueries } from '../../lib/wallet/backends/queries'
import { safeOf } from '../../lib/wallet/engine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { checkRecipients } from '../../lib/wallet/review/checkRecipients'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { accounts, bob, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { executeOutside } from '../../sandbox/coOwner'
import { startNodeProxy } from '../support/nodeProxy'
import { oddToken } from '../support/oddTokens'
import { closing, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const day = 86_400_000
const [ann, ben, cat, bait] = accounts.slice(4)
const numbered = (n: number) => `0x${String(1e6 + n).padStart(40, '0')}` as const
const fn = (to, signature: string, ...args) =>
  call(to, new Interface([`function ${signature}`]).encodeFunctionData(signature, args) as any)
const transfer = (token, to, amount: bigint) => fn(token, 'transfer(address,uint256)', to, amount)
const run = ({ engine, safe, safeId }, ...calls) =>
  executeOutside(chain, safe, batch(calls, safeOf(engine, safeId).state.libraries))
const check = ({ engine, safeId }, recipients = []) => checkRecipients(engine, { safe: safeId, recipients })
const synced = async (world) => {
  await syncSafe(world.engine, { id: world.safeId })
  outdateQueries(world.engine)
  return check(world)
}
const detailsAsked = ({ exchanges }) =>
  exchanges.filter(({ route }) => route.endsWith('/transactions/{id}')).length

test.each(['gateway', 'service', 'none'])(
  'with backend %s, those paid in a batch are known, and nobody by a forged or zero transfer',
  async (backend) => {
    const { first } = await setUpTeam(chain, backend)
    const { safe } = first
    const fake = await oddToken(chain, 'Forger', stranger, 0n)
    const { token: cats } = await oddToken(chain, 'DraftNft', safe, 0n)
    const { blockNumber } = await run(
      first,
      call(ann, '0x', 5n),
      transfer(chain.usdc, ben, 7n),
      call(bait),
      transfer(chain.dai, bait, 0n),
    )
    await run(first, transfer(cats, cat, 0n))
    await run(first, transfer(chain.usdc, bait, 0n))
    await run(first, call(bait))
    await executeOutside(chain, safe, { ...transfer(chain.usdc, bait, 10n ** 20n), safeTxGas: 100_000n })
    await chain.write(fake.token, fake.abi, 'forge', [safe, bait, 7n], stranger)

    const { paidBefore, recent, gaps } = await synced(first)
    const at = Number((await chain.client.getBlock({ blockNumber })).timestamp) * 1000
    expect([paidBefore.toSorted(), gaps]).toEqual([[ann, ben, cat].toSorted(), []])
    expect(recent).toHaveLength(3)
    expect(recent).toEqual(
      expect.arrayContaining([
        { to: ann, amount: 5n, at },
        { token: chain.usdc, to: ben, amount: 7n, at },
        { token: cats, id: 0n, to: cat, amount: 1n, at: expect.any(Number) },
      ]),
    )

    first.engine.clock = { ...first.engine.clock, now: () => Date.now() + 31 * day }
    expect(await check(first)).toMatchObject({ paidBefore: { length: 3 }, recent: [], gaps: [] })
  },
)

test('a transfer that the gateway lists with no nonce makes nobody known', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  await run(first, transfer(chain.usdc, bait, 1n))
  gateway.lie = (reply: any) => ({
    ...reply,
    results: reply.results?.map((item) => ({
      ...item,
      transaction: { ...item.transaction, executionInfo: null },
    })),
  })
  expect(await synced(first)).toMatchObject({
    paidBefore: [],
    gaps: [expect.stringContaining('without nonce 0')],
  })
})

test("a batch's details are fetched once, and those that cannot be are a gap", async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  await run(first, call(ann, '0x', 1n), call(ben, '0x', 1n))
  await synced(first)
  await synced(first)
  expect(detailsAsked(gateway)).toBe(1)
  await run(first, call(cat, '0x', 1n), call(cat, '0x', 2n))
  gateway.lacks = /transactions\/multisig_/
  expect(await synced(first)).toMatchObject({
    paidBefore: [ann, ben],
    gaps: [expect.stringContaining('The payments in 1 earlier transaction could not be read')],
  })
})

/** A gateway whose history has `total` payments, `apart` milliseconds from each other, 20 to a page. */
async function longHistory(total: number, apart: number, txInfo?: object) {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  await run(first, call(ann, '0x', 1n))
  const now = Date.now()
  let template: any
  gateway.lie = (reply: any, { url }) => {
    if (!url.pathname.includes('multisig-transactions')) return reply
    template ??= reply.results[0].transaction
    const offset = Number(url.searchParams.get('cursor'))
    const results = Array.from({ length: Math.min(20, total - offset) }, (_, row) => {
      const index = offset + row
      const transaction = {
        ...template,
        id: `${index}_${template.id}`.replace(/^(\d+)_multisig/, 'multisig$1'),
        timestamp: now - index * apart,
        executionInfo: { ...template.executionInfo, nonce: total - 1 - index },
        txInfo: txInfo ?? { ...template.txInfo, recipient: { value: numbered(index) } },
      }
      return { type: 'TRANSACTION', transaction }
    })
    return { results, next: offset + 20 < total ? `http://gateway.invalid/?cursor=${offset + 20}` : null }
  }
  const pagesAsked = () =>
    gateway.exchanges.filter(({ route }) => route.endsWith('multisig-transactions')).length
  return { first, gateway, pagesAsked }
}

test('pages are followed back 30 days and no further, and older ones come from the cache', async () => {
  const { first, pagesAsked } = await longHistory(300, 0.7 * day)
  expect(await synced(first)).toMatchObject({ recent: { length: 43 }, paidBefore: { length: 60 }, gaps: [] })
  expect(pagesAsked()).toBe(3)
  await synced(first)
  expect(pagesAsked()).toBe(4)
})

test('a history that is longer than the bound says where it was cut', async () => {
  const { first } = await longHistory(300, 1000)
  await synced(first)
  expect(await check(first)).toMatchObject({
    recent: { length: 200 },
    gaps: [expect.stringContaining('read only in part, without nonce 99')],
  })
})

test('one check fetches at most 40 batches, and later ones go on from there', async () => {
  const info = { type: 'Custom', to: { value: ann }, methodName: 'multiSend', actionCount: 2 }
  const { first, gateway } = await longHistory(45, 1000, info)
  expect((await synced(first)).gaps).toEqual([
    expect.stringContaining('earlier transactions could not be read'),
  ])
  expect(detailsAsked(gateway)).toBeLessThanOrEqual(40)
  await until(async () => (await check(first)).gaps.length === 0)
  expect(detailsAsked(gateway)).toBe(45)
})

test("Shards' own payment counts once, and with no backend spares the node a scan", async () => {
  for (const world of [await setUp(chain), (await setUpTeam(chain, 'gateway')).first]) {
    const id = await world.propose([call(ann, '0x', 3n)])
    await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
    await until(
      async () => (
        await syncSafe(world.engine, { id: world.safeId }), world.proposal(id).status.step === 'executed'
      ),
    )
    world.node.calls.length = 0
    expect(await check(world)).toMatchObject({ recent: [{ to: ann, amount: 3n }], gaps: [] })
    expect(world.node.calls.filter(({ method }) => method === 'eth_getLogs')).toEqual([])
  }
})

test('it answers in three seconds when everything hangs, from the cache, and names what it missed', async () => {
  const { first, second, gateway } = await setUpTeam(chain, 'gateway')
  await run(first, transfer(chain.usdc, ann, 1n), call(ben, '0x', 1n))
  await synced(first)
  const abroad = await closing(startNodeProxy(chain.url))
  for (const { engine } of [first, second])
    await engine.store.chains.put(chainSettings(31338, abroad.url) as any)
  outdateQueries(first.engine)
  gateway.mode = 'slow'
  abroad.delay = 5000
  second.node.delay = 5000
  const start = Date.now()
  const [warm, cold] = await Promise.all([check(first, [cat]), check(second, [cat])])
  expect(Date.now() - start).toBeLessThan(3500)
  expect(warm).toMatchObject({
    paidBefore: [ann, ben],
    gaps: [expect.stringContaining('No node answered for Sandbox 31338')],
  })
  expect(cold.gaps).toEqual([
    expect.stringContaining('history could not be read'),
    expect.stringContaining('The node did not answer'),
  ])
})
