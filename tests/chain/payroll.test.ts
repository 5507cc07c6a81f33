import { expect, test } from 'vitest'
import { toShared } from '../../lib/domain/toShared'
import { writeLink } from '../../lib/formats/link'
import { memosOf, planPayouts, questionsOf } from '../../lib/formats/payoutPlan'
import { readPayouts, readRows, readSheet } from '../../lib/formats/payouts'
import { writeProposal } from '../../lib/formats/proposal'
import { transferCall } from '../../lib/safe/tokens'
import { batch, call } from '../../lib/safe/transactions'
import { outdateQueries } from '../../lib/wallet/backends/queries'
import { watchToken } from '../../lib/wallet/backends/readBalances'
import { saveContacts } from '../../lib/wallet/contacts'
import { safeOf } from '../../lib/wallet/engine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { createPlan, readPlan, reviewStep } from '../../lib/wallet/treasury/plans'
import { readPastPayout } from '../../lib/wallet/treasury/readPastPayout'
import { readPayoutFacts } from '../../lib/wallet/treasury/readPayoutFacts'
import { removeRoster, saveRoster } from '../../lib/wallet/treasury/rosters'
import { undoRemoval } from '../../lib/wallet/undo/undoRemoval'
import { executeOutside } from '../../sandbox/coOwner'
import { exported, ofType } from '../support/books'
import { fn } from '../support/calls'
import { cloneToken } from '../support/cloneToken'
import { oddToken } from '../support/oddTokens'
import { april, march, planted, walletOf } from '../support/payroll'
import { setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const day = 86_400_000
const [ann, bud] = ['Ann', 'Bud'].map(walletOf)
const lines = (...all: string[]) => all.join('\n')
const sheetOf = (people, memo = '') =>
  lines(
    'token,receiver,amount,memo',
    ...people.map(({ to, amount }) => `${chain.usdc},${to},${amount},${memo}`),
  )

async function planned({ engine, safe, safeId }, text: string) {
  const read = readRows(readSheet(text), { takesNames: true })
  const { rows } = planPayouts(read, await readPayoutFacts(engine, { safe: safeId, ...questionsOf(read) }))
  const calls = rows.flatMap(({ transfer }) => (transfer ? [transferCall(safe, transfer)] : []))
  return { rows, step: { safe: safeId, calls, memos: memosOf(rows) } }
}

const ask = async (world, text: string) => requestTransaction(world.engine, (await planned(world, text)).step)
const batchOf = ({ engine, safeId }, calls) => batch(calls, safeOf(engine, safeId).state.libraries)
const payOutside = async (world, text: string) =>
  executeOutside(chain, world.safe, batchOf(world, (await planned(world, text)).step.calls))
const reviewOf = (world, id: string) =>
  reviewSignable(world.engine, { signable: world.proposal(id), depth: 'checks' })
const warningsOf = ({ risks }) => risks.filter(({ level }) => level !== 'note').map(({ code }) => code)

/** A review waits only seconds for the history, and a screen then asks again. */
const inFull = (review: () => Promise<any>) =>
  until(() => review().then((found) => (found.comparison.doubt ? undefined : found)))

async function catchUp(world, days = 0) {
  world.engine.clock = { ...world.engine.clock, now: () => Date.now() + days * day }
  await syncSafe(world.engine, { id: world.safeId })
  outdateQueries(world.engine)
}

test.each(['gateway', 'service', 'none'])(
  "with backend %s, the author and a co-signer see exactly a payroll's three differences",
  async (backend) => {
    const { first, second } = await setUpTeam(chain, backend)
    await chain.write(chain.usdc, chain.contracts.Token.abi, 'mint', [first.safe, 10n ** 10n])
    await payOutside(first, sheetOf(march))
    await executeOutside(chain, first.safe, batchOf(first, [call(ann, '0x', 1n), call(bud, '0x', 2n)]))
    for (const world of [first, second]) await catchUp(world, 33)
    await ask(first, sheetOf(april, 'Same as last time'))
    const authors = await inFull(first.reviewRequest)
    const id = await first.approve()
    await openShared(second.engine, { text: writeLink(toShared(first.proposal(id))) })

    for (const review of [authors, await inFull(() => reviewOf(second, id))]) {
      expect(review.comparison).toMatchObject({
        title: '3 differences from last time',
        summary: expect.stringMatching(/^37 payments are the same .*\(nonce 0\)/),
        doubt: undefined,
        differences: [
          { kind: 'changed-address', now: { to: planted.newAddress }, before: { to: planted.moved.to } },
          {
            kind: 'changed-amount',
            now: { to: planted.raised.to, amount: '3,400 USDC' },
            before: { amount: '340 USDC' },
          },
          { kind: 'left-out', before: { to: planted.dropped.to } },
        ],
        elsewhere: [],
      })
      expect(warningsOf(review)).toEqual(['changed-amount', 'changed-address', 'first-time'])
      expect(review.tables[0].rows[38].memo).toBe('Same as last time')
    }
  },
)

test('a small raise is listed with no warning, and an unchanged payroll says so', async () => {
  const world = await setUp(chain)
  const team = march.slice(0, 3)
  await payOutside(world, sheetOf(team))
  await catchUp(world, 33)
  await ask(world, sheetOf([{ ...team[0], amount: 105 }, ...team.slice(1)]))
  const raised = await world.reviewRequest()
  expect([raised.comparison?.differences, warningsOf(raised)]).toMatchObject([
    [{ kind: 'changed-amount' }],
    [],
  ])
  await world.approve()
  await ask(world, sheetOf(team))
  expect((await world.reviewRequest()).comparison?.title).toBe('Same as last time')
})

test('a review says that it could not compare when the history cannot be read', async () => {
  const world = await setUp(chain)
  await payOutside(world, sheetOf(march.slice(0, 3)))
  await catchUp(world)
  await ask(world, sheetOf(march.slice(0, 3)))
  await world.node.close()
  expect((await world.reviewRequest()).comparison).toMatchObject({ standing: 'unread', differences: [] })
})

test("a sheet takes contacts' names, and a symbol only while one asset of the Safe has it", async () => {
  const world = await setUp(chain)
  const { engine, safe, safeId } = world
  const entries = [
    [ann, 'Ann Lée'],
    [bud, 'Twin'],
    [walletOf('Cy'), 'twin'],
  ].map(([address, name]: any) => ({ chainId: chain.id, address, name }))
  await saveContacts(engine, { entries })
  await watchToken(engine, { safe: safeId, token: chain.usdc })
  const text = lines(
    'payee,amount,token',
    'ann  lée,1.5,usdc',
    'Ann Lée,2,ETH',
    'Twin,1,ETH',
    'Eve,1,ETH',
    `${bud},1,WBTC`,
  )
  const about = (words: string) => ({ problem: expect.stringContaining(words) })
  expect((await planned(world, text)).rows).toMatchObject([
    { transfer: { token: chain.usdc, to: ann, amount: 1_500_000n } },
    { transfer: { standard: 'coin', to: ann, amount: 2n * 10n ** 18n } },
    about('Several addresses are named'),
    about('no contact'),
    about("no token that Shards knows as 'WBTC'"),
  ])

  const copy = walletOf('Copy')
  await cloneToken(chain, copy)
  await chain.send(copy, fn(copy, 'mint(address,uint256)', safe, 5n).data)
  await watchToken(engine, { safe: safeId, token: copy })
  expect((await planned(world, text)).rows[0]).toMatchObject(about("several assets called 'usdc'"))
})

test('memos travel in a file, stay as first told, and are dropped where they fit no payment', async () => {
  const first = await setUp(chain)
  const second = await setUp(chain, { safe: first.safe })
  const { token } = await oddToken(chain, 'DraftNft', first.safe, 77n)
  await ask(
    first,
    lines(
      'type,token,receiver,amount,id,memo',
      `,,${ann},1,,Rent`,
      `,,${bud},1`,
      `nft,${token},${bud},,77,Prize`,
    ),
  )
  const id = await first.approve()
  const memos = [
    { to: ann, amount: 10n ** 18n, text: 'Rent' },
    { to: bud, token, id: 77n, amount: 1n, text: 'Prize' },
  ]
  expect(first.proposal(id).context.memos).toEqual(memos)

  const file = JSON.parse(writeProposal(toShared(first.proposal(id))))
  const open = (told) =>
    openShared(second.engine, { text: JSON.stringify({ ...file, context: { memos: told } }) })
  await open([{ to: ann, amount: '5', text: 'Another amount' }, 'rubbish', ...file.context.memos])
  await open([{ ...file.context.memos[0], text: 'A later word' }])
  expect(second.proposal(id).context.memos).toEqual(memos)
  expect((await reviewOf(second, id)).calls[2]).toMatchObject({
    text: expect.stringMatching(/^Send CAT #77 to/),
    fields: expect.arrayContaining([{ label: "Proposer's memo, not signed", value: 'Prize' }]),
  })
})

test('a plan and an executed call can be paid again, with their memos and without their other calls', async () => {
  const world = await setUp(chain, { threshold: 1 })
  const { engine, safeId } = world
  const parts = [sheetOf(march.slice(0, 2), 'First'), sheetOf(march.slice(2, 3), 'Second')]
  const steps = await Promise.all(parts.map(async (text) => (await planned(world, text)).step))
  steps[0].calls.push(fn(chain.usdc, 'approve(address,uint256)', ann, 0n))
  const plan = await createPlan(engine, { title: 'Payout', steps })
  await reviewStep(engine, { id: plan, index: 0 })
  const id = await world.approve()
  await executeProposals(engine, { ids: [id], signer: world.signer() })
  const booked = await until(async () => ofType(await exported(world), 'Out').at(1))
  expect(booked).toMatchObject({ party: march[1].to, amount: `-${march[1].amount}`, memo: 'First' })
  await until(async () => {
    await syncSafe(engine, { id: safeId })
    return world.proposal(id).status.step === 'executed'
  })
  expect((await readPlan(engine, { id: plan }))?.isPayout).toBe(true)

  const row = (index: number, amount: string, memo: string) => ({
    type: 'erc20',
    token: chain.usdc,
    to: march[index].to,
    amount,
    id: null,
    memo,
  })
  const rows = [row(0, '100', 'First'), row(1, '110', 'First'), row(2, '120', 'Second')]
  expect(readPayouts((await readPastPayout(engine, { plan })).sheet).rows).toEqual(rows)
  const again = await readPastPayout(engine, { safe: safeId, call: world.proposal(id).payload.transaction })
  expect([readPayouts(again.sheet).rows, again.warnings]).toEqual([
    rows.slice(0, 2),
    ['Only the payments are here, without 1 other call.'],
  ])
})

test('a roster is replaced only on request, returns with an undo, and is in a backup', async () => {
  const { engine, safe, safeId } = await setUp(chain)
  const listed = async ({ store }) =>
    (await store.rosters.list({ group: safeId })).map(({ name, payments }) => [name, payments])
  const roster = { safe: safeId, name: 'Staff', sheet: sheetOf(march) }
  await saveRoster(engine, roster)
  const shorter = { ...roster, name: 'staff ', sheet: sheetOf(april) }
  await expect(saveRoster(engine, shorter)).rejects.toThrow('already')
  await expect(saveRoster(engine, { ...roster, name: 'Bad', sheet: 'receiver,amount\nx,1' })).rejects.toThrow(
    'Line 2',
  )
  const text = await createBackup(engine)

  const [{ id }] = await engine.store.rosters.list()
  const removal = await removeRoster(engine, { id })
  expect(await listed(engine)).toEqual([])
  await undoRemoval(engine, removal)
  expect(await listed(engine)).toEqual([['Staff', 40]])

  await saveRoster(engine, { ...shorter, replaces: true })
  const other = await setUp(chain, { safe })
  for (const each of [engine, other.engine]) await restoreBackup(each, { text })
  expect([await listed(engine), await listed(other.engine)]).toEqual([[['staff', 39]], [['Staff', 40]]])
})
