import { stringToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { toShared } from '../../lib/domain/toShared'
import { writeLink } from '../../lib/formats/link'
import { noteThatFits } from '../../lib/formats/origin'
import { readProposal, writeProposal } from '../../lib/formats/proposal'
import { call } from '../../lib/safe/transactions'
import { runQuery } from '../../lib/wallet/backends/queries'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { combineBasket, setAside } from '../../lib/wallet/requests/basket'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { accounts, bob } from '../../sandbox/chain'
import { exported } from '../support/books'
import { decide } from '../support/decide'
import { origin, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]

async function pay(world, note: string) {
  await requestTransaction(world.engine, { safe: world.safeId, calls: [call(to, '0x', 1n)] })
  return decide(world, { kind: 'sign', signer: world.signer() }, note)
}

async function pass({ first, second }, id: string) {
  await shareSignatures(first.engine, { id })
  await syncQueue(second.engine, { id: second.safeId })
  return second.proposal(id).context
}

const fileOf = (world, id: string) => JSON.parse(writeProposal(toShared(world.proposal(id))))
const notesOf = (world, id: string) => world.proposal(id).context.notes

describe.each(['gateway', 'service'])('through the %s', (backend) => {
  test.each([
    'Invoice 17',
    'R&D <b>fee</b>: 5 > 3, &lt; and "so" on \\',
    'März 💸 · 給与',
    'Requested by the board',
  ])('a co-owner reads the note %s as it was written', async (text) => {
    const team = await setUpTeam(chain, backend)
    const id = await pay(team.first, text)
    expect((await pass(team, id)).notes).toEqual([{ text, source: 'backend' }])
    await syncQueue(team.first.engine, { id: team.first.safeId })
    expect(notesOf(team.first, id)).toEqual([{ text, source: 'self' }])
  })

  test.each([
    ['transaction', 'eth_sendTransaction', (safe) => [{ from: safe, to, value: '0x1' }]],
    ['message', 'personal_sign', (safe) => [stringToHex('Hello'), safe]],
  ] as const)(
    "a long note on a site's %s is cut as foretold, and its file mends it",
    async (kind, method, params) => {
      const team = await setUpTeam(chain, backend)
      const { first, second } = team
      const note = 'Q&A "💸" '.repeat(22).trim()
      void first.call(method, params(first.safe))
      const id = await decide(first, { kind: 'sign', signer: first.signer() }, note)
      const { site, notes } = await pass(team, id)
      expect(site.origin).toBe(origin)
      expect(notes).toEqual([{ text: noteThatFits(kind, { site: origin, note }), source: 'backend' }])
      expect(notes[0].text).toMatch(/^(Q&A "💸" ){6}.*…$/u)

      await openShared(second.engine, { text: JSON.stringify(fileOf(first, id)) })
      await syncQueue(second.engine, { id: second.safeId })
      expect(notesOf(second, id)).toEqual([{ text: note, source: 'file' }])
    },
  )

  test('history and the books give the note with its source, as text, also to one who never held the proposal', async () => {
    const { first, second } = await setUpTeam(chain, backend)
    const text = '=1+1 for March'
    const id = await pay(first, text)
    await shareSignatures(first.engine, { id })
    await executeProposals(first.engine, { ids: [id], signer: first.signer(bob) })
    await until(() => chain.readSafe(first.safe, 'nonce'))
    for (const [{ engine, safeId: safe }, source, words] of [
      [first, 'self', 'written in this browser'],
      [second, 'backend', 'from the server'],
    ] as const) {
      await syncSafe(engine, { id: safe })
      const { data } = await runQuery(engine, { name: 'ledger', input: { safe, filter: 'multisig' } })
      expect(data.items.map(({ note }) => note)).toEqual([{ text, source }])
      const rows = (await exported({ engine, safeId: safe })).filter(({ note }) => note)
      expect(rows).toMatchObject([{ type: 'Out', note: `'${text}`, note_source: words }])
    }
  })
})

test('a link carries the note, and a later one stands beside it and changes no warning', async () => {
  const first = await setUp(chain)
  const second = await setUp(chain, { safe: first.safe })
  const id = await pay(first, '  Rent,\n March ')
  const risks = async () =>
    (await reviewSignable(second.engine, { signable: second.proposal(id), depth: 'checks' })).risks
  const open = (note?: string) =>
    openShared(second.engine, { text: JSON.stringify({ ...fileOf(first, id), context: { note } }) })
  await open()
  const before = await risks()
  expect(before).not.toEqual([])

  await openShared(second.engine, { text: writeLink(toShared(first.proposal(id))) })
  for (const note of ['Rent, March', 'A known payee', 'Checked', 'One too many']) await open(note)
  expect(notesOf(second, id)).toEqual(
    ['Rent, March', 'A known payee', 'Checked'].map((text) => ({ text, source: 'file' })),
  )
  expect(fileOf(second, id).context.note).toBe('Rent, March')
  expect(await risks()).toEqual(before)
})

test('a note past the limit is refused from its author and cut in a file, and one that is no text costs only itself', async () => {
  const world = await setUp(chain)
  await expect(pay(world, 'x'.repeat(201))).rejects.toThrow('A note may have at most 200 characters.')
  const file = fileOf(world, await pay(world, 'x'.repeat(200)))
  const read = (note: unknown) => readProposal({ ...file, context: { note } }).context?.note
  expect([file.context.note, read('y'.repeat(5000))]).toEqual(['x'.repeat(200), `${'y'.repeat(199)}…`])
  expect([5, {}, ['a'], ' ', null].map(read)).toEqual(Array(5).fill(undefined))
})

test('the notes of requests in the basket become the note of their one review', async () => {
  const world = await setUp(chain)
  for (const note of ['Invoice 17', ' ', 'Invoice 18', 'Invoice 17']) {
    world.call('eth_sendTransaction', [{ from: world.safe, to, value: '0x1' }]).catch(() => {})
    await setAside(world.engine, { id: (await world.nextRequest()).id, note })
  }
  await combineBasket(world.engine, { safe: world.safeId })
  expect((await world.nextRequest()).ask).toMatchObject({ note: 'Invoice 17; Invoice 18' })
})
