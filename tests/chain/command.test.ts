// The `shards` command with a node.
import { expect, test } from 'vitest'
import { accounts, bob, stranger } from '../../sandbox/chain'
import { executeOutside, hashOnChain } from '../../sandbox/coOwner'
import { fromRoot } from '../../sandbox/paths'
import { startNodeProxy } from '../support/nodeProxy'
import { batchFile, folderWith, inspectFiles, proposalFile, risksIn, shards } from '../support/shards'
import { closing, useChain } from './harness'
import { addOwner, all, approve, delegated, fn, lookAlike, pay, send, usd } from './thefts/calls'

// Shards has no entry for the first. For the second it has public nodes and a gateway, which must be left alone.
const chain = useChain(777_001)
const mainnet = useChain(1)

const withNode = (files, ...options: string[]) => inspectFiles(files, '--node', chain.url, ...options)
const file = (safe, call, nonce?) => proposalFile(chain.id, safe, call, nonce)
const warnings = (line) => risksIn(line).filter((risk) => !risk.startsWith('note'))
const swap = () =>
  fn(chain.exchange, 'swap(address,address,uint256,uint256)', chain.usdc, chain.dai, usd(5), 0n)

test("a node adds the tokens' names, the owners and the simulation, on a chain that Shards does not know", async () => {
  const safe = await chain.createSafe()
  const wages = pay(chain.usdc, bob, usd(1200))
  const { lines, status } = await withNode(
    {
      wages: file(safe, wages),
      poisoned: file(safe, pay(chain.usdc, lookAlike(bob, 4, 4), 1n)),
      hidden: file(safe, delegated(pay(chain.impostor, chain.guestbook, 0n))),
      tooMuch: file(safe, pay(chain.usdc, bob, usd(10_001))),
    },
    '--fail-on',
    'grave',
  )
  expect(lines[0].safeTxHash).toBe(await hashOnChain(chain, safe, wages))
  expect([lines[0].review.headline, warnings(lines[0])]).toEqual(['Send 1,200 USDC to 0x7099…79C8', []])
  expect(warnings(lines[1])).toContain('grave look-alike')
  expect(warnings(lines[2])).toContain('grave hidden-change')
  expect(warnings(lines[3])).toContain('caution would-fail')
  expect(status).toBe(3)
})

test('what leaves and what arrives is printed, as JSON and as text', async () => {
  const files = {
    swap: file(await chain.createSafe(), all(approve(chain.usdc, chain.exchange, usd(5)), swap())),
  }
  const [asJson, asText] = await Promise.all([withNode(files), withNode(files, '--text')])
  const changes = ['− 5 USDC', '+ 5 DAI']
  expect(asJson.lines[0].review.forecasts[0].lines.map(({ text }) => text)).toEqual(
    expect.arrayContaining(changes),
  )
  for (const part of [...changes, chain.dai]) expect(asText.stdout).toContain(part)
})

test("the node's logs tell whom the Safe has paid, and what", async () => {
  const safe = await chain.createSafe()
  const invoice = (to, amount) => pay(chain.usdc, to, usd(amount))
  await executeOutside(chain, safe, invoice(stranger, 750))
  const { lines } = await withNode({
    next: file(safe, invoice(stranger, 20), 1),
    again: file(safe, invoice(stranger, 750), 1),
    poisoned: file(safe, invoice(lookAlike(stranger, 4, 4), 20), 1),
    unpaid: file(safe, invoice(accounts[8], 20), 1),
  })
  expect(lines.map(warnings)).toEqual([
    [],
    ['caution duplicate'],
    ['grave look-alike'],
    ['caution first-time'],
  ])
})

test('proposals given together are one queue, in the order of their nonces', async () => {
  const safe = await chain.createSafe()
  const queue = {
    third: file(safe, addOwner(safe, accounts[8], 2n), 3),
    swap: file(safe, swap(), 1),
    approval: file(safe, approve(chain.usdc, chain.exchange, usd(5)), 0),
    second: file(safe, addOwner(safe, accounts[7], 2n), 2),
  }
  expect((await withNode(queue)).lines.map(warnings)).toEqual([['grave takeover'], [], [], []])
  expect(warnings((await withNode({ third: queue.third })).lines[0])).toEqual([])
})

test("a child is judged against its own owners, under its parent's approval", async () => {
  const parent = await chain.createSafe()
  const child = await chain.createSafe({ owners: [parent, accounts[7]] })
  const takeover = addOwner(child, bob, 1n)
  const approval = fn(child, 'approveHash(bytes32)', await hashOnChain(chain, child, takeover))
  const { lines } = await withNode({ parent: file(parent, approval), child: file(child, takeover) })
  expect(lines.map(warnings)).toEqual([['grave takeover'], ['grave takeover']])
})

test('a batch is simulated as its Safe, after the proposals that come with it', async () => {
  const safe = await chain.createSafe()
  await executeOutside(chain, safe, send(safe))
  const batch = batchFile(chain.id, [swap(), send(bob, 1n)])
  const approval = file(safe, approve(chain.usdc, chain.exchange, usd(5)), 1)
  expect(warnings((await withNode({ batch }, '--safe', safe)).lines[0])).toEqual(['caution would-fail'])
  expect(warnings((await withNode({ batch, approval }, '--safe', safe)).lines[0])).toEqual([])
})

test('a batch with no Safe still gets what the node knows of its tokens and parties', async () => {
  const { lines } = await withNode({ batch: batchFile(chain.id, [approve(chain.usdc, stranger, usd(5))]) })
  expect(lines[0].review.headline).toContain('5 USDC')
  expect(risksIn(lines[0])).toEqual(expect.arrayContaining(['grave approval-no-code', 'note unknown-safe']))
})

test('a file that the chain contradicts is never a clean review', async () => {
  const safe = await chain.createSafe()
  await executeOutside(chain, safe, send(safe))
  const { lines, status } = await withNode({
    otherChain: proposalFile(10, safe, send(bob, 1n), 1),
    noSafe: file(stranger, send(bob, 1n)),
    otherVersion: proposalFile(chain.id, safe, send(bob, 1n), 1, '1.1.1'),
    spent: file(safe, send(bob, 1n), 0),
  })
  expect(lines.slice(0, 3)).toEqual([
    { error: expect.stringMatching(/chain 10\b.+chain 777001/) },
    { error: expect.stringContaining('no contract') },
    { error: expect.stringMatching(/1\.1\.1.+1\.4\.1/) },
  ])
  expect(warnings(lines[3])).toContain('caution nonce-used')
  expect(status).toBe(1)
})

test('a node that is down, or goes down midway, is an error that does not show its key', async () => {
  const files = { wages: file(await chain.createSafe(), send(bob, 1n)), rows: `receiver,amount\n${bob},1` }
  const node = await closing(startNodeProxy(chain.url))
  for (const fails of [() => true, (method) => method === 'eth_simulateV1']) {
    node.intercept = ({ method }) => (fails(method) ? { status: 502, json: {} } : undefined)
    const { lines, stdout, stderr, status } = await inspectFiles(
      files,
      '--node',
      `${node.url}/secret-key-123`,
    )
    expect(lines).toMatchObject([{ error: expect.stringContaining('HTTP 502') }, { kind: 'payouts' }])
    expect([status, `${stdout}${stderr}`.includes('secret')]).toEqual([1, false])
  }
})

test.each(['http', 'ws'])('over %s, the node is the only host that is contacted', async (scheme) => {
  const safe = await mainnet.createSafe()
  const folder = folderWith({
    a: proposalFile(1, safe, pay(mainnet.usdc, stranger, 1n)),
    b: proposalFile(1, safe, fn(mainnet.guestbook, 'sign(string)', 'hi'), 1),
  })
  const run = (port, ...options) =>
    shards(folder, ['inspect', ...options, 'a', 'b'], {
      NODE_OPTIONS: `--require "${fromRoot('tests/support/oneHost.cjs')}"`,
      ONLY_PORT: port,
    })
  const url = mainnet.url.replace('http', scheme)
  expect(await run(new URL(url).port, '--node', url)).toMatchObject({ status: 0, stderr: '' })
  expect(await run('none')).toMatchObject({ status: 0, stderr: '' })
  expect((await run('none', '--node', url)).status).toBe(99)
})
