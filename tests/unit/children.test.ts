import fc from 'fast-check'
import { type Hex, zeroAddress } from 'viem'
import { expect, test } from 'vitest'
import { sourcesFor, subjectOf } from '../../cli/inspect/sourcesFor'
import { parseJson } from '../../lib/core/json'
import { readProposal, writeProposal } from '../../lib/formats/proposal'
import { libraries } from '../../lib/safe/deployments'
import { hashesOf } from '../../lib/safe/hashes'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { childrenInFile } from '../../lib/wallet/proposals/carryChildren'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import { fn } from '../support/calls'

const [parent, child] = [1, 2].map((digit) => `0x${String(digit).repeat(40)}` as const)

const proposalOf = (safe, made, nonce = 0) =>
  ({
    chainId: 1,
    safe,
    safeVersion: '1.4.1',
    payload: { kind: 'transaction', transaction: toTransaction(made, BigInt(nonce)) },
  }) as const

const approving = (children) =>
  batch(
    children.map((each) => fn(each.safe, 'approveHash(bytes32)', hashesOf(each).hash)),
    libraries.map(({ address }) => address),
  )

const fileOf = (children, approved = children) =>
  writeProposal({ ...proposalOf(parent, approving(approved)), signatures: [], context: { children } })

async function open(text: string, onRead = () => {}) {
  const proposal = readProposal(parseJson(text))
  const sources = { ...(await sourcesFor(1, [])), stateOf: async () => (onRead(), {}) }
  const { risks } = await reviewWith(sources, subjectOf(proposal))
  const kept = await childrenInFile(proposal, proposal.context?.children ?? [])
  return { kept, isBare: risks.some(({ code }) => code === 'blind-hash') }
}

const payments = (length: number) =>
  Array.from({ length }, (_, nonce) => proposalOf(child, call(parent, '0x', 1n), nonce))

test('twenty children are read, and a hash beyond them stays bare', async () => {
  for (const [length, isBare] of [
    [20, false],
    [21, true],
  ] as const)
    expect(await open(fileOf(payments(length)))).toMatchObject({ kept: { length: 20 }, isBare })
})

test('a child on a Safe older than 1.3.0 is known by its hash too', async () => {
  const old = { ...payments(1)[0], safeVersion: '1.1.1' }
  expect(await open(fileOf([old]))).toMatchObject({ kept: { length: 1 }, isBare: false })
})

test('children that would put the file over its limit stay behind', async () => {
  const data: Hex = `0x${'ab'.repeat(2_000_000)}`
  const large = [0, 1].map((nonce) => proposalOf(child, call(zeroAddress, data), nonce))
  expect(await open(fileOf(large))).toEqual({ kept: [], isBare: true })
})

test('children that all approve each other are each judged once', async () => {
  const children = payments(1)
  while (children.length < 20) children.push(proposalOf(child, approving(children), children.length))
  let reads = 0
  await open(fileOf(children), () => void reads++)
  expect(reads).toBeLessThanOrEqual(2 * 21)
})

test("whatever is put into a child's field, the file opens, and the child counts only if nothing changed", async () => {
  const [payment] = payments(1)
  const fields = Object.keys(payment.payload.transaction)
  const damage = fc.tuple(
    fc.constantFrom('safe', 'transaction', 'message', 'site', 'signs', 'methods', ...fields),
    fc.jsonValue({ maxDepth: 3 }),
  )
  const property = fc.asyncProperty(damage, async ([field, value]) => {
    const file = JSON.parse(fileOf([payment]))
    const [written] = file.context.children
    Object.assign(fields.includes(field) ? written.transaction : written, { [field]: value })
    const { kept, isBare } = await open(JSON.stringify(file))
    expect(kept.map(({ safe, payload }) => ({ safe, payload }))).toEqual(
      isBare ? [] : [{ safe: child, payload: payment.payload }],
    )
  })
  await fc.assert(property, { seed: 1271, numRuns: 300 })
})
