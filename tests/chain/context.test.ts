// What travels with a proposal unsigned: the site that asked, and the message that a transaction signs.
import { stringToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { toShared } from '../../lib/domain/toShared'
import { writeLink } from '../../lib/formats/link'
import { readProposal, writeProposal } from '../../lib/formats/proposal'
import { call } from '../../lib/safe/transactions'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { connectSite } from '../../lib/wallet/sites/sites'
import { accounts, bob } from '../../sandbox/chain'
import { origin, setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
const to = accounts[5]

async function askedPayment(world, site = origin, account?: `0x${string}`) {
  await connectSite(world.engine, { origin: site, safe: world.safeId })
  void world.call('eth_sendTransaction', [{ from: world.safe, to, value: '0x1' }], site)
  return world.approve('sign', { nonce: 0n }, account)
}

async function pass({ first, second }, id: string, change?: () => void) {
  await shareSignatures(first.engine, { id })
  change?.()
  await syncQueue(second.engine, { id: second.safeId })
  return second.proposal(id).context
}

const [proposer] = accounts
const fileOf = (world, id: string) => JSON.parse(writeProposal(toShared(world.proposal(id))))
const open = (world, file: object) => openShared(world.engine, { text: JSON.stringify(file) })

describe.each(['gateway', 'service'])('through the %s', (backend) => {
  test.each([origin, `https://${'a'.repeat(60)}.${'b'.repeat(60)}.test`])(
    'a co-owner learns that %s asked for a transaction',
    async (site) => {
      const team = await setUpTeam(chain, backend)
      expect(await pass(team, await askedPayment(team.first, site))).toEqual({
        site: { origin: site, source: 'backend' },
        proposer,
      })
    },
  )

  test('a co-owner learns which site asked for a message', async () => {
    const team = await setUpTeam(chain, backend)
    void team.first.call('personal_sign', [stringToHex('Hello'), team.first.safe])
    expect(await pass(team, await team.first.approve())).toEqual({
      site: { origin, source: 'backend' },
      proposer,
    })
  })

  test.each([
    ['{"url": "https://app.test/swap", "name": "Swap"}', 'https://app.test'],
    ['{"url": "javascript:alert(1)", "note": "Requested by nobody"}', undefined],
    ['{"url": {"toString": 1}}', undefined],
    ['a script', undefined],
  ])("another client's origin %s gives the site %s", async (written, site) => {
    const team = await setUpTeam(chain, backend)
    team.gateway.apps.push({ name: 'Swap', url: 'https://app.test/swap' })
    const id = await team.first.propose([call(to, '0x', 1n)])
    const context = await pass(team, id, () => {
      team.ledger.transactions.get(team.first.proposal(id).hash).origin = written
    })
    expect(context.site?.origin).toBe(site)
  })
})

test('a link carries the site, and no later word replaces it', async () => {
  const first = await setUp(chain)
  const second = await setUp(chain, { safe: first.safe })
  const id = await askedPayment(first)
  await openShared(second.engine, { text: writeLink(toShared(first.proposal(id))) })
  const site = { origin, source: 'file' }
  expect(second.proposal(id).context).toEqual({ site, proposer })

  const file = fileOf(first, id)
  expect(file).toMatchObject({ version: 1, context: { site: origin } })
  await open(second, { ...file, context: undefined })
  for (const n of [1, 1, 2, 3, 4, 5])
    await open(second, { ...file, context: { site: `https://${n}.test/page` } })
  const otherSites = [1, 2, 3, 4].map((n) => ({ origin: `https://${n}.test`, source: 'file' }))
  expect(second.proposal(id).context).toEqual({ site, otherSites, proposer })

  await askedPayment(second, 'https://seen.test', bob)
  expect(second.proposal(id).context).toEqual({
    proposer,
    site,
    otherSites: [...otherSites, { origin: 'https://seen.test', source: 'self' }],
  })
  expect(fileOf(second, id).context).toEqual({ site: 'https://seen.test', proposer })
})

test('a context that cannot be read costs only itself', async () => {
  const world = await setUp(chain)
  const { context: written, ...file } = fileOf(world, await world.propose([call(to, '0x', 1n)]))
  expect(written).toEqual({ proposer })
  const sites = [5, 'dapp.test', 'data:text/html,x', `https://${'a.'.repeat(200)}test`, { origin }]
  for (const context of [
    null,
    'text',
    [],
    { signs: { raw: 'z' } },
    { signs: 5 },
    ...sites.map((site) => ({ site })),
  ])
    expect(readProposal({ ...file, context })).toEqual(readProposal(file))
  const siteOf = (site: string) => readProposal({ ...file, context: { site, signs: {} } }).context
  expect([siteOf('https://bank.test@thief.test/x'), siteOf('https://аpple.com')]).toEqual([
    { site: 'https://thief.test' },
    { site: 'https://xn--pple-43d.com' },
  ])
})

test('a file carries the message that a transaction signs, and a false one does not take its place', async () => {
  const first = await setUp(chain)
  const second = await setUp(chain, { safe: first.safe })
  await first.engine.store.sites.patch(origin, { signOnChain: true })
  void first.call('personal_sign', [stringToHex('I agree'), first.safe])
  const id = await first.approve()
  const file = fileOf(first, id)
  expect(file.context).toEqual({ site: origin, signs: 'I agree', proposer })
  const after = async (signs: unknown) => {
    await open(second, { ...file, context: { signs } })
    return second.proposal(id).signs
  }
  const text = { kind: 'text', text: 'I agree' }
  expect([
    await after('I refuse'),
    await after({ raw: stringToHex('I agree') }),
    await after('I refuse'),
  ]).toEqual([undefined, text, text])
})
