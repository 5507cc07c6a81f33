import { SignTypedDataVersion, TypedDataUtils } from '@metamask/eth-sig-util'
import { getCreateAddress } from 'ethers'
import { bytesToHex, encodeFunctionData, numberToHex, padHex, parseEventLogs } from 'viem'
import { describe, expect, test } from 'vitest'
import { addApp } from '../../lib/apps/savedApps'
import { digestOf } from '../../lib/safe/messages'
import { encodeMultiSend } from '../../lib/safe/multiSend'
import { pack } from '../../lib/safe/signatures'
import { call, encodeExecution } from '../../lib/safe/transactions'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { rejectOpenRequests } from '../../lib/wallet/requests/rejectRequests'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import { sourcesOf } from '../../lib/wallet/review/sourcesOf'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { look } from '../../lib/wallet/watch'
import { published } from '../../sandbox/artifacts'
import { accounts, alice, bob } from '../../sandbox/chain'
import { hasSamples, readSample } from '../support/samples'
import { isValidFor } from '../support/validators'
import { origin, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const chainId = numberToHex(31337)

/** The call's answer, or else what the user is asked, who then says no. */
async function outcomeOf(world, method, params, from = origin) {
  let answer
  const calling = world.call(method, params, from).then((value) => {
    answer = { answer: value }
  })
  const outcome: any = await until(
    () => answer ?? world.engine.store.requests.all().find(({ state }) => state.step === 'review'),
  )
  await rejectOpenRequests(world.engine, {})
  await calling
  return outcome
}

async function risksOf(world, message, from) {
  const sources = await sourcesOf(world.engine, { chainId: chain.id, safe: world.safe }, 'checks')
  const { risks } = await reviewWith(sources, {
    safe: world.safe,
    payload: { kind: 'message', message },
    origins: [from],
  })
  return risks.map(({ level, code }) => `${level} ${code}`)
}

describe.skipIf(!hasSamples)('calls that were reported of other wallets', () => {
  test.each(hasSamples ? Object.entries<any>(readSample('reported-calls.json')) : [])(
    '%s gives its expected result',
    async (_, { method, params, origin: from = origin, expected }) => {
      const world = await setUp(chain)
      const filled = JSON.stringify(params).replaceAll('$SAFE', world.safe).replaceAll('$TOKEN', chain.usdc)
      const { answer, ask } = await outcomeOf(world, method, JSON.parse(filled), from)
      if (expected.digest) expect(digestOf(ask.message)).toBe(expected.digest)
      else if (typeof expected === 'object') expect(answer).toEqual(expected)
      else if (expected.startsWith('refused'))
        expect(answer?.code).toBe(Number(/^refused \((-?\d+)\)/.exec(expected)?.[1] ?? -32602))
      else if (expected.startsWith('grave risk'))
        expect(await risksOf(world, ask.message, from)).toEqual(['grave sign-in-domain'])
      else if (expected.startsWith('no risk')) expect(await risksOf(world, ask.message, from)).toEqual([])
      else expect(expected).toMatch(`an ${ask.kind} request`)
    },
  )
})

test('wallet_sendCalls proposes nothing that is marked for another chain or account, in any spelling', async () => {
  const world = await setUp(chain)
  const table: [object, object, number | undefined][] = [
    ...['0xa', '0xA', '10', 10].map((other): any => [{ chainId }, { chainId: other }, 5710]),
    [{}, { chainId: '0xa' }, 5710],
    [{ chainId: '0xa' }, { chainId }, 5710],
    [{ chainId }, { chainId: 'eip155:10' }, -32602],
    [{}, {}, -32602],
    [{ chainId }, { from: alice }, 4100],
    [{ chainId, from: alice.toLowerCase() }, {}, 4100],
    [{}, { chainId: 31337 }, undefined],
    [{ chainId: '31337', from: null }, { chainId: '0x7A69', from: world.safe.toLowerCase() }, undefined],
  ]
  for (const version of ['1.0', '2.0.0'])
    for (const [bundle, second, code] of table) {
      const { answer, ask } = await outcomeOf(world, 'wallet_sendCalls', [
        { version, ...bundle, calls: [{ to }, { to, ...second }] },
      ])
      expect([answer?.code, ask?.calls.length], JSON.stringify([bundle, second])).toEqual([
        code,
        code ? undefined : 2,
      ])
    }
})

test("a client of EIP-5792's version 1.0 gets that version's replies", async () => {
  const world = await setUp(chain)
  const [id, proposal] = await Promise.all([
    world.call('wallet_sendCalls', [{ version: '1.0', from: world.safe, calls: [{ to, chainId }] }]),
    world.approve(),
  ])
  expect([id, await world.call('wallet_getCallsStatus', [id])]).toMatchObject([
    world.proposal(proposal).hash,
    { status: 'PENDING' },
  ])
  await executeProposals(world.engine, { ids: [proposal], signer: world.signer(bob) })
  await expect
    .poll(() => world.call('wallet_getCallsStatus', [id]), { timeout: 10_000 })
    .toMatchObject({ status: 'CONFIRMED', receipts: [{ status: '0x1' }] })
})

test('a sign-in is judged by its site, whatever its wording, scheme, port or letter case', async () => {
  const world = await setUp(chain)
  const signIn = (site, wording = 'sign in with your Ethereum account') =>
    `${site} wants you to ${wording}:\n${world.safe}\n\nNonce: 12345678`
  const risks = (text, from = origin) => risksOf(world, { kind: 'text', text }, from)
  for (const site of [
    'dapp.test',
    'DAPP.Test',
    'dapp.test:443',
    'https://dapp.test',
    'HTTPS://dapp.test:443/',
  ])
    expect(await risks(signIn(site)), site).toEqual([])
  expect(await risks(signIn('localhost:80'), 'http://localhost')).toEqual([])
  const foreign = [
    ...[
      'dapp.test:8443',
      'dapp.test:80',
      'http://dapp.test',
      'dapp.test@bank.test',
      'bank.test@dapp.test',
      'dapp.test.bank.test',
    ].map((site) => signIn(site)),
    ...[
      'sign in with your blockchain account',
      'sign in with your Polygon account',
      'Sign-In With Ethereum',
      'log in',
    ].map((wording) => signIn('bank.test', wording)),
    `Welcome!\r\n${signIn('bank.test')}`,
    `${' '.repeat(2000)}${signIn('bank.test')}`,
  ]
  for (const text of foreign) expect(await risks(text), text).toContain('grave sign-in-domain')
  expect(await risks('Our team wants you to sign in more often')).toEqual([])
})

const typedNote = (type, id) => ({
  types: {
    EIP712Domain: [{ name: 'chainId', type }],
    Note: [
      { name: 'agreed', type: 'bool' },
      { name: 'tag', type: 'bytes4' },
    ],
  },
  primaryType: 'Note' as const,
  domain: { chainId: id },
  message: { agreed: 1, tag: '0x01' },
})
const byMetaMask = (data) => bytesToHex(TypedDataUtils.eip712Hash(data, SignTypedDataVersion.V4))

test("a domain's chain is hashed as its type says, and has to be the Safe's", async () => {
  const world = await setUp(chain)
  const sign = (data) => outcomeOf(world, 'eth_signTypedData_v4', [world.safe, data])
  for (const [type, own, other] of [
    ['string', '31337', '1'],
    ['string', chainId, '0x1'],
    ['string', 31337, 1],
    ['string', 'eip155:31337', 'eip155:1'],
    ['bytes32', padHex(chainId), padHex('0x01')],
    ['uint64', chainId, '1'],
  ]) {
    expect(digestOf((await sign(typedNote(type, own))).ask.message)).toBe(byMetaMask(typedNote(type, own)))
    expect((await sign(typedNote(type, other))).answer.message).toContain('is for chain 1,')
  }
})

test.each(['gateway', 'service'])(
  "loosely typed data is signed through the %s under MetaMask's hash",
  async (backend) => {
    const { first, second } = await setUpTeam(chain, backend, { serviceKey: 'key' })
    const data = typedNote('string', '31337')
    const signing = first.call('eth_signTypedData_v4', [first.safe, JSON.stringify(data)])
    const id = await first.approve()
    await shareSignatures(first.engine, { id })
    await syncQueue(second.engine, { id: second.safeId })
    await signProposal(second.engine, { id, signer: second.signer(bob) })
    await shareSignatures(second.engine, { id })
    await syncQueue(first.engine, { id: first.safeId })
    expect(await isValidFor(chain, first.safe, byMetaMask(data), await signing)).toBe(true)
  },
)

test('a network is taken as MetaMask takes it', async () => {
  const world = await setUp(chain)
  const network = {
    chainId: '0x5000',
    chainName: 'Far',
    nativeCurrency: { symbol: 'FAR', decimals: 18 },
    rpcUrls: [chain.url],
  }
  const add = (changes) => outcomeOf(world, 'wallet_addEthereumChain', [{ ...network, ...changes }])
  for (const [changes, added] of [
    [{}, { currency: { name: 'FAR', symbol: 'FAR', decimals: 18 } }],
    [{ nativeCurrency: null }, { currency: { symbol: 'UNKNOWN', decimals: 18 } }],
    [{ rpcUrls: ['wss://far.test', '', 'http://far.test', chain.url] }, { rpcUrls: [chain.url] }],
    [{ blockExplorerUrls: ['', 'https://scan.test'] }, { explorerUrl: 'https://scan.test' }],
    [{ blockExplorerUrls: [''], chainName: 'F'.repeat(120) }, { name: 'F'.repeat(60) }],
  ])
    expect((await add(changes)).ask?.chain, JSON.stringify(changes)).toMatchObject(added)
  expect((await add({ rpcUrls: ['wss://far.test'] })).answer.code).toBe(-32602)
})

test('a token that is said to be on another chain is not watched on this one', async () => {
  const world = await setUp(chain)
  const watch = (options, rest = {}) =>
    outcomeOf(world, 'wallet_watchAsset', {
      type: 'ERC20',
      options: { address: chain.usdc, ...options },
      ...rest,
    })
  for (const { answer } of [
    await watch({ chainId: 1 }),
    await watch({ chainId: '0x1' }),
    await watch({}, { chainId: '1' }),
  ])
    expect(answer?.message).toBe('The token is on chain 1, but the Safe is on chain 31337.')
  expect((await watch({ chainId })).ask).toMatchObject({ kind: 'watch-asset', chainId: 31337 })
})

test('an app with no manifest is told apart from a bad address by the kind of error', async () => {
  const { engine } = await setUp(chain)
  await expect(addApp(engine, { url: 'http://127.0.0.1:9' })).rejects.toMatchObject({ kind: 'no-manifest' })
  await expect(addApp(engine, { url: 'ftp://manifest.json' })).rejects.toMatchObject({
    kind: 'invalid-input',
  })
})

describe('proposals that one chain transaction executes', () => {
  const guestbook = (functionName, ...args) => ({
    to: chain.guestbook,
    data: encodeFunctionData({ abi: chain.contracts.Guestbook.abi, functionName, args }),
  })
  const notesIn = ({ logs }) =>
    parseEventLogs({ abi: chain.contracts.Guestbook.abi, logs }).map(({ args }: any) => args.note)

  async function queue(world, calls, changes = {}) {
    const [{ id }, proposal] = await Promise.all([
      world.call('wallet_sendCalls', [{ chainId, calls }]),
      world.approve('sign', changes),
    ])
    await signProposal(world.engine, { id: proposal, signer: world.signer(bob) })
    return { id, proposal }
  }

  test.each(['1.3.0', '1.4.1', '1.5.0'] as const)(
    'each have their own logs and outcome on Safe %s',
    async (version) => {
      const world = await setUp(chain, { version })
      const bundles = [
        await queue(world, [{ to: accounts[6], value: '0x1' }], { safeTxGas: 60_000n }),
        await queue(world, [guestbook('sign', 'a'), guestbook('sign', 'b')]),
        await queue(world, [guestbook('sign', 'c')]),
      ]
      // The first has to fail on the chain, though not in the dry run.
      world.holder.around = async ({ method }, proceed) => {
        if (method === 'eth_sendTransaction')
          await chain.client.setBalance({ address: world.safe, value: 0n })
        return proceed()
      }
      await executeProposals(world.engine, {
        ids: bundles.map(({ proposal }) => proposal),
        signer: world.signer(),
      })
      await until(
        async () => (
          await look(world.engine), world.proposal(bundles[2].proposal).status.step === 'executed'
        ),
      )
      const seen = []
      for (const { id } of bundles) {
        const { status, receipts } = await world.call('wallet_getCallsStatus', [id])
        expect(await world.call('eth_getTransactionReceipt', [id])).toMatchObject(receipts[0])
        seen.push([status, receipts[0].status, notesIn(receipts[0]), receipts[0].logs.length])
      }
      expect(seen).toEqual([
        [500, '0x0', [], 1],
        [200, '0x1', ['a', 'b'], 3],
        [200, '0x1', ['c'], 2],
      ])
      const whole = await world.call('eth_getTransactionReceipt', [
        world.proposal(bundles[0].proposal).status.hash,
      ])
      expect([whole.status, notesIn(whole)]).toEqual(['0x1', ['a', 'b', 'c']])
    },
  )

  test("leave out what a relayer did before them, where the Safe logs an execution's beginning", async () => {
    const world = await setUp(chain, { singleton: published('1.4.1', 'SafeL2').address })
    const { id, proposal } = await queue(world, [guestbook('sign', 'own')])
    const { payload, signatures } = world.proposal(proposal)
    const calls = [
      call(chain.guestbook, guestbook('sign', 'foreign').data),
      call(world.safe, encodeExecution(payload.transaction, pack(signatures))),
    ]
    await chain.send(published('1.4.1', 'MultiSendCallOnly').address, encodeMultiSend(calls))
    await syncSafe(world.engine, { id: world.safeId })
    expect(notesIn((await world.call('wallet_getCallsStatus', [id])).receipts[0])).toEqual(['own'])
  })

  test('each name the contract that they deployed', async () => {
    const world = await setUp(chain)
    const deploy = () => queue(world, [{ data: chain.contracts.Guestbook.bytecode }])
    const bundles = [await deploy(), await deploy()]
    await executeProposals(world.engine, {
      ids: bundles.map(({ proposal }) => proposal),
      signer: world.signer(),
    })
    await until(
      async () => (await look(world.engine), world.proposal(bundles[1].proposal).status.step === 'executed'),
    )
    for (const [index, { id }] of bundles.entries())
      expect([
        (await world.call('eth_getTransactionReceipt', [id])).contractAddress,
        getCreateAddress(await world.call('eth_getTransactionByHash', [id])),
      ]).toEqual(Array(2).fill(getCreateAddress({ from: world.safe, nonce: index + 1 })))
  })
})
