import { expect, test } from 'vitest'
import { builtInChains } from '../../lib/core/chains'
import { listedNetwork, searchNetworks } from '../../lib/core/networks'
import { parseChain } from '../../lib/domain/settings'
import { parseLocator } from '../../lib/formats/safeLocator'
import { call } from '../../lib/safe/transactions'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { chainsOf } from '../../lib/wallet/engine'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { addNetwork } from '../../lib/wallet/settings/addNetwork'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { startGateway } from '../../sandbox/backend/gateway'
import { createLedger } from '../../sandbox/backend/ledger'
import { startService } from '../../sandbox/backend/service'
import { bob } from '../../sandbox/chain'
import { serve } from '../../sandbox/http'
import { walletLink } from '../support/links'
import { startNodeProxy } from '../support/nodeProxy'
import { closing, openEngine, setUp, until, useChain } from './harness'

const linea = useChain(59144)
const other = useChain()
const nowhere = 'http://127.0.0.1:9'

async function start(served = linea) {
  const ledger = createLedger(served)
  const [engine, gateway, service, explorer] = await Promise.all([
    openEngine(),
    closing(startGateway(ledger)),
    closing(startService(ledger)),
    closing(serve(async () => ({ status: 403, json: {} }))),
  ])
  for (const builtIn of builtInChains) await engine.store.chains.put({ ...builtIn, enabled: false })
  await saveSettings(engine, { gatewayUrl: gateway.url })
  const hosts = { rpcUrls: [linea.url], explorerUrl: explorer.url, serviceUrl: `${service.url}/api` }
  const add = (changes = {}) =>
    addNetwork(engine, { ...listedNetwork(59144), backend: 'auto', ...hosts, ...changes } as any)
  return { engine, gateway, add }
}

const standings = ({ findings }) => findings.map(({ subject, standing }) => `${subject} ${standing}`)

test('a network is found by name, prefix or id, and one that cannot work says why', () => {
  for (const text of ['linea', ' Linea Main', '59144']) expect(searchNetworks(text)[0]?.id).toBe(59144)
  expect(searchNetworks('scr')[0]).toMatchObject({
    id: 534352,
    serviceUrl: 'https://api.safe.global/tx-service/scr/api',
  })
  expect(searchNetworks('zksync')[0]).toMatchObject({ id: 324, obstacle: expect.stringContaining('zkSync') })
  expect(searchNetworks('no such network')).toEqual([])
})

test.each([
  ['Optimism', 10],
  ['BSC', 56],
  ['xDai', 100],
  ['0xe708', 59144],
  ['mainnet linea', 59144],
  ['world chain', 480],
  ['worldchain', 480],
  ['ÖÖ', undefined],
])('a search for %s finds chain %s first', (text, id) => expect(searchNetworks(text)[0]?.id).toBe(id))

test('a link for a network that is missing says to add it only if it can work', async () => {
  const { engine } = await start()
  const open = (prefix: string) =>
    openShared(engine, { text: walletLink(prefix, bob, `0x${'1'.repeat(64)}`) })
  await expect(open('linea')).rejects.toThrow('chain 59144 (linea). Add it under Networks')
  await expect(open('zksync')).rejects.toThrow(
    /chain 324 \(zksync\)\. That network cannot work\. .*zkSync's own build/,
  )
  expect(() => parseLocator(`zksync:${bob}`, builtInChains)).toThrow('That network cannot work')
})

test('every listed network that has a node would be accepted as it is filled in', () => {
  const complete = searchNetworks('').filter(({ rpcUrls }) => rpcUrls.length > 0)
  expect(complete.length).toBeGreaterThan(300)
  for (const network of complete) expect(parseChain(network).currency.decimals).toBe(18)
})

test("a picked network is checked, and shows a co-owner's proposal with nothing more to set up", async () => {
  const { engine, gateway, add } = await start()
  const added = await add()
  expect(standings(added)).toEqual([
    'Node works',
    "Safe's contracts works",
    'Gateway works',
    'Transaction Service works',
    'Explorer works',
  ])
  expect(added.findings[1]?.text).toBe('Found 1.3.0, 1.4.1, 1.5.0, with the released code.')
  expect(engine.store.chains.get(59144)).toMatchObject({ shortName: 'linea', backend: 'auto' })

  const author = await setUp(linea, { chain: { backend: 'gateway' }, settings: { gatewayUrl: gateway.url } })
  const id = await author.propose([call(bob, '0x', 1n)])
  await until(() => author.proposal(id).signatures[0].shared)
  await syncQueue(engine, await addSafe(engine, { chainId: 59144, safe: author.safe }))
  expect(engine.store.proposals.get(id)?.signatures).toHaveLength(1)
  await expect(add()).rejects.toThrow('Chain 59144 is already here as Linea Mainnet.')
})

test('a node or a server of another chain is left out', async () => {
  const { add } = await start(other)
  const { chain, findings } = await add({ rpcUrls: [other.url, linea.url] })
  expect(chain).toMatchObject({ rpcUrls: [linea.url], backend: 'none', serviceUrl: undefined })
  expect(findings.filter(({ standing }) => standing === 'fails').map(({ text }) => text)).toEqual([
    expect.stringContaining('serves chain 31337, not 59144. It is left out.'),
    expect.stringContaining('does not serve this network.'),
    expect.stringContaining('serves chain 31337, so it is left out.'),
  ])
})

test('a service that is down is kept, and is not called checked', async () => {
  const { engine, add } = await start()
  await saveSettings(engine, { gatewayUrl: nowhere })
  const added = await add({ serviceUrl: `${nowhere}/api`, explorerUrl: nowhere })
  expect(added.chain).toMatchObject({ backend: 'service', serviceUrl: `${nowhere}/api` })
  expect(standings(added).slice(2)).toEqual([
    'Gateway unknown',
    'Transaction Service unknown',
    'Explorer unknown',
  ])
})

test('no server is asked when the user wants none', async () => {
  const { engine, add } = await start()
  const server = await closing(startNodeProxy(linea.url))
  await saveSettings(engine, { gatewayUrl: server.url })
  expect((await add({ backend: 'none', serviceUrl: server.url })).chain.backend).toBe('none')
  expect(server.calls).toEqual([])
})

test('nothing is saved when no node answers, or none can read a Safe', async () => {
  const { engine, add } = await start()
  const node = await closing(startNodeProxy(linea.url))
  node.intercept = ({ method }) => (method === 'eth_call' ? { error: { code: 3, message: 'no' } } : undefined)
  await expect(add({ rpcUrls: [nowhere] })).rejects.toThrow('Nothing was saved.')
  await expect(add({ rpcUrls: [node.url] })).rejects.toThrow(
    'did not run the call by which Shards reads a Safe',
  )
  expect(chainsOf(engine)).toHaveLength(builtInChains.length)
})
