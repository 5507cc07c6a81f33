// `shards dev` and the package, as a developer has them: in a folder of their own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from '@playwright/test'
import { parseEther } from 'viem'
import { fromRoot } from '../../sandbox/paths'
import { startSite } from '../../sandbox/site'
import { startAnvil } from '../../workbench/chain/anvil'
import { clientAt, freePort, loopbackChromium, startInvoiceApp, supplier } from '../support/developer'
import { startDisplay } from '../support/display'
import { publicNode, startNodeProxy } from '../support/nodeProxy'
import { runIn } from '../support/runIn'
import { expect, press, signAndExecute, test } from './fixtures'

test.skip(process.platform === 'win32', 'The browser is kept on loopback by a shell script.')

let project: string
test.beforeEach(() => {
  project = mkdtempSync(join(tmpdir(), 'shards-project-'))
})
test.afterEach(() => rmSync(project, { recursive: true, force: true, maxRetries: 10 }))

const inProject = (...command: string[]) =>
  runIn(project, command, { SHARDS_CHROMIUM: loopbackChromium(project) })
const command = [process.execPath, fromRoot('cli/shards.js'), 'dev']
const dev = (...args: string[]) => inProject(...command, ...args)

test('with a window, it outlives a restart of the node, and the next run has the same profile and Safe', async ({
  using,
}) => {
  const [port, debugging] = [await freePort(), await freePort()]
  const [anvil, app, display] = await Promise.all([
    using(startAnvil(31337, [], port)),
    using(startInvoiceApp()),
    using(startDisplay()),
  ])
  const env = {
    ...display.env,
    SHARDS_CHROMIUM: loopbackChromium(project, `--remote-debugging-port=${debugging}`),
  }
  let told = ''
  async function start() {
    const child = spawn(command[0], [...command.slice(1), '--node', anvil.url, '--app', app.url], {
      cwd: project,
      env,
    })
    const ended = once(child, 'close')
    child.stderr.on('data', (part) => (told += part))
    const close = () => (child.kill(), ended)
    await using({ close })
    const [line] = await once(createInterface(child.stdout), 'line')
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${debugging}`)).contexts()
    const host = context.pages().find((page) => page.url().includes('/apps/'))
    return { summary: JSON.parse(line), context, host, close }
  }
  const { summary, context, host, close } = await start()
  const frame = host.frameLocator('iframe')
  const client = clientAt(anvil.url)
  async function pay() {
    const [review] = await Promise.all([context.waitForEvent('page'), press(frame, 'Pay')])
    await signAndExecute(review)
    await expect(frame.getByText('Paid')).toBeVisible()
    expect(await client.getBalance({ address: supplier })).toBe(parseEther('1'))
    await review.close()
  }
  await pay()
  expect(await runIn(project, [...command, '--node', anvil.url, '--headless'], env)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /^Another browser is using the profile \S+profile-31337\. Close it, or name another with --profile\.\n$/,
    ),
  })
  anvil.close()
  await expect.poll(() => told).toContain("Chain 31337 no longer answers at the node's address.")
  await expect.poll(() => client.getChainId().catch(() => 'down')).toBe('down')
  await using(startAnvil(31337, [], port))
  await expect.poll(() => client.getCode({ address: summary.safe })).toBeDefined()
  await host.reload()
  await pay()

  await host.evaluate(() => localStorage.setItem('kept', 'yes'))
  expect(await close()).toEqual([0, null])
  const next = await start()
  expect(next.summary).toEqual(summary)
  expect(await next.host.evaluate(() => localStorage.getItem('kept'))).toBe('yes')
})

test('it forks a chain under an id of its own, as a Safe whose keys it lacks', async ({
  sandbox: { chain },
  using,
}) => {
  const [app, safe, port] = await Promise.all([
    using(startInvoiceApp()),
    chain.createSafe({ owners: [supplier], threshold: 1 }),
    freePort(),
  ])
  const fork = ['--fork', chain.url, '--port', String(port)]
  const run = await dev(...fork, '--safe', safe, '--app', app.url, '--headless')
  expect([run.status, run.stderr]).toEqual([0, `The app at ${app.url}/ loaded and sent getSafeInfo.\n`])
  expect(run.lines).toMatchObject([
    { node: `http://127.0.0.1:${port}`, chainId: 735731337, appChainId: chain.id, safe, owners: [supplier] },
  ])
  const own = await using(startAnvil(735731337, ['--fork-url', chain.url]))
  expect((await dev('--node', own.url, '--safe', safe, '--no-browser')).lines).toMatchObject([
    { appChainId: chain.id },
  ])
  const wrong = await dev(...fork, '--safe', chain.usdc, '--no-browser')
  expect([wrong.status, wrong.stderr]).toEqual([
    1,
    expect.stringContaining(`${chain.usdc} cannot be rehearsed`),
  ])
})

test('it names what is wrong with its options, the node or the port', async ({
  sandbox: { chain },
  using,
}) => {
  const real = await using(startNodeProxy(chain.url))
  real.intercept = publicNode({ perSecond: 100, mostBlocks: 100 }).intercept
  const cases: [string[], number, string][] = [
    [['--safe', supplier], 2, '--safe needs --fork or --node'],
    [['--node', chain.url, '--fork', chain.url], 2, 'Give either --node or --fork'],
    [['--safe-version', '2'], 2, '--safe-version takes one of'],
    [['--node', `${real.url}/secret`], 1, 'is neither anvil nor Hardhat'],
    [['--node', `http://127.0.0.1:${await freePort()}/secret`], 1, 'The node at 127.0.0.1'],
    [['--port', new URL(real.url).port], 1, 'is taken'],
  ]
  for (const [args, status, words] of cases) {
    const run = await dev(...args, '--no-browser')
    expect([run.status, run.stderr]).toEqual([status, expect.stringContaining(words)])
    expect(run.stderr).not.toContain('secret')
  }
  expect(real.calls.map(({ method }) => method)).toEqual(['eth_chainId', 'hardhat_metadata'])
})

const start = (url: string) =>
  runIn(fromRoot(), ['npx', 'tsx', 'sandbox/start.ts', '--headless', '--app', url])

test('npm start with --headless runs the app that it is given, or fails', async ({ using }) => {
  const app = await using(startInvoiceApp())
  expect(await start(app.url)).toMatchObject({
    status: 0,
    stdout: `The app at ${app.url}/ loaded and sent getSafeInfo.\n`,
  })
  expect(await start(`127.0.0.1:${await freePort()}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/did not load\. \S+ cannot be reached\.$/m),
  })
})

test('with --headless, a dapp with no SDK passes, and a missing or silent page fails @slow', async ({
  sandbox,
  using,
}) => {
  const site = await using(startSite())
  const check = async (url: string) => {
    const { status, stderr } = await dev('--port', String(await freePort()), '--headless', '--app', url)
    return `${status} ${stderr}`
  }
  expect(await check(sandbox.dapp.url)).toMatch(/^0 .*used the injected provider/)
  expect(await check(`${site.url}/missing`)).toMatch(/^1 .*HTTP 404/)
  expect(await check(`127.0.0.1:${await freePort()}`)).toMatch(/^1 .*cannot be reached\.\n$/)
  expect(await check(site.url)).toMatch(/^1 .*has not spoken to Shards/)
})

// It is slow, and the one test that needs npm's registry or cache.
test("in an empty folder, the installed package runs the docs' test against an app and an anvil that it did not start @slow", async ({
  using,
}) => {
  test.setTimeout(600_000)
  const [anvil, app] = await Promise.all([using(startAnvil(31337)), using(startInvoiceApp())])
  const docs = readFileSync(fromRoot('docs/developing.md'), 'utf8')
  const example = /```ts\n(.*?)```/s.exec(docs)[1]
  expect(example.trimEnd().split('\n').length).toBeLessThan(15)
  writeFileSync(
    join(project, 'pay.spec.ts'),
    example.replace('http://127.0.0.1:8545', anvil.url).replace('http://localhost:3000', app.url),
  )
  writeFileSync(join(project, 'package.json'), '{}')
  const packed = await runIn(fromRoot(), ['npm', 'pack', '--silent', '--pack-destination', project])
  const install = async (...names: string[]) =>
    expect(
      await inProject(
        'npm',
        'install',
        '--save-dev',
        '--prefer-offline',
        '--no-audit',
        '--ignore-scripts',
        ...names,
      ),
    ).toMatchObject({ status: 0 })
  const check = () =>
    inProject('npx', '--no', '--', 'shards', 'dev', '--node', anvil.url, '--app', app.url, '--headless')

  await install(`./${packed.stdout.trim()}`)
  expect(await check()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('npm install --save-dev @safe-global/safe-smart-account@1.5.0'),
  })
  await install(.../^npm install --save-dev \S+ (.*)$/m.exec(docs)[1].split(' '))
  expect(await inProject('npx', '--no', '--', 'playwright', 'test')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 passed'),
  })
  expect(await clientAt(anvil.url).getBlockNumber(), 'the node is left as it was').toBe(0n)
  writeFileSync(join(project, 'package.json'), '{"type": "module"}')
  expect(await inProject('npx', '--no', '--', 'playwright', 'test')).toMatchObject({ status: 0 })
  expect(await check()).toMatchObject({ status: 0 })
})
