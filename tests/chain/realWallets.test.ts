// What Frame, Clef and MetaMask really do, from their sources.
import { numberToHex, parseGwei } from 'viem'
import { describe, expect, onTestFinished, test } from 'vitest'
import { call } from '../../lib/safe/transactions'
import { cancelActivity } from '../../lib/wallet/proposals/activities'
import { executeProposals, reopenProposal } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { disconnectWallet, handleSignerEvent, refreshWallets } from '../../lib/wallet/signers/connections'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { cancelExchange } from '../../lib/wallet/signers/exchange'
import { readySigner, signerFor, switchNetwork } from '../../lib/wallet/signers/readySigner'
import { look } from '../../lib/wallet/watch'
import { alice, bob, owners, stranger } from '../../sandbox/chain'
import { serve } from '../../sandbox/http'
import { refusal } from '../../sandbox/keyHolder'
import { speakAsClef } from '../support/clef'
import { closing, setUp, until, useChain } from './harness'

const chain = useChain()

async function withClef(beforeSigning?: () => unknown) {
  const world = await setUp(chain)
  speakAsClef(world.holder, beforeSigning)
  await connectWallet(world.engine, { wallet: 'rpc', url: world.holder.url })
  const id = await world.propose([call(stranger)])
  return {
    ...world,
    id,
    execute: () => executeProposals(world.engine, { ids: [id], signer: world.signer(bob) }),
  }
}

async function raiseBaseFee(baseFeePerGas: bigint) {
  await chain.client.setNextBlockBaseFeePerGas({ baseFeePerGas })
  await chain.client.mine({ blocks: 1 })
}

describe('fees', () => {
  test('are left to a wallet that prices transactions, so one still runs after the base fee has jumped', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(stranger)])
    const sending = world.holder.hold('eth_sendTransaction')
    const executing = executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
    await sending.arrived
    await raiseBaseFee(parseGwei('20'))
    sending.release()
    await executing
    expect(Object.keys(world.holder.calls.at(-1).params[0]).sort()).toEqual([
      'chainId',
      'data',
      'from',
      'gas',
      'to',
      'value',
    ])
    expect(await until(() => chain.readSafe(world.safe, 'nonce'))).toBe(1n)
  })

  test('offers 120% of the base fee plus the tip, 1.5 gwei where the node suggests none', async () => {
    const world = await withClef()
    world.node.intercept = ({ method }) =>
      method === 'eth_maxPriorityFeePerGas' ? { error: { code: -32601, message: 'no' } } : undefined
    const { baseFeePerGas } = await chain.client.getBlock()
    await world.execute()
    expect(world.holder.calls.at(-1).params[0]).toMatchObject({
      maxPriorityFeePerGas: numberToHex(1_500_000_000),
      maxFeePerGas: numberToHex((baseFeePerGas * 12n) / 10n + 1_500_000_000n),
    })
  })

  test('that went stale while Clef waited are not broadcast, and the next try has new ones', async () => {
    let tries = 0
    const world = await withClef(() => tries++ === 0 && raiseBaseFee(parseGwei('90')))
    await expect(world.execute()).rejects.toMatchObject({ kind: 'fee-too-low' })
    expect(world.node.calls.map(({ method }) => method)).not.toContain('eth_sendRawTransaction')
    await world.execute()
    expect(await until(() => chain.readSafe(world.safe, 'nonce'))).toBe(1n)
  })

  test('that the base fee has passed are marked while the transaction waits', async () => {
    const world = await withClef()
    await chain.client.setAutomine(false)
    onTestFinished(() => chain.client.setAutomine(true))
    await world.execute()
    const isTooLow = async () => (
      await look(world.engine), world.engine.store.transactions.all()[0].fee.isTooLow
    )
    expect(await isTooLow()).toBe(false)
    await raiseBaseFee(parseGwei('900'))
    expect(await isTooLow()).toBe(true)
    await raiseBaseFee(parseGwei('1'))
    expect(await isTooLow()).toBe(false)
  })
})

describe('an error names its cause:', () => {
  test("Frame's HTTP 401 is a refusal, in Frame's words", async () => {
    const { engine, holder } = await setUp(chain)
    const denied = refusal(4001, 'Permission denied, approve shards in Frame to continue', 401)
    holder.around = ({ method }, proceed) => (method === 'eth_chainId' ? proceed() : Promise.reject(denied))
    await expect(connectWallet(engine, { wallet: 'rpc', url: holder.url })).rejects.toThrow(
      'The wallet refused: Permission denied, approve shards in Frame to continue',
    )
    expect(engine.store.pairing.all()).toMatchObject([
      { state: { error: { kind: 'wallet-refused', status: 401 } } },
    ])
  })

  test("Frame's refusal to send leaves the proposal open", async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(stranger)])
    world.holder.around = ({ method }, proceed) =>
      method === 'eth_sendTransaction'
        ? Promise.reject(refusal(4001, 'No Frame account selected', 401))
        : proceed()
    await expect(executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })).rejects.toThrow(
      'No Frame account selected',
    )
    expect(world.proposal(id).status.step).toBe('open')
  })

  test('a web server is not a wallet', async () => {
    const { engine } = await setUp(chain)
    const { url } = await closing(serve(() => ({ status: 404, body: 'Not found' })))
    await expect(connectWallet(engine, { wallet: 'rpc', url })).rejects.toThrow(
      'HTTP 404, and not as a wallet would',
    )
  })

  test("Clef's -32002 is its time-out", async () => {
    const world = await withClef(() => Promise.reject(refusal(-32002, 'request timed out')))
    await expect(world.execute()).rejects.toThrow(/^Request already pending\..* Clef .* 30 seconds/)
  })
})

describe('accounts', () => {
  test('of an endpoint are read again, after it was switched to another and back', async () => {
    const world = await setUp(chain)
    world.holder.accounts = [stranger]
    await expect(world.propose([call(stranger)])).rejects.toThrow(`no longer offers ${alice}`)
    world.holder.accounts = owners
    await refreshWallets(world.engine)
    expect(world.engine.store.connections.all()).toMatchObject([{ accounts: owners, status: 'connected' }])
  })

  test('are never read unasked from Clef, which would prompt its user', async () => {
    const world = await withClef()
    world.holder.calls.length = 0
    await refreshWallets(world.engine)
    expect(world.holder.calls).toEqual([])
  })

  test('that vanish disconnect the wallet, and signing unlocks it again', async () => {
    const world = await setUp(chain)
    const { engine, holder } = world
    const id = await world.propose([call(stranger)])
    await handleSignerEvent(engine, world.signer().connection, { name: 'accountsChanged', value: [] })
    expect(engine.store.connections.all()).toEqual([])
    holder.around = ({ method }, proceed) => (method === 'eth_accounts' ? [] : proceed())
    await signProposal(engine, { id, signer: world.signer(bob) })
    expect([
      world.proposal(id).signatures.length,
      engine.store.connections.all().length,
      engine.store.lockedWallets.all(),
    ]).toEqual([2, 1, []])
  })

  test.each([
    ['the wallet', (engine, connection) => handleSignerEvent(engine, connection, { name: 'disconnect' })],
    ['the user', (engine, connection) => disconnectWallet(engine, { connection })],
  ])('are forgotten when %s ends the connection', async (_, end) => {
    const { engine, signer } = await setUp(chain)
    const { connection } = signer()
    await handleSignerEvent(engine, connection, { name: 'accountsChanged', value: [] })
    await end(engine, connection)
    await handleSignerEvent(engine, connection, { name: 'accountsChanged', value: [alice] })
    expect([engine.store.connections.all(), engine.store.lockedWallets.all()]).toEqual([[], []])
  })
})

describe('a wait', () => {
  test('says what is awaited at each step', async () => {
    const world = await setUp(chain)
    world.holder.emit('chainChanged', '0x1')
    const awaited = []
    world.engine.store.subscribe(
      ({ table, row }: any) => table === 'exchanges' && row?.awaiting && awaited.push(row.awaiting),
    )
    await world.propose([call(stranger)])
    expect(awaited.filter((each) => each !== 'answer' && each !== 'block')).toEqual(['network', 'signature'])
    expect(world.engine.store.exchanges.all()).toEqual([])
  })

  test('can be cancelled, and the wallet is then asked nothing more', async () => {
    const world = await setUp(chain)
    world.holder.emit('chainChanged', '0x1')
    const switching = world.holder.hold('wallet_switchEthereumChain')
    const proposing = world.propose([call(stranger)]).catch((error) => error)
    await switching.arrived
    await cancelActivity(world.engine, world.engine.store.activities.all()[0])
    expect(await proposing).toMatchObject({ kind: 'rejected' })
    switching.release()
    await until(() => world.engine.store.connections.all()[0].chainId === chain.id)
    expect(world.holder.count('eth_getBlockByNumber') + world.holder.count('eth_signTypedData_v4')).toBe(0)
  })

  test('for a network can be cancelled too', async () => {
    const { engine, holder, signer } = await setUp(chain)
    const { arrived } = holder.hold('wallet_switchEthereumChain')
    const switching = switchNetwork(engine, { ...signer(), chainId: chain.id }).catch((error) => error)
    await arrived
    await cancelExchange(engine, { about: signer().connection })
    expect(await switching).toMatchObject({ code: 4001 })
  })

  test('for "Execute all" never says "rejected" of what the wallet holds, and one press reopens the whole run', async () => {
    const world = await setUp(chain, { threshold: 1 })
    const ids = [await world.propose([call(stranger)]), await world.propose([call(bob)])]
    const { arrived } = world.holder.hold('eth_sendTransaction')
    const executing = executeProposals(world.engine, { ids, signer: world.signer(bob) }).catch(
      (error) => error,
    )
    await arrived
    await cancelExchange(world.engine, { about: ids[0] })
    expect((await executing).message).toContain('can still send this')
    await reopenProposal(world.engine, { id: ids[1] })
    expect(ids.map((id) => world.proposal(id).status.step)).toEqual(['open', 'open'])
  })

  test('that was cancelled still records a transaction that the wallet sends after all', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(stranger)])
    const sending = world.holder.hold('eth_sendTransaction')
    executeProposals(world.engine, { ids: [id], signer: world.signer(bob) }).catch(() => {})
    await sending.arrived
    await cancelActivity(world.engine, { id })
    sending.release()
    await until(() => world.proposal(id).status.step === 'sent')
    expect(world.engine.store.transactions.all()).toMatchObject([{ hash: world.proposal(id).status.hash }])
  })
})

test("a program that gives the platform a bare provider, and calls a signer's `request`, still works", async () => {
  const world = await setUp(chain)
  const engine = { ...world.engine, signerOf: () => ({ request: world.holder.request as any }) }
  const ready: any = await readySigner(engine, world.signer(), { chainId: chain.id, purpose: 'sign' })
  expect(await ready.request({ method: 'eth_accounts' })).toEqual(owners)
  expect(await (signerFor(world.engine, world.signer()) as any).request({ method: 'eth_chainId' })).toBe(
    '0x7a69',
  )
})
