// What Home and the queue call ready has to run on the chain, and what they hold back has to fail there.
import { expect, test } from 'vitest'
import { agendaOf, awaitedOwners, inboxOf } from '../../lib/domain/inbox'
import { call } from '../../lib/safe/transactions'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { keepTurns } from '../../lib/wallet/safes/keepTurns'
import { accounts, alice, bob, carol } from '../../sandbox/chain'
import { fn } from '../support/calls'
import { setUp, useChain } from './harness'

const chain = useChain()
const payment = (amount: bigint) => call(accounts[5], '0x', amount)

async function setUpQueue() {
  const world = await setUp(chain)
  const { engine } = world
  const { store } = engine
  keepTurns(engine)
  const sign = (id: string, owner) => signProposal(engine, { id, signer: world.signer(owner) })
  async function tables(held = [alice]) {
    await store.commit(() => {})
    const connections = store.connections.all().map((each) => ({ ...each, accounts: held }))
    const turns = Object.fromEntries(store.turns.all().map((each) => [each.id, each]))
    return [store.proposals.all(), store.safes.all(), connections, turns] as const
  }
  return {
    ...world,
    sign,
    tables,
    /** Signed by Alice, and by `others`. */
    async queue(each, others = [bob], changes = {}) {
      const id = await world.propose([each], changes)
      for (const owner of others) await sign(id, owner)
      return id
    },
    agenda: async (held?) =>
      Object.fromEntries(
        Object.entries(agendaOf(...(await tables(held)))).flatMap(([name, list]) =>
          list.length > 0 ? [[name, list.map(({ proposal }) => proposal.id)]] : [],
        ),
      ),
    execute: (ids: string[]) => executeProposals(engine, { ids, signer: world.signer(alice) }),
    nonce: () => chain.readSafe(world.safe, 'nonce'),
  }
}

test('the ready run ends at a transaction that lacks a signature, and runs as one', async () => {
  const { queue, agenda, tables, execute, nonce } = await setUpQueue()
  const ready = [await queue(payment(1n)), await queue(payment(2n))]
  const [short, behind] = [await queue(payment(3n), []), await queue(payment(4n))]
  expect(await agenda()).toEqual({ ready, forOthers: [short], behind: [behind] })
  expect(await agenda([carol])).toEqual({ ready, toSign: [short], behind: [behind] })
  expect(awaitedOwners(agendaOf(...(await tables())).forOthers).map(({ owner }) => owner)).toEqual([
    bob,
    carol,
  ])
  expect(inboxOf(...(await tables([carol]))).filter(({ task }) => task === 'sign')).toMatchObject([
    { proposal: { id: short } },
  ])
  await expect(execute([behind])).rejects.toThrow('Nonce 0 has to be executed first.')
  await execute(ready)
  await expect.poll(nonce, { timeout: 20_000 }).toBe(2n)
})

test('of two at one nonce either can run, and nothing behind them is ready', async () => {
  const { queue, agenda } = await setUpQueue()
  const rivals = [await queue(payment(1n)), await queue(payment(2n), [bob], { nonce: 0n })]
  const behind = await queue(payment(3n))
  expect(await agenda()).toEqual({ ready: rivals, behind: [behind] })
})

test.each([
  ['raises the threshold', (safe) => fn(safe, 'changeThreshold(uint256)', 3n)],
  ['removes a signer', (safe) => fn(safe, 'removeOwner(address,address,uint256)', alice, bob, 2n)],
])('behind a transaction that %s, a payment waits for the signature that it will need', async (_, change) => {
  const { safe, queue, agenda, sign, execute, nonce } = await setUpQueue()
  const [first, second] = [await queue(change(safe)), await queue(payment(1n))]
  expect(await agenda([carol])).toEqual({ ready: [first], toSign: [second] })
  await expect(execute([first, second])).rejects.toThrow(/needs \d signatures/)
  await sign(second, carol)
  expect(await agenda()).toEqual({ ready: [first, second] })
  await execute([first, second])
  await expect.poll(nonce, { timeout: 20_000 }).toBe(2n)
})

test('a lower threshold counts for what is behind it only once it is fully signed', async () => {
  const { safe, queue, agenda, sign, execute, nonce } = await setUpQueue()
  const [first, second] = [
    await queue(fn(safe, 'changeThreshold(uint256)', 1n), []),
    await queue(payment(1n), []),
  ]
  expect(await agenda([bob])).toEqual({ toSign: [first, second] })
  await sign(first, bob)
  expect(await agenda()).toEqual({ ready: [first, second] })
  await execute([first, second])
  await expect.poll(nonce, { timeout: 20_000 }).toBe(2n)
})
