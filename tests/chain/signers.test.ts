import { hashMessage, hashTypedData, hexToString, namehash, parseAbi, recoverMessageAddress } from 'viem'
import { parseSiweMessage } from 'viem/siwe'
import { describe, expect, test } from 'vitest'
import { call } from '../../lib/safe/transactions'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { disconnectWallet, handleSignerEvent, reconnectWallets } from '../../lib/wallet/signers/connections'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { lookUpEns } from '../../lib/wallet/signers/identity'
import { signerFor, switchNetwork } from '../../lib/wallet/signers/readySigner'
import { prepareSignIn, signIn } from '../../lib/wallet/signers/signIn'
import { followTransaction } from '../../lib/wallet/transactions/followTransaction'
import { finishTransaction, trackTransaction } from '../../lib/wallet/transactions/trackTransaction'
import { alice, bob, stranger } from '../../sandbox/chain'
import { keyOf } from '../../sandbox/coOwner'
import { serve } from '../../sandbox/http'
import { refusal } from '../../sandbox/keyHolder'
import { speakAsClef } from '../support/clef'
import { closing, openEngine, setUp, until, useChain } from './harness'

const chain = useChain()

const on = (world, method, handle) => {
  world.holder.around = (asked, proceed) =>
    asked.method === method ? handle(asked.params, proceed) : proceed()
}

async function executes(world, id) {
  world.holder.around = undefined
  await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  expect(await until(() => chain.readSafe(world.safe, 'nonce'))).toBe(1n)
}

describe('a wallet that misbehaves', () => {
  test.each([
    ['gives v as 0 or 1', async (_, proceed) => (await proceed()).replace(/1b$/, '00').replace(/1c$/, '01')],
    [
      'signs the hash as text',
      ([, data]) => keyOf(alice).signMessage({ message: { raw: hashTypedData(JSON.parse(data)) } }),
    ],
  ])('%s, and its signature still works', async (_, handle) => {
    const world = await setUp(chain)
    on(world, 'eth_signTypedData_v4', handle)
    await executes(world, await world.propose([call(stranger)]))
  })

  test.each([
    [
      'signs with another account',
      ([, data]) => keyOf(bob).signTypedData(JSON.parse(data)),
      `is not from ${alice}`,
    ],
    [
      'has a request pending (-32002)',
      () => Promise.reject(refusal(-32002, 'Busy')),
      'Request already pending',
    ],
    ['rejects', () => Promise.reject(refusal(4001, 'Nope')), 'User rejected the request.'],
    ['answers with rubbish', () => '0x1234', 'not a key'],
  ])('%s, and the request returns to review with the cause', async (_, handle, message) => {
    const world = await setUp(chain)
    on(world, 'eth_signTypedData_v4', handle)
    await expect(world.propose([call(stranger)])).rejects.toThrow(message)
    expect([world.engine.store.proposals.all(), world.engine.store.requests.all()]).toMatchObject([
      [],
      [{ state: { step: 'review' } }],
    ])
    world.holder.around = undefined
    await executes(world, await world.approve())
  })

  test('changes chain in mid-signature, and is brought back on the next try', async () => {
    const world = await setUp(chain)
    on(world, 'eth_signTypedData_v4', (_, proceed) => (world.holder.emit('chainChanged', '0x1'), proceed()))
    await expect(world.propose([call(stranger)])).rejects.toThrow('must match the active chainId')
    world.holder.around = undefined
    await executes(world, await world.approve())
  })
})

test('signs and sends through an endpoint that speaks as Clef does', async () => {
  const world = await setUp(chain)
  speakAsClef(world.holder)
  await connectWallet(world.engine, { wallet: 'rpc', url: world.holder.url })
  await executeProposals(world.engine, {
    ids: [await world.propose([call(stranger)])],
    signer: world.signer(bob),
  })
  expect(await until(() => chain.readSafe(world.safe, 'nonce'))).toBe(1n)
})

describe('a connection', () => {
  test('is connecting until the wallet gives its accounts, and ends at a disconnect event', async () => {
    const { engine, holder, signer } = await setUp(chain)
    const { connection } = signer()
    await handleSignerEvent(engine, connection, { name: 'disconnect' })
    expect(engine.store.connections.all()).toEqual([])
    const asking = holder.hold('eth_requestAccounts')
    const connecting = connectWallet(engine, { wallet: 'rpc', url: holder.url })
    await asking.arrived
    expect(engine.store.pairing.all()).toMatchObject([{ state: { step: 'connecting' } }])
    asking.release()
    await connecting
    expect(engine.store.connections.all()).toMatchObject([{ status: 'connected' }])
  })

  test('follows account and chain events, and ends when no account is left', async () => {
    const { engine, signer } = await setUp(chain)
    const { connection } = signer()
    await handleSignerEvent(engine, connection, { name: 'accountsChanged', value: [bob.toLowerCase()] })
    await handleSignerEvent(engine, connection, { name: 'chainChanged', value: '0x5' })
    await handleSignerEvent(engine, connection, { name: 'accountsChanged', value: ['rubbish'] })
    expect(engine.store.connections.all()).toMatchObject([{ accounts: [bob], chainId: 5 }])
    await handleSignerEvent(engine, connection, { name: 'accountsChanged', value: [] })
    expect(engine.store.connections.all()).toEqual([])
  })

  test('reconnects silently', async () => {
    const { engine, holder } = await setUp(chain)
    holder.calls.length = 0
    const statuses = []
    engine.store.subscribe(({ table, row }: any) => table === 'connections' && statuses.push(row.status))
    await reconnectWallets(engine)
    expect([statuses, holder.calls.map(({ method }) => method).sort()]).toEqual([
      ['reconnecting', 'connected'],
      ['eth_accounts', 'eth_chainId'],
    ])
  })

  test("fails with the spec's errors", async () => {
    const { engine, holder, signer } = await setUp(chain)
    const connect = (id) => connectWallet(engine, { wallet: id, url: holder.url })
    await expect(switchNetwork(engine, { ...signer(), chainId: 999 })).rejects.toThrow(
      'Chain not configured for connector',
    )
    await expect(disconnectWallet(engine, { connection: 'none' })).rejects.toThrow('Connector not found')
    await expect(connect('walletConnect')).rejects.toThrow(
      'No projectId found. Every dApp must now provide a WalletConnect Cloud projectId',
    )
    holder.accounts = []
    await expect(connect('rpc')).rejects.toMatchObject({ code: 4001 })
    await engine.store.chains.patch(chain.id, { enabled: false })
    await expect(connect('rpc')).rejects.toThrow('No chains found on connector.')
  })

  test("ignores 'No matching key' on disconnecting", async () => {
    const { engine, signer } = await setUp(chain)
    await engine.store.connections.patch(signer().connection, {
      transport: { kind: 'walletconnect', topic: 't' },
    })
    await disconnectWallet(
      {
        ...engine,
        signerOf: () => ({ request: () => Promise.reject(new Error('No matching key. session: t')) }),
      },
      signer(),
    )
    expect(engine.store.connections.all()).toEqual([])
  })

  test('remembers three wallets, the latest first', async () => {
    const { engine, holder } = await setUp(chain, {
      settings: { recent: ['safe', 'rpc', 'brave', 'rainbow'] },
    })
    await connectWallet(engine, { wallet: 'rpc', url: holder.url })
    expect(engine.store.settings.all()[0].recent).toEqual(['rpc', 'safe', 'brave'])
  })

  test("an account's ENS name is looked up once a day", async () => {
    const { engine, node, storage } = await setUp(chain)
    const resolver = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee'
    await chain.place(resolver, chain.contracts.Names)
    await chain.write(resolver, chain.contracts.Names.abi, 'set', [namehash('alice.eth'), 'alice.eth', alice])
    node.intercept = ({ method }) => (method === 'eth_chainId' ? { result: '0x1' } : undefined)
    await engine.store.chains.patch(1, { enabled: true, backend: 'none', rpcUrls: [node.url] })
    expect(await lookUpEns(engine, { address: alice })).toEqual({ name: 'alice.eth' })
    node.calls.length = 0
    async function asksAfter(hours: number) {
      for (const entry of storage[2].values()) entry.updatedAt -= hours * 3_600_000
      await lookUpEns(await openEngine(...storage), { address: alice })
      return node.calls.length > 0
    }
    expect([await asksAfter(0), await asksAfter(23.9), await asksAfter(0.1)]).toEqual([false, false, true])
  })

  test('can be asked to watch an asset', async () => {
    const { engine, holder, signer } = await setUp(chain)
    const options = { address: chain.usdc, symbol: 'USDC', decimals: 6 }
    expect(await signerFor(engine, signer()).watchAsset(options)).toBe(true)
    expect(holder.calls.at(-1).params).toEqual({ type: 'ERC20', options })
  })
})

describe('sign-in', () => {
  async function attempt({ engine, signer }) {
    await prepareSignIn(engine, signer())
    await signIn(engine, signer())
    return { verified: engine.store.connections.all()[0].verified, ...engine.store.signIns.all()[0] }
  }

  test('verifies a key locally, and blocks signing until then', async () => {
    const world = await setUp(chain, { settings: { signIn: 'local' } })
    await expect(world.propose([call(stranger)])).rejects.toThrow('Verify your account first.')
    const steps = []
    world.engine.store.subscribe(({ table, row }: any) => table === 'signIns' && steps.push(row?.step))
    expect(await attempt(world)).toEqual({ verified: alice })
    expect(steps).toEqual(['preparing', 'idle', 'signing', 'verifying', undefined])
  })

  test('verifies a contract account by EIP-1271', async () => {
    const account = await chain.createSafe({ threshold: 1 })
    const world = await setUp(chain, { held: [account], settings: { signIn: 'local' } })
    const abi = parseAbi(['function getMessageHash(bytes) view returns (bytes32)'])
    on(world, 'personal_sign', async ([raw]) =>
      keyOf(alice).sign({
        hash: await chain.client.readContract({
          address: account,
          abi,
          functionName: 'getMessageHash',
          args: [hashMessage({ raw })],
        }),
      }),
    )
    expect(await attempt(world)).toEqual({ verified: account })
  })

  test.each([
    ['a rejection', () => Promise.reject(refusal(4001, 'No')), undefined],
    [
      "a wallet's failure",
      () => Promise.reject(refusal(-32603, 'Oh')),
      'Error signing message, please retry!',
    ],
    [
      "another key's signature",
      ([raw]) => keyOf(bob).signMessage({ message: hexToString(raw) }),
      'Error verifying signature, please retry!',
    ],
  ])('returns to idle after %s', async (_, handle, error) => {
    const world = await setUp(chain, { settings: { signIn: 'local' } })
    on(world, 'personal_sign', handle)
    const { step, verified, error: shown } = await attempt(world)
    expect([step, verified, shown]).toEqual(['idle', undefined, error])
  })

  test('asks an HTTP endpoint for the nonce and the verdict', async () => {
    const seen = []
    const server = await closing(
      serve(async ({ url, body }) => {
        if (url.pathname === '/auth/nonce') return { body: 'abcdef123456' }
        if (url.pathname !== '/auth/verify') return { status: 404 }
        seen.push({ ...parseSiweMessage(body.message), signer: await recoverMessageAddress(body) })
        return { json: { ok: true } }
      }),
    )
    const world = await setUp(chain, { settings: { signIn: 'http', signInUrl: server.url } })
    expect((await attempt(world)).error).toBe('Error preparing message, please retry!')
    await world.engine.store.signIns.patch(world.signer().connection, { nonce: 'short' })
    await signIn(world.engine, world.signer())
    expect(world.engine.store.signIns.all()[0].error).toBe('Oops, something went wrong!')
    await saveSettings(world.engine, { signInUrl: `${server.url}/auth` })
    expect(await attempt(world)).toEqual({ verified: alice })
    expect(seen).toMatchObject([{ nonce: 'abcdef123456', address: alice, signer: alice, chainId: chain.id }])
  })
})

describe('tracked transactions', () => {
  const entry = (index) => ({
    chainId: 31337,
    from: alice,
    hash: `0x${String(index).padStart(64, '0')}` as const,
    description: 'Test',
  })

  test('are validated', async () => {
    const { engine } = await setUp(chain)
    await expect(trackTransaction(engine, { ...entry(1), hash: '0x12' })).rejects.toThrow(
      'Invalid transaction hash',
    )
    await expect(trackTransaction(engine, { ...entry(1), description: 5 as any })).rejects.toThrow(
      'Transaction must have a description',
    )
    for (const confirmations of [0, 1.5])
      await expect(trackTransaction(engine, { ...entry(1), confirmations })).rejects.toThrow(
        'Transaction confirmations must be a positiver integer',
      )
  })

  test('keep ten finished ones for each account, and every pending one', async () => {
    const { engine } = await setUp(chain)
    for (let index = 0; index < 15; index++) await trackTransaction(engine, entry(index))
    for (const tracked of engine.store.transactions.all().slice(2))
      await finishTransaction(engine, tracked, 'confirmed')
    expect(
      engine.store.transactions
        .all()
        .map(({ status }) => status)
        .sort(),
    ).toEqual([...Array(10).fill('confirmed'), 'pending', 'pending'])
  })

  test("of one account do not push out another's", async () => {
    const { engine } = await setUp(chain)
    for (let index = 0; index < 12; index++)
      await trackTransaction(engine, { ...entry(index), from: index === 0 ? bob : alice })
    for (const tracked of engine.store.transactions.all())
      await finishTransaction(engine, tracked, 'confirmed')
    const kept = (account) => engine.store.transactions.all().filter(({ from }) => from === account).length
    expect([kept(alice), kept(bob)]).toEqual([10, 1])
  })

  test('wait for their confirmations, and fail on a receipt of status 0', async () => {
    const { engine } = await setUp(chain)
    const hash = await chain.client.sendTransaction({
      account: alice,
      to: chain.usdc,
      data: '0xdeadbeef',
      gas: 100_000n,
    })
    await chain.client.waitForTransactionReceipt({ hash })
    await trackTransaction(engine, { ...entry(0), hash, confirmations: 2 })
    const status = async () => (
      await followTransaction(engine, engine.store.transactions.all()[0]),
      engine.store.transactions.all()[0].status
    )
    expect(await status()).toBe('pending')
    await chain.client.mine({ blocks: 1 })
    expect(await status()).toBe('failed')
  })
})
