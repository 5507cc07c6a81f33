import fc from 'fast-check'
import { parseUnits } from 'viem'
import { expect, test } from 'vitest'
import { published } from '../../sandbox/artifacts'
import { exported, noTraces, ofType } from '../support/books'
import { startMonth } from '../support/month'
import { setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
const assetOf = (row) => row.token_address + row.token_id
const sorted = (moves) => moves.map((move) => move.join(' ')).sort()

test.each([
  [1, { version: '1.4.1' }],
  [2, { version: '1.3.0', singleton: published('1.3.0', 'SafeL2').address }],
  [3, { version: '1.5.0' }],
])(
  "after random doings (seed %d), each asset's rows are its movements and sum to the chain's balance, with any backend",
  async (seed, options: any) => {
    const { first, gateway, service } = await setUpTeam(chain, 'gateway', {}, options)
    const month = await startMonth(chain, first.safe)
    const extra = fc.sample(fc.constantFrom(...month.steps), { seed, numRuns: 9 })
    const all = [...month.steps, ...extra]
    const [order] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed, numRuns: 1 })
    const amounts = fc.sample(fc.bigInt({ min: 1n, max: 90_000_000n }), { seed, numRuns: all.length })

    // Three periods, each an hour after the last.
    const periods = []
    for (const start of [0, 8, 16]) {
      const opening = await chain.client.getBlock()
      await chain.client.increaseTime({ seconds: 3600 })
      const moves = []
      for (const [index, step] of order.slice(start, start + 8).entries())
        moves.push(...(await month.take(step, amounts[start + index])))
      periods.push({ opening, closing: await chain.client.getBlock(), moves })
    }
    const [before, middle, after] = periods
    const funding = [
      ['', 100n * 10n ** 18n],
      [chain.usdc, 10n ** 10n],
      [chain.dai, 5000n * 10n ** 18n],
    ]
    const whole = {
      closing: after.closing,
      moves: [...funding, ...before.moves, ...middle.moves, ...after.moves],
    }
    const justAfter = (block) => block && Number(block.timestamp + 1n) * 1000

    for (const backend of ['gateway', 'service', 'none']) {
      const world = await setUp(chain, {
        safe: first.safe,
        chain: { backend, serviceUrl: `${service.url}/api` },
        settings: { gatewayUrl: gateway.url },
      })
      world.node.intercept = noTraces
      for (const { opening, closing, moves } of [middle, whole] as any[]) {
        const rows = await exported(world, { from: justAfter(opening), until: justAfter(closing) })
        const raw = (row, column) => parseUnits(row[column], month.decimalsOf(assetOf(row)))
        const booked = rows.filter(({ amount }) => amount).map((row) => [assetOf(row), raw(row, 'amount')])
        expect(ofType(rows, 'Notice', 'Unexplained'), backend).toEqual([])
        expect(sorted(booked), backend).toEqual(sorted(moves))
        const openings = ofType(rows, 'Opening balance')
        expect(openings.map(assetOf)).toEqual(expect.arrayContaining(moves.map(([asset]) => asset)))
        for (const [index, row] of openings.entries()) {
          const asset = assetOf(row)
          const sum = booked.reduce(
            (total, [each, change]) => total + (each === asset ? change : 0n),
            raw(row, 'balance'),
          )
          const held = await month.balanceOf(asset, closing.number)
          expect([raw(row, 'balance'), sum, raw(ofType(rows, 'Closing balance')[index], 'balance')]).toEqual([
            opening ? await month.balanceOf(asset, opening.number) : 0n,
            held,
            held,
          ])
        }
      }
    }
  },
  180_000,
)
