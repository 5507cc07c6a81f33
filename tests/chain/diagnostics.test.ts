import { expect, test } from 'vitest'
import { failure, userRejected } from '../../lib/core/errors'
import { call } from '../../lib/safe/transactions'
import { exportDiagnostics } from '../../lib/wallet/diagnostics/exportDiagnostics'
import { carryOn, logError, readLog } from '../../lib/wallet/diagnostics/log'
import { decodeForeign } from '../../lib/wallet/review/decodeForeign'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { look } from '../../lib/wallet/watch'
import { accounts } from '../../sandbox/chain'
import { refusal } from '../support/nodeProxy'
import { openEngine, setUp, setUpTeam, useChain } from './harness'

const chain = useChain()

test('the log keeps the latest 200 errors, and a repeated one takes one line', async () => {
  const engine = await openEngine()
  for (let index = 0; index < 250; index++) await logError(engine, 'Here', new Error(`Fault ${index}`))
  for (let index = 0; index < 300; index++) await logError(engine, 'Here', new Error('x'.repeat(5000)))
  const log = await readLog(engine)
  expect([log.length, log[0].causes, log[199].count]).toEqual([200, ['Fault 51'], 300])
  expect(log[199].causes[0].length).toBeLessThanOrEqual(401)
})

test("an expected error and the user's own no stay out of the log", async () => {
  const engine = await openEngine()
  const goOn = carryOn(engine, 'Here', 'rate-limited')
  for (const error of [failure('rate-limited', 'Wait.'), userRejected(), new TypeError('A fault.')])
    await goOn(error)
  expect(await readLog(engine)).toMatchObject([{ kind: 'unexpected', causes: ['A fault.'] }])
})

test('the export has versions, hosts and causes, and no key, path or signature', async () => {
  const { engine, node, propose, proposal } = await setUp(chain)
  const { data: signature } = proposal(await propose([call(accounts[5], '0x', 1n)])).signatures[0]
  await engine.store.chains.patch(chain.id, {
    rpcUrls: [`${node.url}/path-secret?token=query-secret`],
    keyedRpcUrl: 'https://{key}.nodes.test/',
  })
  await saveSettings(engine, { nodeKey: 'Node-Secret', serviceKey: 'service/secret' })
  const cause = new Error(
    `${node.url}/path-secret, https://Node-Secret.nodes.test and service%2Fsecret refuse ${signature}`,
  )
  await logError(
    engine,
    'Sharing',
    failure('backend-refused', 'Key service/secret is bad.', { status: 401, cause }),
  )

  const text = await exportDiagnostics(engine, { version: '1.2.3', browser: 'Firefox' })
  expect(text).not.toMatch(/secret/i)
  expect(text).not.toContain(signature.slice(10, 40))
  expect(JSON.parse(text)).toMatchObject({
    version: '1.2.3',
    browser: 'Firefox',
    networks: [{ id: chain.id, nodes: ['[key].nodes.test', new URL(node.url).host] }],
    log: [
      {
        kind: 'backend-refused',
        status: 401,
        causes: ['Key [key] is bad.', expect.stringContaining(node.url)],
      },
    ],
  })
})

test('a failure in the background is logged', async () => {
  const world = await setUp(chain)
  void world.call('eth_sendTransaction', [{ to: accounts[5], value: '0x1' }])
  await world.approve()
  world.node.intercept = () => refusal(400, -32000, 'header not found')
  await look(world.engine)
  expect(await readLog(world.engine)).toContainEqual(
    expect.objectContaining({ kind: 'node-refused', causes: expect.arrayContaining(['header not found']) }),
  )
})

test('a call that no source knows is no failure, but a dead gateway is', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  const decode = () =>
    decodeForeign(first.engine, { chainId: chain.id, call: call(accounts[5], '0x12345678') })
  expect([await decode(), await readLog(first.engine)]).toEqual([undefined, []])
  gateway.mode = 'down'
  expect([await decode(), await readLog(first.engine)]).toMatchObject([
    undefined,
    [{ kind: 'backend-unreachable' }],
  ])
})
