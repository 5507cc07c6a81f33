import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { numberToHex } from 'viem'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { alice, bob, carol, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { post, serve } from '../../sandbox/http'
import { folderWith, installIn, runIn, shards, shardsCommand } from '../support/shards'
import { asModule, enableModule, placeGuard, takeovers } from '../support/takeovers'
import { altered, resigned, teamFileOf } from '../support/teamFiles'
import { closing, setUp, setUpTeam, until, useChain } from './harness'
import { addOwner, fn, pay, usd } from './thefts/calls'

const chain = useChain()
beforeAll(() => placeGuard(chain))

async function watcherOf(world) {
  const folder = folderWith({ 'team.json': await teamFileOf(world) })
  return { folder, check: (...flags: string[]) => shards(folder, ['watch', '--once', ...flags, 'team.json']) }
}

function keepWatching(program: string[], cwd: string, ...flags: string[]) {
  const child = spawn(program[0], [...program.slice(1), 'watch', '--every', '1', ...flags, 'team.json'], {
    cwd,
  })
  onTestFinished(() => void child.kill())
  const heard = { stdout: '', stderr: '' }
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (heard[stream] += text))
  return {
    child,
    heard,
    lines: () =>
      heard.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    kill: () => child.kill('SIGKILL') && once(child, 'close'),
  }
}

async function startWebhook() {
  const hook = { bodies: [] as any[], status: 204 }
  const served = await closing(
    serve(({ body }) => {
      if (hook.status === 204) hook.bodies.push(body)
      return { status: hook.status }
    }),
  )
  return Object.assign(hook, { url: `${served.url}/hooks/secret-path` })
}

test('the installed command prints and posts one line for each change, running or not, and repeats none', async () => {
  const world = await setUp(chain)
  const [{ folder }, hook] = await Promise.all([watcherOf(world), startWebhook()])
  const command = await installIn(folder)
  const watch = keepWatching([command], folder, '--webhook', hook.url)
  await until(() => watch.heard.stderr.includes('Watching 1 Safe'))
  const expected = []
  async function make({ call, changes }) {
    const { transactionHash: hash } = await executeOutside(chain, world.safe, call)
    expected.push({ kind: 'control', chainId: chain.id, safe: world.safe, changes, transaction: { hash } })
  }
  const all = takeovers(chain, world.safe)
  for (const takeover of all.slice(0, 4)) await make(takeover)
  await until(
    () =>
      hook.bodies.length === 4 &&
      !readFileSync(join(folder, 'team.json.state'), 'utf8').includes('"outbox":["'),
  )
  await watch.kill()

  for (const takeover of all.slice(4)) await make(takeover)
  const later = () => runIn(folder, [command, 'watch', '--once', '--webhook', hook.url, 'team.json'])
  const second = await later()
  expect(second.status).toBe(3)
  const lines = [...watch.lines(), ...second.lines]
  expect(lines).toMatchObject(expected)
  expect(lines[2].text).toContain('Treasury on Sandbox: Control changed: the threshold went from 2 to 1.')
  await chain.client.mine({ blocks: 1 })
  expect(await later()).toMatchObject({ status: 0, stdout: '' })
  expect(hook.bodies).toEqual(lines)
})

test("a module's payment is told, and kept for a webhook that is down until it is taken", async () => {
  const safe = await chain.createSafe()
  await executeOutside(chain, safe, enableModule(safe))
  const [{ check }, hook] = await Promise.all([setUp(chain, { safe }).then(watcherOf), startWebhook()])
  expect(await check()).toMatchObject({ status: 0, stdout: '' })
  await asModule(chain, safe, pay(chain.usdc, carol, usd(1250.5)))
  hook.status = 503
  const refused = await check('--webhook', hook.url)
  const transfers = [{ token: chain.usdc, symbol: 'USDC', decimals: 6, amount: '1250500000', to: carol }]
  expect(refused.lines).toMatchObject([
    { kind: 'module', transaction: { acts: [{ module: stranger, transfers }] } },
  ])
  expect(refused.stderr).toContain('status 503')
  expect(refused.stderr).not.toContain('secret-path')
  hook.status = 204
  expect(await check('--webhook', hook.url)).toMatchObject({ status: 0, stdout: '' })
  expect(hook.bodies).toEqual(refused.lines)
})

test("a webhook gets its URL's password as a header, and an alarm that it refuses holds up no other", async () => {
  const world = await setUp(chain)
  const { check } = await watcherOf(world)
  await check()
  const taken = []
  const hook = await closing(
    serve(({ body, request }: any) => {
      if (body.changes[0].of === 'owners') return { status: 413 }
      taken.push([body.changes[0].of, request.headers.authorization])
      return { status: 204 }
    }),
  )
  await executeOutside(chain, world.safe, addOwner(world.safe, stranger, 2n))
  await executeOutside(chain, world.safe, enableModule(world.safe))
  // The example of RFC 7617.
  const flags = ['--webhook', hook.url.replace('//', '//Aladdin:open%20sesame@')]
  await check(...flags)
  const { status, stderr } = await check(...flags)
  expect(taken).toEqual([['modules', 'Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==']])
  expect([status, stderr]).toEqual([1, expect.stringContaining('status 413')])
  expect(stderr).not.toContain('sesame')
})

test('it says when an outage has ended, and keeps an alarm that nobody is left to read', async () => {
  const world = await setUp(chain)
  const { folder, check } = await watcherOf(world)
  const watch = keepWatching(shardsCommand(), folder)
  await until(() => watch.heard.stderr.includes('Watching'))
  world.node.intercept = () => 'drop'
  await until(() => watch.heard.stderr.includes('not fully checked'))
  world.node.intercept = undefined
  await until(() => watch.heard.stderr.includes('Everything works again.'))

  const ended = once(watch.child, 'close')
  watch.child.stdout.destroy()
  await executeOutside(chain, world.safe, enableModule(world.safe))
  expect((await ended)[0]).toBe(1)
  expect((await check()).lines).toMatchObject([{ changes: [{ of: 'modules' }] }])
})

test('a change since the file was signed is told at the first start, and removing its signer does not end the watch', async () => {
  const world = await setUp(chain)
  const { check } = await watcherOf(world)
  await executeOutside(chain, world.safe, addOwner(world.safe, stranger, 2n))
  expect((await check()).lines).toMatchObject([{ kind: 'team-file', changes: [{ of: 'owners' }] }])
  await executeOutside(
    chain,
    world.safe,
    fn(world.safe, 'removeOwner(address,address,uint256)', stranger, alice, 2n),
    [bob, carol],
  )
  expect((await check()).lines).toMatchObject([
    { kind: 'control', changes: [{ after: [stranger, bob, carol] }] },
  ])
})

test('a node that lags raises nothing, and one that is down is said to be, without its key', async () => {
  const safe = await chain.createSafe()
  const block = numberToHex(await chain.client.getBlockNumber())
  await executeOutside(chain, safe, addOwner(safe, stranger, 1n))
  const world = await setUp(chain, { safe })
  const { check, folder } = await watcherOf(world)
  const node = ['--node', `${world.node.url}/my-api-key`]
  expect(await check(...node)).toMatchObject({ status: 0, stdout: '' })
  world.node.intercept = (call) =>
    call.method === 'eth_call' && call.params[1] === 'latest'
      ? post(chain.url, { ...call, params: call.params.with(1, block) })
      : undefined
  expect((await check(...node)).stdout).toBe('')
  world.node.intercept = () => 'drop'
  const down = await check(...node)
  expect(down).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Treasury was not fully checked'),
  })
  expect(down.stderr + readFileSync(join(folder, 'team.json.state'), 'utf8')).not.toContain('my-api-key')
})

test('a queued proposal with a grave risk is told once', async () => {
  const { first } = await setUpTeam(chain, 'gateway')
  const { folder, check } = await watcherOf(first)
  const watch = keepWatching(shardsCommand(), folder)
  await until(() => watch.heard.stderr.includes('Watching'))
  await first.propose([pay(chain.usdc, carol, usd(5))], { nonce: 0n })
  const id = await first.propose([enableModule(first.safe)], { nonce: 1n })
  await until(() => readFileSync(join(folder, 'team.json.state'), 'utf8').includes('"acknowledged"'))
  await watch.kill()
  expect(watch.lines()).toMatchObject([
    { kind: 'proposal', proposal: { hash: first.proposal(id).hash, nonce: '1' } },
  ])
  expect(await check()).toMatchObject({ status: 0, stdout: '' })
})

test("an altered file, a non-owner's, or a state file of another kind is refused, and nothing is overwritten", async () => {
  const text = await teamFileOf(await setUp(chain))
  const folder = folderWith({
    'team.json': text,
    'altered.json': altered(text, ({ safes }) => safes[0].control.modules.push(stranger)),
    'forged.json': await resigned(chain, text, stranger),
    'notes.txt': 'Keep me',
  })
  const cases = [
    [['altered.json'], 'changed after it was signed'],
    [['forged.json'], 'who is not an owner'],
    [['--state', 'notes.txt', 'team.json'], 'is no state file'],
    [['--state', 'nowhere/state', 'team.json'], 'cannot be written. Name another place with --state'],
    [['missing.json'], 'missing.json'],
  ] as const
  for (const [args, reason] of cases)
    expect(await shards(folder, ['watch', '--once', ...args])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(reason),
    })
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('Keep me')
})
