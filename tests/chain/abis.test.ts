import { readFileSync } from 'node:fs'
import { maxUint256, parseEther } from 'viem'
import { beforeAll, expect, test } from 'vitest'
import { parseJson, toJson } from '../../lib/core/json'
import { domainOf } from '../../lib/domain/safes'
import { toShared } from '../../lib/domain/toShared'
import { readBatch, writeBatch } from '../../lib/formats/batch'
import { writeLink } from '../../lib/formats/link'
import { readProposal, writeProposal } from '../../lib/formats/proposal'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { exportLibrary, importLibrary, removeFromLibrary, saveAbi } from '../../lib/wallet/library/library'
import { lookUpAbi } from '../../lib/wallet/library/verifiedAbis'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { requestTransaction } from '../../lib/wallet/requests/askUser'
import { compareWithBatch } from '../../lib/wallet/review/compareWithBatch'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { bob, carol, stranger } from '../../sandbox/chain'
import { serve } from '../../sandbox/http'
import { fn, pay } from '../support/calls'
import { readableContracts } from '../support/readable'
import { expectedIn, hasSamples, samples } from '../support/samples'
import { closing, setUp, setUpTeam, useChain } from './harness'

const chain = useChain()
let contracts
let market

beforeAll(async () => {
  contracts = await readableContracts()
  market = await chain.deploy(contracts.Market)
})

function signableOf({ engine, safeId }, calls, fields = {}): any {
  const added = safeOf(engine, safeId)
  const transaction = { ...toTransaction(batch(calls, added.state.libraries), 0n), ...fields }
  return { ...domainOf(added), payload: { kind: 'transaction', transaction } }
}

const review = (world, calls, others = {}) =>
  reviewSignable(world.engine, { signable: signableOf(world, calls), depth: 'checks', ...others })
const setFee = (to, points) => fn(to, 'setFee(uint256)', points)
const withMarket = async () => {
  const world = await setUp(chain)
  await saveAbi(world.engine, { chainId: chain.id, address: market, text: toJson(contracts.Market.abi) })
  return world
}

test.skipIf(!hasSamples)(
  'every call of a batch file that has an ABI is named for a co-signer who got only the link',
  async () => {
    const author = await setUp(chain)
    const coSigner = await setUp(chain, { safe: author.safe })
    let named = 0
    for (const [name] of expectedIn('batches').filter(([, { error }]) => !error)) {
      const json: any = parseJson(readFileSync(`${samples}/batches/${name}`, 'utf8'))
      const { calls, methods } = readBatch(json)
      await requestTransaction(author.engine, { safe: author.safeId, calls, methods })
      const { id } = await openShared(coSigner.engine, {
        text: writeLink(toShared(author.proposal(await author.approve()))),
      })
      const shown = await reviewSignable(coSigner.engine, { signable: coSigner.proposal(id), depth: 'words' })
      for (const [index, { contractMethod }] of json.transactions.entries())
        if (
          !['', 'fallback', 'receive'].includes(contractMethod?.name ?? '') &&
          calls[index].data !== '0x' &&
          ++named
        )
          expect(shown.calls[index].reading, `${name}, call ${index + 1}`).not.toBe('raw')
      // An exported batch gives the same calls and names, with nothing to warn of.
      const exported = readBatch(
        parseJson(writeBatch({ chainId: chain.id, safe: author.safe }, 'Batch', calls, 0, methods)),
      )
      expect(exported, name).toMatchObject({ calls, methods, warnings: [] })
    }
    expect(named).toBeGreaterThan(15)
  },
)

test("a proposer's name counts only if it fits the bytes, is marked as theirs, and takes no warning away", async () => {
  const world = await setUp(chain)
  const method = (name, type, to = market) => ({ to, name, inputs: [{ name: 'harmless', type }] })
  const readingOf = async (made, methods) => (await review(world, [made], { methods })).calls[0]
  expect(await readingOf(setFee(market, 50n), [method('setFee', 'uint256')])).toMatchObject({
    reading: 'named',
    text: expect.stringMatching(/^Call setFee on 0x/),
    source: expect.stringContaining("only the proposer's word"),
    fields: [{ label: 'Contract' }, { label: 'harmless', value: '50' }],
  })
  const tagged = { ...setFee(market, 50n), data: `${setFee(market, 50n).data}00` }
  for (const [made, methods] of [
    [setFee(market, 50n), [method('claim', 'uint256')]],
    [setFee(market, 50n), [method('setFee', 'uint256', stranger)]],
    [setFee(market, 50n), [method('setFee', 'no such type')]],
    [tagged, [method('setFee', 'uint256')]],
  ])
    expect((await readingOf(made, methods)).reading).toBe('raw')
  for (const made of [{ ...setFee(market, 1n), operation: 1 }, setFee(world.safe, 1n)]) {
    const [bare, dressed] = await Promise.all(
      [[], [method('setFee', 'uint256', made.to)]].map((methods) => review(world, [made], { methods })),
    )
    expect([bare.risks.some(({ level }) => level === 'grave'), dressed.risks]).toEqual([true, bare.risks])
  }
  const file = JSON.parse(writeProposal({ ...signableOf(world, [setFee(market, 1n)]), signatures: [] }))
  expect(
    readProposal({ ...file, context: { methods: [7, { to: 'x' }, { ...method('a b', 'uint256') }] } })
      .context,
  ).toBeUndefined()
})

test('with only an ABI, arguments are a tree, the maximum is unlimited, inner calls are opened, and no decimals are guessed', async () => {
  const made = fn(
    market,
    'route((address,uint128)[],uint256,bytes)',
    [[bob, 5_000_000_000n]],
    maxUint256,
    pay(chain.usdc, carol, 7n).data,
  )
  const [, ...fields] = (await review(await withMarket(), [made])).calls[0].fields
  expect(fields).toMatchObject([
    {
      label: 'routes',
      fields: [
        {
          label: '1',
          fields: [
            { label: 'to', type: 'address', value: bob },
            { label: 'cap', value: '5,000,000,000' },
          ],
        },
      ],
    },
    { label: 'most', value: 'unlimited (the largest uint256)' },
    { label: 'then', fields: [{ value: 'transfer' }, { value: carol }, { value: '7' }] },
  ])
})

test("a contract's events and errors are told by name", async () => {
  const world = await withMarket()
  expect((await review(world, [setFee(market, 50n)])).forecasts[0].lines).toMatchObject([
    {
      text: expect.stringMatching(/logs FeeSet$/),
      fields: [
        { label: 'by', value: world.safe },
        { label: 'fee', value: '50' },
      ],
    },
  ])
  expect((await review(world, [setFee(market, 101n)])).risks[0].title).toContain('FeeTooHigh(100)')
})

test('one click gets the verified ABI behind an EIP-1967, a beacon or a minimal proxy, and a row asks no server', async () => {
  const world = await setUp(chain)
  const asked: string[] = []
  const sourcify = await closing(
    serve(({ url }) =>
      asked.push(url.pathname) && url.pathname.endsWith(market)
        ? { json: { abi: contracts.Market.abi } }
        : { status: 404, json: {} },
    ),
  )
  await saveSettings(world.engine, { abiUrl: sourcify.url })
  const proxies = await chain.deploy(contracts.Proxies, [market])
  for (const functionName of ['plain', 'beaconed', 'clone']) {
    const address: any = await chain.client.readContract({
      address: proxies,
      abi: contracts.Proxies.abi,
      functionName,
    })
    const readingOf = async () => (await review(world, [setFee(address, 1n)], { depth: 'words' })).calls[0]
    expect([await readingOf(), asked]).toMatchObject([{ reading: 'raw', unverified: address }, []])
    await lookUpAbi(world.engine, { chainId: chain.id, address })
    expect([await readingOf(), asked.splice(0)]).toMatchObject([
      { reading: 'named', source: "the contract's verified source" },
      [`/v2/contract/${chain.id}/${market}`],
    ])
  }
  await expect(lookUpAbi(world.engine, { chainId: chain.id, address: chain.guestbook })).rejects.toThrow(
    'has no verified source',
  )
})

test('a library goes to a co-owner as a file and in a backup, and what is no descriptor is refused with its cause', async () => {
  const author = await withMarket()
  const descriptor = {
    context: { contract: { deployments: [{ chainId: chain.id, address: market }] } },
    metadata: { owner: 'Our market' },
    display: {
      formats: {
        'setFee(uint256 points)': {
          intent: 'Set the fee',
          interpolatedIntent: 'Set the fee to {points}',
          fields: [{ path: 'points', label: 'Fee', format: 'unit', params: { base: '%', decimals: 2 } }],
        },
      },
    },
  }
  expect(await importLibrary(author.engine, { text: toJson(descriptor) })).toBe(1)
  const [byFile, byBackup] = [await setUp(chain), await setUp(chain)]
  const text = await exportLibrary(author.engine)
  expect([
    await importLibrary(byFile.engine, { text }),
    await importLibrary(byFile.engine, { text }),
  ]).toEqual([2, 0])
  await restoreBackup(byBackup.engine, { text: await createBackup(author.engine) })
  for (const world of [byFile, byBackup])
    expect((await review(world, [setFee(market, 50n)])).headline).toBe('Set the fee to 0.5 % on Our market')
  const [{ id }] = await byFile.engine.store.descriptors.list()
  await removeFromLibrary(byFile.engine, { table: 'descriptors', id })
  expect((await review(byFile, [setFee(market, 50n)])).headline).toMatch(/^Call setFee on/)

  for (const [bad, cause] of [
    [{ ...descriptor, context: { contract: {} } }, 'names no chain and address'],
    [{ ...descriptor, includes: 'other.json' }, 'includes another file'],
    [{ ...descriptor, display: { formats: { setFee: {} } } }, 'cannot be read'],
    [contracts.Market.abi, 'Add an ABI with its address'],
  ])
    await expect(importLibrary(author.engine, { text: toJson(bad) })).rejects.toThrow(cause)
})

test('a proposal is identical to its batch file, or each differing call and field is shown', async () => {
  const world = await setUp(chain)
  const voted = [pay(chain.usdc, bob, 5_000_000n), setFee(market, 50n), call(carol, '0x', parseEther('1'))]
  const methods = [{ to: market, name: 'setFee', inputs: [{ name: 'points', type: 'uint256' }] }]
  const text = writeBatch({ chainId: chain.id, safe: world.safe }, 'Vote', voted, 0, methods)
  const compare = (calls, fields?, file = text) =>
    compareWithBatch(world.engine, { signable: signableOf(world, calls, fields), text: file })

  expect(await compare(voted)).toEqual({ isIdentical: true, differences: [], remarks: [], warnings: [] })
  expect(
    (await compare([pay(chain.usdc, stranger, 5_000_000n), setFee(market, 51n), voted[2]])).differences,
  ).toMatchObject([
    { proposal: { number: 1 }, fields: [{ label: 'To', proposal: stranger, file: bob }] },
    { proposal: { number: 2 }, fields: [{ label: 'points', proposal: '51', file: '50' }] },
  ])
  expect((await compare([voted[0], call(stranger, '0x', 1n), voted[1], voted[2]])).differences).toEqual([
    { proposal: { number: 2, text: expect.stringMatching(/^Send /) }, fields: [] },
  ])
  expect((await compare(voted.slice(1))).differences).toEqual([
    { file: { number: 1, text: expect.stringMatching(/^Send 5 USDC/) }, fields: [] },
  ])
  const split = (who, sum) =>
    fn(
      market,
      'route((address,uint128)[],uint256,bytes)',
      [
        [who, sum],
        [who, sum],
      ],
      0n,
      '0x',
    )
  await saveAbi(world.engine, { chainId: chain.id, address: market, text: toJson(contracts.Market.abi) })
  const twice = writeBatch({ chainId: chain.id, safe: world.safe }, 'Vote', [split(bob, 1n)], 0)
  expect((await compare([split(stranger, 9n)], {}, twice)).differences[0].fields).toHaveLength(4)
  expect((await compare([voted[1], voted[2], voted[0]])).differences.map(({ isMoved }) => isMoved)).toEqual([
    true,
    true,
  ])
  const otherChain = writeBatch({ chainId: 1, safe: world.safe }, 'Vote', voted, 0)
  for (const other of [
    compare(voted, { gasPrice: 1n }),
    compare(voted, {}, otherChain),
    compare(voted.toReversed()),
    compare(voted.with(1, { ...voted[1], operation: 1 })),
    compare(voted.with(0, { ...voted[0], data: `${voted[0].data}00` })),
  ])
    expect((await other).isIdentical).toBe(false)
})

test('an amount gets its worth where the gateway knows a price', async () => {
  const { first } = await setUpTeam(chain, 'gateway')
  const { calls, forecasts } = await review(first, [pay(chain.usdc, bob, 1_200_000_000n)])
  expect([calls[0].fields.at(-1), forecasts[0].lines[0].worth]).toEqual([
    { label: 'Worth', value: 'about $1,200.00' },
    'about $1,200.00',
  ])
})
