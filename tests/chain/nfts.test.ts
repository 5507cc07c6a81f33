import { encodeFunctionData, parseAbi } from 'viem'
import { describe, expect, test } from 'vitest'
import { transferCall } from '../../lib/safe/tokens'
import { runQuery } from '../../lib/wallet/backends/queries'
import { readBalances, watchToken } from '../../lib/wallet/backends/readBalances'
import { refreshSafe } from '../../lib/wallet/safes/refreshSafe'
import { alice, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal } from '../support/nodeProxy'
import { setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
let lastId = 0n

async function mintDeed(to) {
  await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [to, ++lastId])
  return lastId
}
async function mintTickets(to, amount: bigint) {
  await chain.write(chain.tickets, chain.contracts.Tickets.abi, 'mint', [to, ++lastId, amount])
  return lastId
}
const sendDeed = (safe, id: bigint) =>
  executeOutside(
    chain,
    safe,
    transferCall(safe, { standard: 'erc721', token: chain.deeds, to: stranger, id }),
  )

async function look({ engine, safeId: safe }, more = {}) {
  await refreshSafe(engine, safe)
  return runQuery(engine, { name: 'collectibles', input: { safe, showSpam: false, ...more } })
}
const heldIn = ({ data }) => data.items.map(({ tokenId, held }) => [tokenId, held?.amount])
const logCalls = ({ node }) => node.calls.filter(({ method }) => method === 'eth_getLogs')

describe.each(['none', 'service', 'gateway'])('with the backend %s', (backend) => {
  test('lists both kinds of NFT with the amounts held, and follows what comes and goes', async () => {
    const { first: world, gateway } = await setUpTeam(chain, backend)
    const deed = await mintDeed(world.safe)
    const tickets = await mintTickets(world.safe, 12n)
    await mintDeed(stranger)
    const before = await look(world)
    expect(before.source).toBe(backend === 'gateway' ? 'gateway' : 'local')
    expect(before.data.items).toMatchObject([
      { tokenId: tickets, held: { standard: 'erc1155', amount: 12n } },
      { tokenId: deed, collection: 'Sandbox Deeds', held: { standard: 'erc721', amount: 1n } },
    ])

    gateway.mode = 'stale'
    await sendDeed(world.safe, deed)
    await executeOutside(
      chain,
      world.safe,
      transferCall(world.safe, {
        standard: 'erc1155',
        token: chain.tickets,
        to: stranger,
        id: tickets,
        amount: 5n,
      }),
    )
    const newcomer = await mintDeed(world.safe)
    expect(heldIn(await look(world))).toEqual([
      [newcomer, 1n],
      [tickets, 7n],
    ])
  })
})

test('finds each id of a batch transfer', async () => {
  const world = await setUp(chain)
  const ids = [await mintTickets(alice, 3n), await mintTickets(alice, 4n)]
  const abi = parseAbi(['function safeBatchTransferFrom(address, address, uint256[], uint256[], bytes)'])
  await chain.send(
    chain.tickets,
    encodeFunctionData({ abi, args: [alice, world.safe, ids, [2n, 4n], '0x'] }),
    0n,
    alice,
  )
  expect(heldIn(await look(world))).toEqual([
    [ids[0], 2n],
    [ids[1], 4n],
  ])
})

test('on a node that caps ranges, says how far it has come and goes on from there', async () => {
  const world = await setUp(chain)
  const old = await mintDeed(world.safe)
  await chain.client.mine({ blocks: 400 })
  const recent = await mintDeed(world.safe)
  world.node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && params[0].toBlock - params[0].fromBlock >= 20
      ? refusal(400, -32602, 'block range greater than 20 max')
      : undefined
  world.node.delay = 200
  let page = await look(world)
  expect(heldIn(page)).toEqual([[recent, 1n]])
  expect(page.data.progress).toBeGreaterThan(0)
  expect(page.data.progress).toBeLessThan(1)

  world.node.delay = 0
  world.node.calls.length = 0
  const reached = Number(page.data.cursor)
  while (page.data.cursor) page = await look(world, { cursor: page.data.cursor, source: 'local' })
  expect(heldIn(page)).toEqual([
    [recent, 1n],
    [old, 1n],
  ])
  expect(page.data).toMatchObject({ progress: 1, halt: undefined })
  const ranges = logCalls(world).filter(({ params: [{ fromBlock, toBlock }] }) => fromBlock !== toBlock)
  expect(Math.max(...ranges.map(({ params }) => Number(params[0].toBlock)))).toBe(reached)
})

test('says so when the node wants a contract named, and still confirms an NFT that the user names', async () => {
  const world = await setUp(chain)
  const [own, foreign] = [await mintDeed(world.safe), await mintDeed(stranger)]
  world.node.calls.length = 0
  world.node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && !params[0].address
      ? refusal(400, -32701, 'Please specify an address')
      : undefined
  expect((await look(world)).data).toMatchObject({
    items: [],
    cursor: undefined,
    halt: { reason: expect.stringContaining('across all collections'), isFinal: true },
  })
  expect(logCalls(world)).toHaveLength(1)

  const nfts = [own, foreign, 10n ** 30n].map((tokenId) => ({ token: chain.deeds, tokenId }))
  const { data } = await runQuery(world.engine, { name: 'heldNfts', input: { safe: world.safeId, nfts } })
  expect(data).toMatchObject([{ tokenId: own }])
})

test("drops a gateway's NFT that does not exist, and marks those that the chain cannot confirm", async () => {
  const { first: world, gateway } = await setUpTeam(chain, 'gateway')
  const deed = await mintDeed(world.safe)
  gateway.lie = (reply: any, { url }) =>
    url.pathname.includes('collectibles')
      ? {
          ...reply,
          results: [
            ...reply.results,
            { ...reply.results[0], id: '999999' },
            { ...reply.results[0], address: chain.guestbook, id: '5' },
          ],
        }
      : reply
  expect(heldIn(await look(world))).toEqual([
    [deed, 1n],
    [5n, undefined],
  ])

  world.node.intercept = () => 'drop'
  const { data } = await runQuery(world.engine, {
    name: 'collectibles',
    input: { safe: world.safeId, showSpam: false },
  })
  expect(data.nodeProblem).toContain('cannot be reached')
  expect(data.items.map(({ held }) => held)).toEqual([undefined, undefined, undefined])
})

test("a watched token is listed although the gateway's spam filter leaves it out", async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  gateway.lie = (reply: any, { url }) =>
    url.pathname.includes('balances') ? { ...reply, items: reply.items.slice(0, 1) } : reply
  await watchToken(first.engine, { safe: first.safeId, token: chain.usdc })
  const { data } = await readBalances(first.engine, { safe: first.safeId, currency: 'usd', showSpam: false })
  expect(data.holdings).toContainEqual(
    expect.objectContaining({ token: chain.usdc, balance: 10_000_000_000n }),
  )
})
