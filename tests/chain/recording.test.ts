// The oracle is the chain itself: what the site read while it was recorded, it has to read again once the batch has run.
import { BrowserProvider, Contract, ContractFactory } from 'ethers'
import { ethers as ethers5 } from 'ethers-5'
import {
  createWalletClient,
  custom,
  encodeFunctionData,
  erc20Abi,
  erc4626Abi,
  numberToHex,
  publicActions,
} from 'viem'
import { describe, expect, test } from 'vitest'
import { Web3 } from 'web3'
import { handleAppMessage } from '../../lib/apps/handleAppMessage'
import { warningsOf } from '../../lib/domain/recordings'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import {
  discardRecording,
  recordFromRequest,
  resumeRecording,
  startRecording,
  stopRecording,
} from '../../lib/wallet/recording/recordings'
import { rejectRequests } from '../../lib/wallet/requests/rejectRequests'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { connectSite } from '../../lib/wallet/sites/sites'
import { undoRemoval } from '../../lib/wallet/undo/undoRemoval'
import { accounts, bob, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal } from '../../sandbox/keyHolder'
import { fn } from '../support/calls'
import { noSimulation } from '../support/nodeProxy'
import { deployVault, protocols } from '../support/protocols'
import { origin, setUp, useChain } from './harness'

const chain = useChain()
const to = accounts[5]

async function recorded(options = {}) {
  const world = await setUp(chain, options)
  await startRecording(world.engine, { origin, safe: world.safeId })
  async function request({ method, params }) {
    const reply = await world.call(method, params)
    if (reply?.code) throw reply
    return reply
  }
  const client: any = createWalletClient({
    account: world.safe,
    chain: chain.client.chain,
    transport: custom({ request }, { retryCount: 0 }),
  }).extend(publicActions)
  const send = (call) => world.call('eth_sendTransaction', [{ ...call, value: numberToHex(call.value ?? 0) }])
  const recording = () => world.engine.store.recordings.get(origin)
  async function execute() {
    await stopRecording(world.engine, { origin })
    const id = await world.approve()
    await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
    await chain.client.waitForTransactionReceipt({
      hash: world.proposal(id).status.hash,
      pollingInterval: 20,
    })
    return world.proposal(id)
  }
  return { ...world, request, client, send, recording, execute }
}

test.each([
  ['1.1.1', undefined],
  ['1.3.0', noSimulation],
  ['1.4.1', undefined],
  ['1.5.0', noSimulation],
])(
  'on Safe %s, every kind of read gives what the chain gives after the batch',
  async (version, intercept) => {
    const { client, safe, node, execute, engine } = await recorded({ version })
    node.intercept = intercept
    const vault = await deployVault(chain)
    const deposit = { address: vault, abi: erc4626Abi, functionName: 'deposit', args: [7n, safe] }
    await expect(client.simulateContract(deposit)).rejects.toThrow('reverted')
    await client.writeContract({
      address: chain.usdc,
      abi: erc20Abi,
      functionName: 'approve',
      args: [vault, 20n],
    })
    expect(await client.estimateContractGas(deposit)).toBeGreaterThan(21_000n)
    await client.writeContract(deposit)
    await client.writeContract({
      address: chain.usdc,
      abi: erc20Abi,
      functionName: 'approve',
      args: [stranger, 3n],
    })
    await client.sendTransaction({ to, value: 11n })
    const hash = await client.deployContract({ ...(await protocols()).Weth })
    const { contractAddress } = await client.waitForTransactionReceipt({ hash })

    const pull = (amount) =>
      encodeFunctionData({ abi: erc20Abi, functionName: 'transferFrom', args: [safe, to, amount] })
    const failed = (error) => error.walk((each) => each.code === 3)?.data
    const balanceOf = fn(vault, 'balanceOf(address)', safe)
    const look = () =>
      Promise.all([
        client.getBalance({ address: safe }),
        client.getBalance({ address: to }),
        client.getCode({ address: contractAddress }),
        client.call(balanceOf),
        // A constructor that returns an account's balance.
        client.call({ data: `0x73${to.slice(2)}3160005260206000f3` }),
        client.simulateContract(deposit).then(({ result }) => result),
        client.call({ account: stranger, to: chain.usdc, data: pull(3n) }),
        client.call({ account: stranger, to: chain.usdc, data: pull(4n) }).catch(failed),
        client
          .call({ to: chain.usdc, data: fn(to, 'transfer(address,uint256)', to, 2n ** 200n).data })
          .catch(failed),
      ])
    const rehearsed = await look()
    expect(rehearsed.filter((each) => each === undefined)).toEqual([])
    expect(await chain.client.getCode({ address: contractAddress })).toBeUndefined()
    expect(engine.store.proposals.all()).toEqual([])
    expect((await execute()).context.site).toMatchObject({ origin })
    expect(await chain.readSafe(safe, 'nonce')).toBe(1n)
    expect(await look()).toEqual(rehearsed)
  },
)

describe('a recorded site', () => {
  test('gets receipts that ethers, EIP-5792 and a Safe App accept', async () => {
    const { request, client, engine, safeId, safe, recording } = await recorded()
    const signer = await new BrowserProvider({ request } as any).getSigner()
    const { logs } = await (await new Contract(chain.usdc, erc20Abi, signer).transfer(to, 5n)).wait()
    expect(logs.map(({ eventName, args }) => [eventName, ...args])).toEqual([['Transfer', safe, to, 5n]])
    const { id } = await client.sendCalls({
      calls: [{ to, value: 1n }, fn(chain.usdc, 'transfer(address,uint256)', to, 1n)],
    })
    expect(await client.getCallsStatus({ id })).toMatchObject({
      status: 'success',
      receipts: [{ logs: [{ address: chain.usdc }] }],
    })
    const ask = (method, params): any =>
      handleAppMessage(engine, { id: method, origin, safe: safeId, method, params: JSON.stringify(params) })
    const { safeTxHash } = await ask('sendTransactions', { txs: [{ to, value: '1', data: '0x' }] })
    expect(await ask('rpcCall', { call: 'eth_getTransactionReceipt', params: [safeTxHash] })).toMatchObject({
      status: '0x1',
    })
    expect(await ask('getTxBySafeTxHash', { safeTxHash })).toMatchObject({
      txStatus: 'SUCCESS',
      txHash: safeTxHash,
    })
    expect(recording().steps.map(({ calls }) => calls.length)).toEqual([1, 2, 1])
  })

  test('that deploys with ethers 5, ethers 6 or web3.js is given the address that the batch then fills', async () => {
    const { request, safe, execute } = await recorded()
    const provider: any = { request }
    // A constructor that returns `size` zero bytes.
    const code = (size: number) => `0x600${size}6000f3`
    const old = await new ethers5.ContractFactory(
      [],
      code(1),
      new ethers5.providers.Web3Provider(provider).getSigner(),
    ).deploy()
    await old.deployTransaction.wait()
    const recent = await new ContractFactory(
      [],
      code(2),
      await new BrowserProvider(provider).getSigner(),
    ).deploy()
    await recent.waitForDeployment()
    const { contractAddress } = await new Web3(provider).eth.sendTransaction({ from: safe, data: code(3) })
    await execute()
    const addresses: any[] = [old.address, recent.target, contractAddress]
    expect(await Promise.all(addresses.map((address) => chain.client.getCode({ address })))).toEqual([
      '0x00',
      '0x0000',
      '0x000000',
    ])
  })

  test('is not told that its calls were dropped while they wait for review', async () => {
    const { client, engine } = await recorded()
    const { id } = await client.sendCalls({ calls: [{ to, value: 1n }] })
    await stopRecording(engine, { origin })
    expect(await client.getCallsStatus({ id })).toMatchObject({ status: 'pending' })
  })

  test('is the only one that sees the steps, and not in an older block', async () => {
    const world = await recorded()
    const [balance, block] = [
      await chain.client.getBalance({ address: to }),
      await chain.client.getBlockNumber({ cacheTime: 0 }),
    ]
    await chain.client.mine({ blocks: 1 })
    await world.send({ to, value: 9 })
    await connectSite(world.engine, { origin: 'https://other.test', safe: world.safeId })
    const read = async (tag, from?) => BigInt(await world.call('eth_getBalance', [to, tag], from)) - balance
    expect([
      await read('latest'),
      await read(numberToHex(block + 1n)),
      await read(numberToHex(block)),
    ]).toEqual([9n, 9n, 0n])
    expect(await read('latest', 'https://other.test')).toBe(0n)
  })

  test('that sends a call again gets the same hash, also after the stop', async () => {
    const world = await recorded()
    const send = () => world.call('eth_sendTransaction', [{ to, value: '0x1' }], origin, 'same')
    const [first, second] = await Promise.all([send(), send()])
    await stopRecording(world.engine, { origin })
    expect([second, await send(), world.recording().steps.length]).toEqual([first, first, 1])
  })

  test('is refused a failing step, a signature and another Safe, and the user is told of each and of a bridge', async () => {
    const world = await recorded()
    const warnings = () => warningsOf(world.recording()).join(' ')
    expect(await world.send(fn(chain.usdc, 'transfer(address,uint256)', to, 2n ** 200n))).toHaveProperty(
      'code',
    )
    expect(warnings()).toContain('It would fail')
    expect(await world.call('personal_sign', ['0x6869', world.safe])).toMatchObject({ code: 4200 })
    expect(warnings()).toContain('A signature cannot join')
    expect(await world.send({ to, data: `0x${'00'.repeat(100_001)}` })).toMatchObject({
      message: expect.stringContaining('at most'),
    })
    // The selector of the OP Stack's bridgeETHTo, as explorers list it.
    await world.send({ to, data: '0xe11013dd' })
    expect(warnings()).toMatch(/^Step 1 looks like a bridge/)
    const other = await addSafe(world.engine, { chainId: chain.id, safe: await chain.createSafe() })
    await connectSite(world.engine, { origin, safe: other.id })
    expect(await world.send({ to })).toMatchObject({
      message: expect.stringContaining('one Safe on one network'),
    })
    expect([world.recording().steps.length, world.engine.store.requests.all()]).toEqual([1, []])
  })

  test('whose step the chain spoils has the user told which', async () => {
    const world = await recorded()
    const all = await chain.client.getBalance({ address: world.safe })
    await world.send({ to })
    await world.send({ to, value: all })
    await executeOutside(chain, world.safe, { to, value: 1n })
    await world.call('eth_getBalance', [to])
    expect(warningsOf(world.recording())).toEqual([expect.stringMatching(/^Step 2 would now fail/)])
    expect(await world.send({ to })).toMatchObject({
      message: expect.stringContaining('An earlier step would fail'),
    })
  })
})

describe('a recording', () => {
  const reviews = ({ engine }) => engine.store.requests.all().filter(({ state }) => state.step === 'review')

  test('has one review at most, however often it is stopped, resumed or discarded', async () => {
    const world = await recorded()
    await world.send({ to })
    const [first, second] = await Promise.all([1, 2].map(() => stopRecording(world.engine, { origin })))
    expect(second).toBe(first)
    await resumeRecording(world.engine, { origin })
    await world.send({ to, value: 2 })
    await stopRecording(world.engine, { origin })
    expect(reviews(world).map(({ ask }) => ask.calls.length)).toEqual([2])
    await discardRecording(world.engine, { origin })
    expect([reviews(world), world.recording()]).toEqual([[], undefined])
  })

  test('outlives a refusal in the wallet and a discarded review, and ends with the first signature', async () => {
    const world = await recorded()
    await world.send({ to, value: 1 })
    const review = await stopRecording(world.engine, { origin })
    world.holder.around = (call, proceed) =>
      call.method === 'eth_signTypedData_v4' ? Promise.reject(refusal(4001, 'No.')) : proceed()
    await expect(world.approve()).rejects.toThrow()
    await rejectRequests(world.engine, { ids: [review] })
    expect(world.recording()?.steps).toHaveLength(1)

    await stopRecording(world.engine, { origin })
    const wallet = world.holder.hold('eth_signTypedData_v4')
    const signing = world.approve()
    await wallet.arrived
    await stopRecording(world.engine, { origin })
    await expect(resumeRecording(world.engine, { origin })).rejects.toThrow('being signed')
    wallet.release()
    await signing
    expect([reviews(world), world.recording()]).toEqual([[], undefined])
    expect(world.engine.store.proposals.all()).toHaveLength(1)
  })

  test('that is resumed after a cancelled signing is not proposed by a late signature too', async () => {
    const world = await recorded()
    await world.send({ to, value: 1 })
    const review = await stopRecording(world.engine, { origin })
    const wallet = world.holder.hold('eth_signTypedData_v4')
    const signing = world.approve().catch(() => 'It was cancelled.')
    await wallet.arrived
    await rejectRequests(world.engine, { ids: [review] })
    await resumeRecording(world.engine, { origin })
    wallet.release()
    await signing
    expect([world.recording().steps.length, world.engine.store.proposals.all()]).toEqual([1, []])
  })

  test('never has a step that could also be signed by itself, wherever the worker stops', async () => {
    const world = await setUp(chain)
    const { store } = world.engine
    const twice = []
    store.subscribeToCommits(() => {
      const recording = store.recordings.get(origin)
      if (recording?.steps.length) twice.push(...reviews(world).filter(({ id }) => id !== recording.review))
    })
    const sent = world.call('eth_sendTransaction', [{ to, value: '0x1' }])
    await recordFromRequest(world.engine, { id: (await world.nextRequest()).id })
    await stopRecording(world.engine, { origin })
    expect([await sent, twice]).toEqual([expect.stringMatching(/^0x\w{64}$/), []])
  })

  test('goes with its Safe, and returns only if that removal is undone', async () => {
    const world = await recorded()
    const { engine, safeId: id } = world
    await world.send({ to, value: 1 })
    await undoRemoval(engine, await removeSafe(engine, { id }))
    expect(world.recording().steps).toHaveLength(1)
    await removeSafe(engine, { id })
    await addSafe(engine, { chainId: chain.id, safe: world.safe })
    await connectSite(engine, { origin, safe: id })
    expect(BigInt(await world.call('eth_getBalance', [to]))).toBe(
      await chain.client.getBalance({ address: to }),
    )
  })

  test('does not begin with a request that fails, on a node without overrides, or for a Safe 1.0.0', async () => {
    const world = await setUp(chain)
    world.call('eth_sendTransaction', [{ to, value: numberToHex(10n ** 30n) }])
    await expect(
      recordFromRequest(world.engine, await world.nextRequest().then(({ id }) => ({ id }))),
    ).rejects.toThrow('would fail')
    world.node.intercept = ({ params }) =>
      params[2] ? { error: { code: -32602, message: 'too many arguments' } } : undefined
    await expect(startRecording(world.engine, { origin, safe: world.safeId })).rejects.toThrow(
      'needs a node that takes state overrides',
    )
    await expect(recorded({ version: '1.0.0' })).rejects.toThrow('Safe 1.0.0')
    expect([reviews(world).length, world.engine.store.recordings.all()]).toEqual([1, []])
  })
})
