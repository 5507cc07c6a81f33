import { setTimeout as sleep } from 'node:timers/promises'
import { getCreateAddress } from 'ethers'
import { encodeFunctionData, hashMessage, hashTypedData, numberToHex, parseAbi, stringToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { approveRequest } from '../../lib/wallet/requests/approveRequest'
import { combineBasket, releaseRequest, reorderBasket, setAside } from '../../lib/wallet/requests/basket'
import { rejectOpenRequests } from '../../lib/wallet/requests/rejectRequests'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { connectSite, editSite } from '../../lib/wallet/sites/sites'
import { look } from '../../lib/wallet/watch'
import { currentVersions } from '../../sandbox/artifacts'
import { accounts, alice, bob, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { executeOutside } from '../../sandbox/coOwner'
import { memoryArea } from '../support/memoryArea'
import { openEngine, origin, setUp, until, useChain } from './harness'

const chain = useChain()
const otherChain = useChain(31338)
const to = accounts[5]
const chainId = numberToHex(31337)
const typed = {
  domain: { name: 'Mail', chainId },
  types: {
    Mail: [
      { name: 'to', type: 'address' },
      { name: 'amount', type: 'uint256' },
    ],
  },
  message: { to, amount: '5', unsigned: 'dropped' },
}
const data = (contract, functionName, ...args) =>
  encodeFunctionData({ abi: chain.contracts[contract].abi, functionName, args })

async function execute(world, id) {
  await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  await until(async () => (await look(world.engine), world.proposal(id).status.step === 'executed'))
  return world.proposal(id).status.hash
}

test("answers bad calls with the spec's texts and codes", async () => {
  const world = await setUp(chain)
  const { safe } = world
  const table: [string, unknown, number, string][] = [
    ['eth_mine', [], 4200, '"eth_mine" not implemented'],
    ['constructor', [], 4200, '"constructor" not implemented'],
    ['personal_sign', ['0x00', alice], -32602, 'The address or message hash is invalid'],
    ['personal_sign', [5, safe], -32602, 'Invalid message type'],
    ['eth_sign', [safe, 'plain'], -32602, 'The address or message hash is invalid'],
    ['eth_signTypedData_v4', [alice, typed], -32602, 'The address is invalid'],
    ['eth_signTypedData_v4', [safe, { domain: {} }], -32602, 'Invalid typed data'],
    [
      'eth_signTypedData',
      [safe, { ...typed, types: { A: [], B: [] } }],
      -32602,
      'Please specify primaryType',
    ],
    [
      'eth_signTypedData_v4',
      [safe, { ...typed, domain: { chainId: 1 } }],
      -32602,
      'The typed data is for chain 1, but the Safe is on chain 31337.',
    ],
    ['eth_sendTransaction', [{ to: '0x12' }], -32602, 'Transaction: to must be an address.'],
    [
      'eth_sendTransaction',
      [{ to, chainId: '0x0' }],
      -32602,
      'Transaction: chainId must be a valid chain id.',
    ],
    ['eth_sendTransaction', [{ to, from: alice }], -32602, 'The address is invalid'],
    ['wallet_requestPermissions', [{ everything: {} }], 4001, 'Permissions request is invalid'],
    ['wallet_switchEthereumChain', [{ chainId: '0x999' }], 4902, 'Chain not configured for connector'],
    ['wallet_sendCalls', [{ chainId, calls: [] }], -32602, 'No transactions were passed'],
    ['wallet_sendCalls', [{ chainId: '0x1', calls: [{ to }] }], 5710, 'for chain 1'],
    [
      'wallet_sendCalls',
      [{ chainId, calls: [{ to }], capabilities: { paymasterService: {} } }],
      5700,
      'paymasterService',
    ],
    ['wallet_sendCalls', [{ chainId, calls: Array(5001).fill({ to }) }], 5740, '5000 calls'],
    ['wallet_getCallsStatus', ['0x00'], 5730, 'no calls with this id'],
    ['eth_call', [{ data: 'a'.repeat(1_000_000) }], -32005, 'limit of 1000000'],
    ['eth_call', JSON.parse('['.repeat(40) + ']'.repeat(40)), -32602, '32 levels'],
  ]
  for (const [method, params, code, message] of table)
    expect(await world.call(method, params), method).toMatchObject({
      code,
      message: expect.stringContaining(message),
    })
  const unconnected = await Promise.all(
    ['eth_mine', 'personal_sign', 'eth_sign', 'eth_signTypedData_v4', 'wallet_sendCalls'].map((method) =>
      world.call(method, [], 'https://other.test'),
    ),
  )
  expect(unconnected.map(({ code }) => code)).toEqual([4200, 4100, 4100, 4100, 4100])

  const bare = await setUp(chain, { handler: false })
  expect((await bare.call('personal_sign', ['hi', bare.safe])).message).toContain('no fallback handler')
})

test("reads have their defaults, run as the Safe, and keep the node's errors", async () => {
  const world = await setUp(chain)
  world.node.calls.length = 0
  expect([
    await world.call('eth_chainId'),
    await world.call('net_version'),
    await world.call('eth_accounts'),
    world.node.calls,
  ]).toEqual([chainId, '31337', [world.safe], []])
  await world.call('eth_getBalance', [to])
  await world.call('eth_getBlockByNumber', ['0x1'])
  expect(
    Number(
      await world.call('eth_estimateGas', [{ to: chain.usdc, data: data('Token', 'transfer', to, 1n) }]),
    ),
  ).toBeGreaterThan(21_000)
  expect(world.node.calls.map(({ params }) => params)).toMatchObject([
    [to, 'latest'],
    ['0x1', false],
    [{ from: world.safe }],
  ])
  expect(
    await world.call('eth_call', [{ to: chain.guestbook, data: data('Guestbook', 'refuse') }]),
  ).toMatchObject({ code: 3, data: expect.stringContaining(stringToHex('the book is closed').slice(2)) })
})

describe.each(currentVersions)('Safe %s', (version) => {
  test('accepts what the signing methods return, which they do only at the threshold', async () => {
    const world = await setUp(chain, { version })
    const { safe } = world
    const typedHash = hashTypedData({
      ...typed,
      domain: { name: 'Mail', chainId: 31337 },
      primaryType: 'Mail',
    } as any)
    const cases: [string, unknown[], any][] = [
      ['personal_sign', [stringToHex('héllo'), safe.toLowerCase()], hashMessage('héllo')],
      ['personal_sign', [safe, 'plain'], hashMessage('plain')],
      ['eth_sign', [safe, '0xff00'], hashMessage({ raw: '0xff00' })],
      ['eth_signTypedData_v4', [JSON.stringify(typed), safe], typedHash],
    ]
    const magic = (args) =>
      chain.client.readContract({
        address: safe,
        abi: parseAbi(['function isValidSignature(bytes32,bytes) view returns (bytes4)']),
        args,
      })
    for (const [method, params, hash] of cases) {
      const signing = world.call(method, params)
      const id = await world.approve()
      expect(await Promise.race([signing, sleep(50, 'unanswered')]), 'below the threshold').toBe('unanswered')
      await signProposal(world.engine, { id, signer: world.signer(bob) })
      expect(await magic([hash, await signing])).toBe('0x1626ba7e')
    }
    await world.call('safe_setSettings', [{ offChainSigning: false }])
    const signing = world.call('personal_sign', ['on chain', safe])
    await execute(world, await world.approve())
    expect([await signing, await magic([hashMessage('on chain'), '0x'])]).toEqual(['0x', '0x1626ba7e'])
  })
})

test("deploys as the Safe when there is no 'to', and reads the site's hex gas as a number", async () => {
  const world = await setUp(chain)
  const sending = world.call('eth_sendTransaction', [
    { data: chain.contracts.Guestbook.bytecode, gas: '0x30d40' },
  ])
  expect((await world.nextRequest()).ask).toMatchObject({ gas: 200_000n })
  await execute(world, await world.approve())
  const { contractAddress: address } = await world.call('eth_getTransactionReceipt', [await sending])
  const { from, nonce } = await world.call('eth_getTransactionByHash', [await sending])
  expect(getCreateAddress({ from, nonce }), 'the address that ethers works out').toBe(address)
  expect(
    await chain.client.readContract({ address, abi: chain.contracts.Guestbook.abi, functionName: 'creator' }),
  ).toBe(world.safe)
})

test('"Reply now" gives the safeTxHash, which look-ups map to the real one after a restart', async () => {
  const world = await setUp(chain)
  const sending = world.call('eth_sendTransaction', [{ to }])
  const id = await world.approve()
  await releaseRequest(world.engine, world.engine.store.requests.all()[0])
  const hash = await sending
  expect([hash, await world.call('eth_getTransactionReceipt', [hash])]).toEqual([
    world.proposal(id).hash,
    null,
  ])
  expect(await world.call('eth_getTransactionByHash', [hash])).toMatchObject({
    hash,
    from: world.safe,
    blockNumber: null,
    value: '0x0',
    input: '0x',
  })

  await editSite(world.engine, { origin, replyEarly: true })
  const failing = { to: chain.guestbook, data: data('Guestbook', 'refuse') }
  const [second] = await Promise.all([
    world.call('eth_sendTransaction', [failing]),
    world.approve('sign', { safeTxGas: 50_000n }),
  ])
  const { transactionHash } = await executeOutside(chain, world.safe, { to })
  await executeOutside(chain, world.safe, { ...failing, safeTxGas: 50_000n })
  world.engine = await openEngine(world.storage[0], memoryArea())
  expect(await world.call('eth_getTransactionReceipt', [hash])).toMatchObject({
    transactionHash,
    status: '0x1',
  })
  expect(await world.call('eth_getTransactionReceipt', [second])).toMatchObject({ status: '0x0' })
})

test('approve and swap through wallet_sendCalls is one Safe transaction, and reverts whole', async () => {
  const world = await setUp(chain)
  const bundle = (least, id) => [
    {
      version: '2.0.0',
      id,
      chainId,
      atomicRequired: true,
      calls: [
        { to: chain.usdc, data: data('Token', 'approve', chain.exchange, 7n) },
        { to: chain.exchange, data: data('Exchange', 'swap', chain.usdc, chain.dai, 5n, least) },
      ],
    },
  ]
  const allowance = () =>
    chain.client.readContract({
      address: chain.usdc,
      abi: chain.contracts.Token.abi,
      functionName: 'allowance',
      args: [world.safe, chain.exchange],
    })
  expect(await world.call('wallet_getCapabilities', [world.safe])).toEqual({
    [chainId]: { atomic: { status: 'supported' }, atomicBatch: { supported: true } },
  })

  const [, bad] = await Promise.all([
    world.call('wallet_sendCalls', bundle(10n ** 30n, 'bad')),
    world.approve('sign', { safeTxGas: 300_000n }),
  ])
  await executeOutside(chain, world.safe, world.proposal(bad).payload.transaction)
  expect([await world.call('wallet_getCallsStatus', ['bad']), await allowance()]).toMatchObject([
    { status: 500, atomic: true, receipts: [{ status: '0x0' }] },
    0n,
  ])
  expect((await world.call('wallet_sendCalls', bundle(0n, 'bad'))).code).toBe(5720)

  const [{ id }, good] = await Promise.all([
    world.call('wallet_sendCalls', bundle(0n, undefined)),
    world.approve(),
  ])
  expect((await world.call('wallet_getCallsStatus', [id])).status).toBe(100)
  const transactionHash = await execute(world, good)
  expect([
    await world.call('wallet_getCallsStatus', [id]),
    await allowance(),
    await chain.readSafe(world.safe, 'nonce'),
  ]).toMatchObject([{ status: 200, receipts: [{ transactionHash }] }, 2n, 2n])
  expect((await world.call('wallet_getCallsStatus', [id], 'https://other.test')).code).toBe(5730)
})

test('switches to the same Safe on another chain, never to an address that is no Safe there', async () => {
  const world = await setUp(chain, { salt: 500n })
  const other = 'https://other.test'
  await connectSite(world.engine, { origin: other, safe: world.safeId })
  const adding = world.call('wallet_addEthereumChain', [
    {
      chainId: '0x7a6a',
      chainName: 'Second',
      nativeCurrency: chainSettings(1, '').currency,
      rpcUrls: [otherChain.url],
    },
  ])
  await approveRequest(world.engine, await world.nextRequest())
  expect(await adding).toBeNull()
  const refused = world.call('wallet_switchEthereumChain', [{ chainId: 31338 }])
  expect((await world.nextRequest()).ask.kind).toBe('switch-chain')
  await rejectOpenRequests(world.engine, {})
  expect([(await refused).code, await world.call('eth_chainId')]).toEqual([4001, chainId])
  await otherChain.createSafe({ salt: 500n })
  await world.call('wallet_switchEthereumChain', [{ chainId: '31338' }])
  expect([
    await world.call('eth_chainId'),
    await world.call('eth_accounts'),
    await world.call('eth_chainId', [], other),
  ]).toEqual(['0x7a6a', [world.safe], chainId])
})

test('a basket from two sites is signed once, in the order chosen', async () => {
  const world = await setUp(chain)
  await connectSite(world.engine, { origin: 'https://other.test', safe: world.safeId })
  const sendings = []
  for (const [note, from] of [
    ['first', origin],
    ['second', 'https://other.test'],
  ]) {
    sendings.push(
      world.call(
        'eth_sendTransaction',
        [{ to: chain.guestbook, data: data('Guestbook', 'sign', note) }],
        from,
      ),
    )
    await setAside(world.engine, await world.nextRequest())
  }
  await reorderBasket(world.engine, {
    ids: world.engine.store.requests
      .all()
      .map(({ id }) => id)
      .reverse(),
  })
  await combineBasket(world.engine, { safe: world.safeId })
  const hash = await execute(world, await world.approve())
  expect([await Promise.all(sendings), world.holder.count('eth_signTypedData_v4')]).toEqual([[hash, hash], 1])
  expect(
    await chain.client.readContract({
      address: chain.guestbook,
      abi: chain.contracts.Guestbook.abi,
      functionName: 'last',
    }),
  ).toBe('first')
})

test('an approval goes into the basket with the limit that the user set', async () => {
  const world = await setUp(chain)
  const approval = (amount: bigint) => data('Token', 'approve', stranger, amount)
  const sending = world.call('eth_sendTransaction', [{ to: chain.usdc, data: approval(2n ** 256n - 1n) }])
  const { id } = await world.nextRequest()
  await setAside(world.engine, {
    id,
    calls: [{ to: chain.usdc, value: 0n, data: approval(5n), operation: 0 }],
  })
  await combineBasket(world.engine, { safe: world.safeId })
  await execute(world, await world.approve())
  await sending
  expect(
    await chain.client.readContract({
      address: chain.usdc,
      abi: chain.contracts.Token.abi,
      functionName: 'allowance',
      args: [world.safe, stranger],
    }),
  ).toBe(5n)
})

test('a site gets 20 open requests, and every one of a hundred gets an answer', async () => {
  const world = await setUp(chain)
  const flood = Array.from({ length: 100 }, () => world.call('eth_sendTransaction', [{ to: stranger }]))
  await flood[99]
  await rejectOpenRequests(world.engine, { origin })
  expect((await Promise.all(flood)).map(({ code }) => code)).toEqual([
    ...Array(20).fill(4001),
    ...Array(80).fill(-32005),
  ])
})

test('a site learns of a proposal only while it is connected to that Safe', async () => {
  const world = await setUp(chain)
  const sending = world.call('wallet_sendCalls', [
    { version: '2.0.0', chainId: chain.id, calls: [{ to: world.safe, value: '0x5' }] },
  ])
  const { hash } = world.proposal(await world.approve())
  expect(await world.call('eth_getTransactionByHash', [hash])).toMatchObject({ value: '0x5' })

  const other = await addSafe(world.engine, { chainId: chain.id, safe: await chain.createSafe() })
  await connectSite(world.engine, { origin, safe: other.id })
  for (const from of [origin, 'https://stranger.test'])
    expect(await world.call('eth_getTransactionByHash', [hash], from)).toBe(null)
  expect(await world.call('wallet_getCallsStatus', [(await sending).id])).toMatchObject({ code: 4100 })
})
