import { verifyMessage } from 'viem'
import { describe, expect, test } from 'vitest'
import { builtInChains } from '../../lib/core/chains'
import { allNetworks } from '../../lib/core/schemas'
import { readTeamFile } from '../../lib/formats/teamFile'
import { watchToken } from '../../lib/wallet/backends/readBalances'
import { listContacts, namesOn, saveContacts } from '../../lib/wallet/contacts'
import { settingsOf } from '../../lib/wallet/engine'
import { listLibrary, saveAbi } from '../../lib/wallet/library/library'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { importTeamFile } from '../../lib/wallet/team/importTeamFile'
import { previewTeamFile } from '../../lib/wallet/team/previewTeamFile'
import { outlineTeamFile, signTeamFile } from '../../lib/wallet/team/signTeamFile'
import { patrol } from '../../lib/wallet/watchdog/patrol'
import { accounts, alice, bob, carol, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { executeOutside } from '../../sandbox/coOwner'
import { post } from '../../sandbox/http'
import { cloneToken } from '../support/cloneToken'
import { startNodeProxy } from '../support/nodeProxy'
import { enableModule } from '../support/takeovers'
import { altered, resigned, teamFileOf } from '../support/teamFiles'
import { closing, openEngine, setUp, useChain } from './harness'
import { fn } from './thefts/calls'

const chain = useChain()
const payroll = accounts[6]
const signerPage = 'http://127.0.0.1:9/sign/'
const abi = [{ type: 'function', name: 'sign', inputs: [], outputs: [], stateMutability: 'nonpayable' }]

async function author() {
  const world = await setUp(chain, { settings: { signerPage } })
  await saveContacts(world.engine, {
    entries: [
      { chainId: chain.id, address: payroll, name: 'Payroll' },
      { chainId: allNetworks, address: bob, name: 'Founder' },
      { chainId: 10, address: carol, name: "Another team's payee" },
    ],
  })
  await watchToken(world.engine, { safe: world.safeId, token: chain.usdc })
  await saveAbi(world.engine, { chainId: chain.id, address: chain.guestbook, text: JSON.stringify(abi) })
  return { ...world, text: await teamFileOf(world) }
}

/** A fresh profile, which knows the chain only if it is given a node. */
async function newcomer(node?: string) {
  const engine = await openEngine()
  for (const builtIn of builtInChains) await engine.store.chains.put({ ...builtIn, enabled: false })
  if (node) await engine.store.chains.put(chainSettings(chain.id, node))
  return engine
}

async function importAll(engine, text: string) {
  const { consents } = await previewTeamFile(engine, { text })
  return importTeamFile(engine, { text, accepted: consents.map(({ key }) => key) })
}

const allOf = async (engine) => ({
  open: structuredClone(engine.store.snapshot()),
  names: await listContacts(engine),
  library: await listLibrary(engine),
})

test('one file sets up a new signer, and a second import changes nothing', async () => {
  const { text, safe, safeId, node } = await author()
  const engine = await newcomer()
  expect(await importAll(engine, text)).toEqual([safeId])
  const { store } = engine
  expect(store.safes.all()).toMatchObject([
    { safe, name: 'Treasury', expected: { signer: alice, control: { owners: [alice, bob, carol] } } },
  ])
  expect(store.chains.get(chain.id)).toMatchObject({ rpcUrls: [node.url], enabled: true })
  expect(store.tokens.all()).toMatchObject([{ address: chain.usdc, symbol: 'USDC', decimals: 6 }])
  expect(await namesOn(engine, chain.id)).toEqual({ [payroll]: 'Payroll', [bob]: 'Founder' })
  expect(await namesOn(engine, 10)).toEqual({ [bob]: 'Founder' })
  expect((await listLibrary(engine)).abis).toEqual([{ chainId: chain.id, address: chain.guestbook, abi }])
  expect(settingsOf(engine)).toMatchObject({ signerPage, currentSafe: safeId })
  expect(store.alarms.all()).toEqual([])

  const before = await allOf(engine)
  expect(await previewTeamFile(engine, { text })).toMatchObject({
    names: [],
    tokens: [],
    abis: 0,
    consents: [],
  })
  await importTeamFile(engine, { text })
  expect(await allOf(engine)).toEqual(before)
})

test('its signature is a plain signed text, which holds when an editor has reformatted the file', async () => {
  const { text, safeId } = await author()
  const { statement: message, signature } = readTeamFile(JSON.parse(text))
  expect(await verifyMessage({ address: alice, message, signature })).toBe(true)
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
  const saved = JSON.stringify(JSON.parse(text), reversed, '\t').replaceAll('\n', '\r\n')
  expect(await importAll(await newcomer(), saved)).toEqual([safeId])
})

describe('changes nothing when it', () => {
  async function expectRefused(text: string, reason: string | RegExp) {
    for (const engine of [await newcomer(chain.url), await newcomer()]) {
      const before = await allOf(engine)
      await expect(importAll(engine, text)).rejects.toThrow(reason)
      expect(await allOf(engine)).toEqual(before)
    }
  }

  test('was altered anywhere', async () => {
    const { text } = await author()
    const changes = [
      (team) => Object.assign(team.names[0], { address: stranger }),
      (team) => team.names.pop(),
      (team) => team.safes[0].control.modules.push(stranger),
      (team) => team.networks[0].rpcUrls.unshift('http://127.0.0.1:9'),
      (team) => Object.assign(team.networks[0].currency, { decimals: 6 }),
      (team) => Object.assign(team.tokens[0], { address: chain.dai }),
      (team) => Object.assign(team.abis[0].abi[0], { name: 'claim' }),
      (team) => Object.assign(team, { signerPage: 'http://127.0.0.1:9/other/' }),
      (team) => Object.assign(team, { signedAt: '2030-01-01T00:00:00Z' }),
    ]
    for (const change of changes) await expectRefused(altered(text, change), 'changed after it was signed')
    await expectRefused(
      text.replace(`"signer": "${alice}"`, `"signer": "${bob}"`),
      'changed after it was signed',
    )
    await expectRefused(
      JSON.stringify({ ...JSON.parse(text), signature: '0x' }),
      'changed after it was signed',
    )
  })

  test('was signed by someone who is no owner, whatever it says of the owners', async () => {
    const { text } = await author()
    const forged = await resigned(chain, text, stranger, (team) =>
      team.safes[0].control.owners.push(stranger),
    )
    await expectRefused(forged, `signed by ${stranger}, who is not an owner of`)
  })

  test("was signed by the owner of a Safe that they slipped in beside the team's", async () => {
    const { text } = await author()
    const safe = await chain.createSafe({ owners: [stranger], threshold: 1 })
    const forged = await resigned(chain, text, stranger, ({ safes }) =>
      safes.push({ ...safes[0], safe, name: 'Ops' }),
    )
    await expectRefused(forged, /not an owner of .Treasury/)
  })

  test('was signed by an owner who has since been removed', async () => {
    const { text, safe } = await author()
    const first = '0x0000000000000000000000000000000000000001'
    await executeOutside(chain, safe, fn(safe, 'removeOwner(address,address,uint256)', first, alice, 2n))
    await expectRefused(text, 'who is not an owner')
  })

  test('cannot be checked, as the node is down', async () => {
    const { text, node } = await author()
    node.intercept = () => 'drop'
    const engine = await newcomer()
    const before = await allOf(engine)
    await expect(importAll(engine, text)).rejects.toThrow('could not be checked on Sandbox')
    expect(await allOf(engine)).toEqual(before)
  })
})

describe('without consent', () => {
  test("no node of the file is asked or stored, and no server of the user's is replaced", async () => {
    const { text, node, safeId } = await author()
    node.calls.length = 0
    await expect(importTeamFile(await newcomer(), { text })).rejects.toThrow('Accept at least one network')
    const engine = await newcomer(chain.url)
    const { consents } = await previewTeamFile(engine, { text })
    expect(consents).toMatchObject([
      { kind: 'server', to: node.url },
      { kind: 'server', to: signerPage },
    ])
    expect(await importTeamFile(engine, { text })).toEqual([safeId])
    expect(engine.store.chains.get(chain.id)?.rpcUrls).toEqual([chain.url])
    expect(settingsOf(engine).signerPage).not.toBe(signerPage)
    expect(node.calls).toEqual([])
  })

  test.each(['Payroll', 'pay roll', 'Ｐayroll\u200b'])(
    'the known name "Payroll" gets no other address as %j',
    async (name) => {
      const file = await author()
      const text = await resigned(chain, file.text, alice, ({ names }) =>
        Object.assign(
          names.find(({ address }) => address === payroll),
          { address: stranger, name },
        ),
      )
      const engine = await newcomer(chain.url)
      await saveContacts(engine, { entries: [{ chainId: allNetworks, address: payroll, name: 'Payroll' }] })
      const consents = (await previewTeamFile(engine, { text })).consents.filter(
        ({ kind }) => kind === 'name',
      )
      expect(consents).toMatchObject([{ from: payroll, to: stranger }])
      await importTeamFile(engine, { text })
      expect(await namesOn(engine, chain.id)).toEqual({ [payroll]: 'Payroll', [bob]: 'Founder' })
      await importTeamFile(engine, { text, accepted: [consents[0].key] })
      expect(await namesOn(engine, chain.id)).toMatchObject({ [payroll]: 'Payroll (old)', [stranger]: name })
    },
  )

  test('a name for all networks loses its address only on the network that the consent names', async () => {
    const { text } = await author()
    const engine = await newcomer(chain.url)
    await saveContacts(engine, { entries: [{ chainId: allNetworks, address: carol, name: 'Payroll' }] })
    await importAll(engine, text)
    expect(await namesOn(engine, chain.id)).toMatchObject({ [carol]: 'Payroll (old)', [payroll]: 'Payroll' })
    expect(await namesOn(engine, 10)).toEqual({ [carol]: 'Payroll', [bob]: 'Founder' })
  })

  test("a network's own name for an address outlasts the move of its name for all networks", async () => {
    const { text } = await author()
    const engine = await newcomer(chain.url)
    await saveContacts(engine, {
      entries: [
        { chainId: allNetworks, address: carol, name: 'Payroll' },
        { chainId: chain.id, address: carol, name: 'Auditor' },
      ],
    })
    await importAll(engine, text)
    expect(await namesOn(engine, chain.id)).toMatchObject({ [carol]: 'Auditor', [payroll]: 'Payroll' })
  })

  test('a known name that moves to a known address says which name that address loses', async () => {
    const { text } = await author()
    const engine = await newcomer(chain.url)
    await saveContacts(engine, {
      entries: [
        { chainId: chain.id, address: carol, name: 'Payroll' },
        { chainId: chain.id, address: payroll, name: 'Do not pay' },
      ],
    })
    const { consents } = await previewTeamFile(engine, { text })
    expect(consents.filter(({ kind }) => kind === 'name')).toMatchObject([
      { what: expect.stringContaining('Do not pay'), from: carol, to: payroll },
    ])
  })

  test('a known address keeps its name, and a known symbol its one token', async () => {
    const { text, safe } = await author()
    const engine = await newcomer(chain.url)
    const twin = '0x0000000000000000000000000000000000001234'
    await cloneToken(chain, twin)
    const { id } = await addSafe(engine, { chainId: chain.id, safe })
    await watchToken(engine, { safe: id, token: twin })
    await saveContacts(engine, { entries: [{ chainId: chain.id, address: payroll, name: 'Do not pay' }] })
    await importTeamFile(engine, { text })
    expect((await namesOn(engine, chain.id))[payroll]).toBe('Do not pay')
    expect(engine.store.tokens.all()).toHaveLength(1)
  })
})

test("the user's own node has the last word, though they accept the file's", async () => {
  const { text, safe } = await author()
  const decoy = await chain.createSafe({ owners: [stranger], threshold: 1 })
  const liar = await closing(startNodeProxy(chain.url))
  const [real, fake] = [safe, decoy].map((each) => new RegExp(each.slice(2), 'gi'))
  liar.intercept = (call) => post(chain.url, JSON.parse(JSON.stringify(call).replace(real, fake.source)))
  const forged = await resigned(chain, text, stranger, ({ networks }) =>
    Object.assign(networks[0], { rpcUrls: [liar.url] }),
  )
  await expect(importAll(await newcomer(chain.url), forged)).rejects.toThrow('who is not an owner')
})

test("says when its signer owns none of the user's Safes, since anyone can sign for a Safe of their own", async () => {
  const { text, engine } = await author()
  const safe = await chain.createSafe({ owners: [stranger], threshold: 1 })
  const outsiders = await resigned(chain, text, stranger, ({ safes }) => Object.assign(safes[0], { safe }))
  expect(await previewTeamFile(engine, { text })).toMatchObject({ isFromOutsider: false })
  expect(await previewTeamFile(engine, { text: outsiders })).toMatchObject({ isFromOutsider: true })
})

test('holds no API key, and says which URLs were left out', async () => {
  const world = await setUp(chain)
  const { engine, node, safeId } = world
  const keys = ['Zk3mQ9xTb7LpW2vR8nYc', 'a1b2c3d4e5f6', 'hunter2', 'word', 'service-secret']
  const rpcUrls = [
    node.url,
    `${node.url}/v2/${keys[0]}`,
    `${node.url}/?apikey=${keys[1]}`,
    node.url.replace('//', `//me:${keys[2]}@`),
    `${node.url}/${keys[3]}`,
  ]
  await engine.store.chains.put(chainSettings(chain.id, node.url, { rpcUrls }))
  await saveSettings(engine, { nodeKey: keys[3], serviceKey: keys[4] })
  const text = await teamFileOf(world)
  expect(keys.filter((key) => text.includes(key))).toEqual([])
  expect(JSON.parse(text).team.networks[0].rpcUrls).toEqual([node.url])
  expect((await outlineTeamFile(engine, { safes: [safeId] })).withheld).toEqual([new URL(node.url).host])
})

test('is signed only for Safes that the signer owns, directly or through a Safe in the file', async () => {
  const world = await setUp(chain)
  const safe = await chain.createSafe({ owners: [world.safe, stranger], threshold: 1 })
  const { id } = await addSafe(world.engine, { chainId: chain.id, safe, name: 'Grants' })
  await expect(signTeamFile(world.engine, { safes: [id], signer: world.signer() })).rejects.toThrow(
    'is not an owner of',
  )
  const ids = [id, world.safeId]
  expect(await importAll(await newcomer(), await teamFileOf(world, ids))).toEqual(ids)
})

test('a chain that differs from it is shown in the preview, and raises one alarm', async () => {
  const { text, safe, safeId } = await author()
  await executeOutside(chain, safe, enableModule(safe))
  const engine = await newcomer(chain.url)
  const changes = [{ of: 'modules', before: [], after: [stranger] }]
  expect((await previewTeamFile(engine, { text })).safes[0].differences).toEqual(changes)
  for (let round = 0; round < 2; round++) {
    await importTeamFile(engine, { text })
    await chain.client.mine({ blocks: 1 })
    await patrol(engine, [{ id: safeId }])
  }
  expect(await engine.store.alarms.list()).toMatchObject([
    { status: 'open', finding: { kind: 'team-file', changes } },
  ])
})
