// One suite that every backend passes, and then what is each one's own.
import { encodeFunctionData, parseEther } from 'viem'
import { describe, expect, test } from 'vitest'
import { quotaOf } from '../../lib/domain/backend'
import { call, delegateCall } from '../../lib/safe/transactions'
import { registerPush, unregisterPush } from '../../lib/wallet/backends/pushDevices'
import { outdateQueries, peekQuery, runQuery } from '../../lib/wallet/backends/queries'
import { readBalances, watchToken } from '../../lib/wallet/backends/readBalances'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { estimateSafeTxGas } from '../../lib/wallet/proposals/estimateSafeTxGas'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { requestOwn } from '../../lib/wallet/requests/askUser'
import { decodeForeign } from '../../lib/wallet/review/decodeForeign'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { artifact } from '../../sandbox/artifacts'
import { accounts, alice, bob, carol, stranger } from '../../sandbox/chain'
import { executeOutside, hashOnChain, keyOf } from '../../sandbox/coOwner'
import { readOpenApi } from '../support/openApi'
import { hasSamples } from '../support/samples'
import { openEngine, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const { abi } = artifact('1.4.1', 'Safe')
const sync = ({ engine, safeId }) => syncQueue(engine, { id: safeId })
const history = async ({ engine, safeId }, filter: any = 'all') =>
  runQuery(engine, { name: 'history', input: { safe: safeId, filter } })
const balances = ({ engine, safeId }) =>
  readBalances(engine, { safe: safeId, currency: 'usd', showSpam: false })

describe.each(['gateway', 'service'])('through the %s', (backend) => {
  test('two owners share a transaction and a message', async () => {
    const { first, second } = await setUpTeam(chain, backend)
    const transaction = await first.propose([call(to, '0x', 1n), call(to, '0x', 2n)])
    await requestOwn(first.engine, {
      kind: 'message',
      safe: first.safeId,
      message: { kind: 'text', text: '0xabcd' },
      reply: 'id',
    })
    const ids = [transaction, await first.approve()]
    for (const id of ids) await shareSignatures(first.engine, { id })
    await sync(second)
    for (const id of ids)
      await signProposal(second.engine, { id, signer: second.signer(bob) }).then(() =>
        shareSignatures(second.engine, { id }),
      )
    await sync(first)
    for (const id of ids)
      expect(first.proposal(id).signatures).toMatchObject(
        [bob, alice].map((owner) => ({ owner, shared: true })),
      )
    expect(
      (await runQuery(first.engine, { name: 'ownedSafes', input: { chainId: chain.id, owner: alice } })).data,
    ).toContain(first.safe)
  })

  test('a transaction whose fields or signatures were changed is flagged, and never stored', async () => {
    const team = await setUpTeam(chain, backend)
    const { first, second } = team
    const id = await first.propose([call(to, '0x', 1n)])
    await shareSignatures(first.engine, { id })
    const forged = await hashOnChain(chain, first.safe, { to: stranger, value: 1n })
    const swaps =
      (...pairs) =>
      (reply) =>
        JSON.parse(pairs.reduce((text, [from, into]) => text.replaceAll(from, into), JSON.stringify(reply)))
    team[backend].lie = swaps([to, stranger])
    await sync(second)
    expect(second.engine.store.flagged.all()).toMatchObject([
      { nonce: 0n, reason: expect.stringContaining(`give the hash ${forged}`) },
    ])

    // The hash is made to fit the changed fields, which the signature then does not.
    Object.assign(team.ledger.transactions.get(first.proposal(id).hash), { hash: forged })
    team.ledger.transactions
      .set(forged, team.ledger.transactions.get(first.proposal(id).hash))
      .delete(first.proposal(id).hash)
    await sync(second)
    expect(second.engine.store.flagged.all()).toMatchObject([
      { reason: expect.stringContaining('is not from that account') },
    ])
    expect(second.engine.store.proposals.all()).toEqual([])
  })
})

test.each(['gateway', 'service', 'none'])(
  'with backend %s, history tells payments in and out, and what a module did',
  async (backend) => {
    const { first } = await setUpTeam(chain, backend)
    const { safe } = first
    await watchToken(first.engine, { safe: first.safeId, token: chain.usdc })
    await executeOutside(chain, safe, {
      to: safe,
      data: encodeFunctionData({ abi, functionName: 'enableModule', args: [stranger] }),
    })
    const { transactionHash } = await executeOutside(chain, safe, { to, value: 9n })
    await chain.write(safe, abi, 'execTransactionFromModule', [to, 1n, '0x', 0], stranger)
    await syncSafe(first.engine, { id: first.safeId })
    const items = async (filter) => (await history(first, filter)).data.items
    const payment =
      backend === 'gateway' ? { kind: 'transfer', to, amount: 9n } : { kind: 'call', call: { to, value: 9n } }
    expect(await items('multisig')).toMatchObject([
      { nonce: 1n, status: 'SUCCESS', txHash: transactionHash, what: payment },
      { nonce: 0n },
    ])
    expect(await items('module')).toMatchObject([{ module: stranger }])
    expect((await items('incoming')).slice(-2)).toMatchObject([
      { what: { token: chain.usdc, amount: 10_000_000_000n, decimals: 6 } },
      { what: { amount: parseEther('100') } },
    ])
    // The service lists what each one paid beside it.
    expect((await items('all')).slice(0, backend === 'service' ? 4 : 2)).toMatchObject(
      [
        { module: stranger },
        { what: { to, amount: 1n } },
        { nonce: 1n },
        { what: { to, amount: 9n } },
      ].filter(({ what }) => !what || backend === 'service'),
    )
    expect((await balances(first)).data.holdings.slice(0, 2)).toMatchObject([
      { balance: parseEther('100') - 10n },
      { symbol: 'USDC', balance: 10_000_000_000n },
    ])
  },
)

test('a gateway that dies between two signatures and comes back loses nothing and doubles nothing', async () => {
  const { first, gateway, ledger } = await setUpTeam(chain, 'gateway')
  const id = await first.propose([call(to)])
  await shareSignatures(first.engine, { id })
  gateway.mode = 'down'
  await signProposal(first.engine, { id, signer: first.signer(bob) })
  await sync(first)
  await shareSignatures(first.engine, { id })
  expect(first.proposal(id)).toMatchObject({
    sharing: { problem: 'The gateway cannot be reached.' },
    signatures: [
      { owner: bob, shared: false },
      { owner: alice, shared: true },
    ],
  })
  expect(first.engine.store.backends.get(chain.id)?.using).toBe('local')
  gateway.mode = 'normal'
  await sync(first)
  await sync(first)
  expect(ledger.transactions.get(first.proposal(id).hash)?.confirmations.map(({ owner }) => owner)).toEqual([
    alice,
    bob,
  ])
  expect(gateway.exchanges.filter(({ route }) => route.startsWith('POST'))).toHaveLength(2)
  expect(first.proposal(id).sharing.problem).toBeUndefined()
})

test('a failing gateway falls back to the service, and then to the node', async () => {
  const { first, second, gateway, service } = await setUpTeam(chain, 'auto', { serviceKey: 'key' })
  gateway.mode = 'down'
  const id = await first.propose([call(to)])
  await shareSignatures(first.engine, { id })
  await sync(second)
  expect([second.proposal(id).sharing.step === 'listed', second.engine.store.backends.get(chain.id)]).toEqual(
    [
      true,
      {
        id: chain.id,
        using: 'service',
        problem: `The queue could not be read from ${new URL(gateway.url).host}. The gateway cannot be reached.`,
      },
    ],
  )
  expect(service.exchanges[0].authorization).toBe('Bearer key')
  service.mode = 'down'
  expect([(await history(second)).source, (await balances(second)).source]).toEqual(['local', 'local'])
})

test('one request serves many screens, and the cache outlives the worker and the gateway', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  await Promise.all([balances(first), balances(first), balances(first)])
  expect(gateway.exchanges).toHaveLength(1)
  gateway.mode = 'down'
  const engine = await openEngine(...first.storage)
  const input = { safe: first.safeId, currency: 'usd', showSpam: false }
  expect((await peekQuery(engine, { name: 'balances', input }))?.data.holdings).toHaveLength(3)
  outdateQueries(engine)
  expect(await readBalances(engine, input)).toMatchObject({
    source: 'gateway',
    problem: 'The gateway cannot be reached.',
  })
  for (const entry of first.storage[2].values()) entry.updatedAt -= 86_400_000
  expect(await peekQuery(await openEngine(...first.storage), { name: 'balances', input })).toBeUndefined()
})

test('a stale gateway undoes neither an execution nor its balance', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  const id = await first.propose([
    call(
      chain.usdc,
      encodeFunctionData({ abi: chain.contracts.Token.abi, functionName: 'transfer', args: [to, 1n] }),
    ),
  ])
  await shareSignatures(first.engine, { id })
  await Promise.all([sync(first), balances(first)])
  gateway.mode = 'stale'
  await executeProposals(first.engine, { ids: [id], signer: first.signer(carol) })
  await until(
    async () => (
      await syncSafe(first.engine, { id: first.safeId }),
      first.engine.store.safes.get(first.safeId)?.state.nonce
    ),
  )
  outdateQueries(first.engine)
  await sync(first)
  expect([first.proposal(id).status.step, (await balances(first)).data.holdings[1].balance]).toEqual([
    'executed',
    9_999_999_999n,
  ])
})

test("the node's history adapts to its limits, goes on where it stopped, and starts over after a reorganisation", async () => {
  const { first } = await setUpTeam(chain, 'none')
  const look = async () => (
    await syncSafe(first.engine, { id: first.safeId }),
    (await history(first, 'multisig')).data.items.map(({ what }: any) => what.call.value)
  )
  first.node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && params[0].toBlock - params[0].fromBlock > 20
      ? { error: { code: -32005, message: 'too many blocks' } }
      : undefined
  await executeOutside(chain, first.safe, { to, value: 1n })
  await chain.client.mine({ blocks: 50 })
  expect(await look()).toEqual([1n])
  const [snapshot, top] = [await chain.client.snapshot(), await chain.client.getBlockNumber()]
  await executeOutside(chain, first.safe, { to, value: 2n })
  first.node.calls.length = 0
  expect(await look()).toEqual([2n, 1n])
  // The last 32 blocks are read again, in case their logs were late.
  expect(
    first.node.calls.filter(
      ({ method, params }) => method === 'eth_getLogs' && params[0].fromBlock <= top - 32n,
    ),
  ).toEqual([])
  await chain.client.revert({ id: snapshot })
  await executeOutside(chain, first.safe, { to, value: 3n })
  expect(await look()).toEqual([3n, 1n])
})

describe('the local gateway', () => {
  test('refuses a wrong hash, a stranger, a used nonce, eth_sign, a delegate call and a blocked owner', async () => {
    const { first, gateway, ledger } = await setUpTeam(chain, 'gateway')
    await executeOutside(chain, first.safe, { to })
    async function propose(
      fields,
      changes = {},
      signer = alice,
      sign = (hash) => keyOf(signer).sign({ hash }),
    ) {
      const safeTxHash = await hashOnChain(chain, first.safe, { to, nonce: 1n, ...fields })
      const body = {
        to,
        value: '0',
        safeTxGas: '0',
        baseGas: '0',
        gasPrice: '0',
        operation: fields.operation ?? 0,
        nonce: String(fields.nonce ?? 1),
        safeTxHash,
        sender: signer,
        signature: await sign(safeTxHash),
        ...changes,
      }
      return (
        await (
          await fetch(`${gateway.url}/v1/chains/${chain.id}/transactions/${first.safe}/propose`, {
            method: 'POST',
            body: JSON.stringify(body),
          })
        ).json()
      ).message
    }
    ledger.blocked.add(carol)
    const asText = async (raw) =>
      (await keyOf(alice).signMessage({ message: { raw } })).replace(/1b$/, '1f').replace(/1c$/, '20') as any
    expect([
      await propose({}, { value: '1' }),
      await propose({}, {}, stranger),
      await propose({ nonce: 0n }),
      await propose({}, {}, alice, asText),
      await propose({ operation: 1 }),
      await propose({}, {}, carol),
      await propose({}),
    ]).toEqual([
      'Invalid safeTxHash',
      'Invalid signature',
      'Invalid nonce',
      'eth_sign is disabled',
      'Delegate call is disabled',
      'Unauthorized address',
      undefined,
    ])
    const id = await first.propose([delegateCall(chain.impostor, '0x')], { nonce: 1n })
    await shareSignatures(first.engine, { id })
    expect(first.proposal(id).sharing.problem).toBe('422: Delegate call is disabled')
  })

  /** Makes Shards use every route, and returns what was said. */
  async function useEveryRoute(lacks?: RegExp) {
    const { first, second, gateway, ledger } = await setUpTeam(chain, 'gateway', { pushToken: 'token' })
    const { engine, safeId: safe } = first
    Object.assign(gateway, { lacks })
    gateway.apps.push({ name: 'App', url: 'http://127.0.0.1:9', allow: ['https://app.safe.global'] })
    ledger.delegates.all.push({ safe: first.safe, delegate: stranger, delegator: alice, label: 'Bot' })
    await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [first.safe, BigInt(first.safe)])
    await executeOutside(chain, first.safe, {
      to: first.safe,
      data: encodeFunctionData({ abi, functionName: 'enableModule', args: [stranger] }),
    })
    await chain.write(first.safe, abi, 'execTransactionFromModule', [to, 1n, '0x', 0], stranger)
    await syncSafe(engine, { id: safe })
    await requestOwn(engine, { kind: 'message', safe, message: { kind: 'text', text: 'Hi' }, reply: 'id' })
    const ids = [
      await first.approve(),
      await first.propose([call(to)]),
      await first.propose([call(first.safe)], { nonce: 1n }),
    ]
    for (const id of ids)
      await signProposal(engine, { id, signer: first.signer(bob) }).then(() =>
        shareSignatures(engine, { id }),
      )
    await sync(second)
    for (const filter of ['incoming', 'multisig', 'module']) await history(first, filter)
    for (const { id } of (await history(first)).data.items)
      await runQuery(engine, { name: 'details', input: { safe, id } })
    const ask = async (name, input) => (await runQuery(engine, { name, input })).data as any
    expect((await ask('collectibles', { safe, showSpam: false })).items).toMatchObject([
      { tokenId: BigInt(first.safe) },
    ])
    expect(await ask('safeNotes', { safe })).toMatchObject({ versionState: 'UP_TO_DATE' })
    expect(await ask('delegates', { safe })).toMatchObject([{ label: 'Bot' }])
    expect(await ask('apps', { chainId: chain.id })).toMatchObject([
      { allowedParents: ['https://app.safe.global'] },
    ])
    expect([await ask('currencies', {}), (await ask('gatewayChains', { url: '' }))[0].chainId]).toEqual([
      ['usd', 'eur'],
      chain.id,
    ])
    await Promise.all([
      balances(first),
      ask('ownedSafes', { chainId: chain.id, owner: alice }),
      estimateSafeTxGas(engine, { safe, calls: [call(to), call(to)] }),
    ])
    await decodeForeign(engine, {
      chainId: chain.id,
      call: call(
        chain.guestbook,
        encodeFunctionData({ abi: chain.contracts.Guestbook.abi, functionName: 'sign', args: ['hi'] }),
      ),
    })
    await registerPush(engine, { safe })
    expect([...gateway.devices.values()]).toEqual([[first.safe]])
    for (const wholeDevice of [false, true]) await unregisterPush(engine, { safe, wholeDevice })
    expect([...gateway.devices.values()]).toEqual([[]])
    return gateway.exchanges.filter(({ status }) => status < 300)
  }

  test('an older gateway is served by the routes that it has', async () => {
    const routes = (await useEveryRoute(/\/v2\/(?!.*estimations)|confirmations$/)).map(({ route }) => route)
    expect(routes).toEqual(
      expect.arrayContaining([
        'GET /v1/chains/{chainId}/safes/{safeAddress}/collectibles',
        'GET /v1/chains/{chainId}/delegates',
        'POST /v1/register/notifications',
        'DELETE /v1/chains/{chainId}/notifications/devices/{uuid}',
      ]),
    )
  })

  test.runIf(hasSamples)(
    "every route is used, and requests and replies fit the real server's OpenAPI document",
    async () => {
      const { document, faults } = readOpenApi()
      const exchanges = await useEveryRoute()
      expect(new Set(exchanges.map(({ route }) => route)).size).toBe(27)
      for (const { route, path, body, status, reply } of exchanges) {
        const [method, template] = route.split(' ')
        const { requestBody, responses, parameters, deprecated } =
          document.paths[template][method.toLowerCase()]
        const unknown = [...new URLSearchParams(path.split('?')[1]).keys()].filter(
          (name) => !parameters.some((each) => each.name === name),
        )
        expect([
          route,
          ...unknown,
          ...faults(requestBody?.content, body),
          ...faults(responses[status].content, reply),
          ...(deprecated ? ['deprecated'] : []),
        ]).toEqual([route])
      }
      expect(
        faults(document.paths['/v1/chains/{chainId}/transactions/{id}'].get.responses[200].content, {
          txId: 5,
        }),
        'the check can fail',
      ).toHaveLength(1)
    },
  )
})

describe('the Transaction Service', () => {
  test('has its reason for a refusal shown on the proposal', async () => {
    const { first, ledger } = await setUpTeam(chain, 'service')
    ledger.blocked.add(alice)
    const id = await first.propose([call(to, '0x', 1n)])
    await shareSignatures(first.engine, { id })
    expect(first.proposal(id).sharing.problem).toBe('Unauthorized address')
  })

  test("says how much of the team's quota is left, which stops polling but not the user", async () => {
    const { first, service } = await setUpTeam(chain, 'service')
    const { engine, safeId } = first
    Object.assign(service.quota, { limit: 50_000, remaining: 4 })
    await sync(first)
    expect(quotaOf(engine.store.usage.get(service.url))).toMatchObject({
      limit: 50_000,
      remaining: 2,
      isLow: true,
    })
    await syncQueue(engine, { id: safeId, isPolling: true })
    expect(engine.store.backends.get(chain.id)?.problem).toContain('Polling has used its share')
    await sync(first)
    expect(service.quota.remaining).toBe(0)
    await sync(first)
    expect(engine.store.backends.get(chain.id)?.problem).toContain('"Monthly quota exceeded"')
  })

  test('is named when it lists the queue but not the messages', async () => {
    const { first, service } = await setUpTeam(chain, 'service')
    service.lacks = /messages/
    await sync(first)
    expect(first.engine.store.backends.get(chain.id)).toMatchObject({
      using: 'service',
      problem: expect.stringContaining(`Messages could not be read from ${new URL(service.url).host}.`),
    })
  })
})
