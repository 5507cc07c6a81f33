import { encodeFunctionData, zeroAddress } from 'viem'
import { expect, test } from 'vitest'
import { briefAddress } from '../../lib/core/text'
import { planPayouts, questionsOf } from '../../lib/formats/payoutPlan'
import { readRows, readSheet } from '../../lib/formats/payouts'
import { upgradesFor } from '../../lib/safe/creation'
import { revokeNftCall } from '../../lib/safe/nftApprovals'
import { grantCall } from '../../lib/safe/tokens'
import { batch, call } from '../../lib/safe/transactions'
import { saveContacts } from '../../lib/wallet/contacts'
import { safeOf } from '../../lib/wallet/engine'
import { resolveRecipient } from '../../lib/wallet/names'
import { settleProposals } from '../../lib/wallet/proposals/settleProposals'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { findAllowances } from '../../lib/wallet/treasury/findAllowances'
import { importNames } from '../../lib/wallet/treasury/importNames'
import { readPayoutFacts } from '../../lib/wallet/treasury/readPayoutFacts'
import { published } from '../../sandbox/artifacts'
import { alice, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { memoryArea } from '../support/memoryArea'
import { openEngine, setUp, until, useChain } from './harness'

const chain = useChain()

test('finds the approval of one NFT, number 0 too, says so in its review, and revokes it', async () => {
  const world = await setUp(chain, { threshold: 1 })
  const { engine, safe, safeId } = world
  const { abi } = chain.contracts.Collectible
  const onDeeds = (functionName, ...args) =>
    call(chain.deeds, encodeFunctionData({ abi, functionName, args }))
  const approvedFor = (id) =>
    chain.client.readContract({ address: chain.deeds, abi, functionName: 'getApproved', args: [id] })
  async function reviewAndExecute(calls) {
    await requestOwn(engine, { kind: 'transaction', safe: safeId, calls, reply: 'id' })
    const { headline, forecasts, risks } = await world.reviewRequest()
    await world.approve('execute')
    await until(async () => {
      await settleProposals(engine, safeId)
      return engine.store.proposals.all().every(({ status }) => status.step === 'executed')
    })
    return { headline, forecast: forecasts[0].lines.map(({ text }) => text), risks }
  }
  for (const id of [0n, 1n, 2n]) await chain.write(chain.deeds, abi, 'mint', [safe, id])
  const spender = briefAddress(chain.exchange)

  expect(await reviewAndExecute([onDeeds('approve', chain.exchange, 0n)])).toMatchObject({
    headline: `Let ${spender} take DEED #0`,
    forecast: [`${spender} can take DEED #0`],
  })
  await reviewAndExecute([
    onDeeds('approve', chain.exchange, 1n),
    onDeeds('approve', stranger, 1n),
    onDeeds('approve', stranger, 2n),
    onDeeds('transferFrom', safe, chain.guestbook, 2n),
  ])
  const { found, nfts, unreadable } = await findAllowances(engine, { safe: safeId })
  expect({ found, nfts, unreadable }).toEqual({
    found: [],
    nfts: [
      { token: chain.deeds, id: 1n, spender: stranger },
      { token: chain.deeds, id: 0n, spender: chain.exchange },
    ],
    unreadable: [],
  })

  expect(await reviewAndExecute([revokeNftCall(nfts[1])])).toEqual({
    headline: 'Revoke the approval of DEED #0',
    forecast: ['DEED #0 is no longer approved for anyone'],
    risks: [],
  })
  expect([await approvedFor(0n), await approvedFor(1n)]).toEqual([zeroAddress, stranger])
  expect((await findAllowances(engine, { safe: safeId })).nfts).toEqual([nfts[0]])
})

test('lists the allowances that stand, and revokes several in one batch', async () => {
  const { engine, safe, safeId } = await setUp(chain)
  const { libraries } = safeOf(engine, safeId).state
  const approve = (token, amount) =>
    call(
      token,
      encodeFunctionData({
        abi: chain.contracts.Token.abi,
        functionName: 'approve',
        args: [stranger, amount],
      }),
    )
  const collection = call(
    chain.deeds,
    encodeFunctionData({
      abi: chain.contracts.Collectible.abi,
      functionName: 'setApprovalForAll',
      args: [stranger, true],
    }),
  )
  await executeOutside(
    chain,
    safe,
    batch([approve(chain.usdc, 5n), approve(chain.dai, 9n), approve(chain.dai, 0n), collection], libraries),
  )
  const { found, next } = await findAllowances(engine, { safe: safeId })
  expect([found, next]).toMatchObject([
    [
      { grant: { kind: 'collection', token: chain.deeds } },
      { grant: { token: chain.usdc, spender: stranger }, amount: 5n },
    ],
    undefined,
  ])
  await executeOutside(
    chain,
    safe,
    batch(
      found.map(({ grant }) => grantCall(grant, 0n)),
      libraries,
    ),
  )
  expect((await findAllowances(engine, { safe: safeId })).found).toEqual([])
})

test('upgrades an outdated Safe', async () => {
  const { engine, safe, safeId } = await setUp(chain, { version: '1.3.0' })
  await executeOutside(chain, safe, upgradesFor(safeOf(engine, safeId).state)[0].call)
  await syncSafe(engine, { id: safeId })
  expect([await chain.readSafe(safe, 'VERSION'), safeOf(engine, safeId).state.fallbackHandler]).toEqual([
    '1.5.0',
    published('1.5.0', 'CompatibilityFallbackHandler').address,
  ])
})

test("Safe{Wallet}'s data export brings names and Safes in one step", async () => {
  const [{ engine }, safe] = await Promise.all([setUp(chain), chain.createSafe()])
  const text = JSON.stringify({
    version: '2.0',
    data: {
      addressBook: { [chain.id]: { [safe]: 'Grants' } },
      addedSafes: { [chain.id]: { [safe]: {} }, 5: { [alice]: {} } },
    },
  })
  expect(await importNames(engine, { text })).toEqual({
    names: 1,
    safes: 1,
    warnings: [expect.stringContaining('on chain 5 was not added')],
  })
  expect(safeOf(engine, { chainId: chain.id, safe }).name).toBe('Grants')
})

test('a backup restores whole, and a damaged or newer one changes nothing', async () => {
  const world = await setUp(chain)
  await world.propose([call(stranger, '0x', 2n ** 70n)])
  await saveContacts(world.engine, { entries: [{ chainId: chain.id, address: stranger, name: 'Payroll' }] })
  const text = await createBackup(world.engine)
  const local = memoryArea()
  const fresh = await openEngine(local)
  await expect(restoreBackup(fresh, { text: text.replace('Payroll', 'Payrol') })).rejects.toThrow('damaged')
  await expect(restoreBackup(fresh, { text: text.slice(0, -9) })).rejects.toThrow('not valid JSON')
  await expect(restoreBackup(fresh, { text: text.replace('"version":2', '"version":3') })).rejects.toThrow(
    'newer Shards',
  )
  expect(local.items).toEqual({ formatVersion: 2 })
  await restoreBackup(fresh, { text })
  // What was not shared waits for the user's word.
  expect(JSON.parse(await createBackup(fresh)).tables).toEqual(
    JSON.parse(text.replace('unlisted', 'held')).tables,
  )
})

test('a payout names the node, not the name, when ENS cannot be asked', async () => {
  const { engine, safeId, node } = await setUp(chain)
  node.intercept = ({ method, params }) => (method === 'eth_call' && params[0].to ? 'drop' : undefined)
  const rows = readRows(readSheet('receiver,amount\npayee.eth,1'))
  const { rows: planned } = planPayouts(
    rows,
    await readPayoutFacts(engine, { safe: safeId, ...questionsOf(rows) }),
  )
  expect(planned[0].problem).toContain('could not be looked up')
})

test("a contact's name that may be an ENS name is not guessed at while ENS cannot be asked", async () => {
  const { engine, node } = await setUp(chain)
  await saveContacts(engine, { entries: [{ chainId: chain.id, address: stranger, name: 'Acme.io' }] })
  node.intercept = ({ method }) => (method === 'eth_call' ? 'drop' : undefined)
  await expect(resolveRecipient(engine, { chainId: chain.id, text: 'acme.io' })).rejects.toThrow(
    `your contact ${stranger}, or the ENS name, which could not be looked up`,
  )
})
