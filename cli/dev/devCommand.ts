import { resolve } from 'node:path'
import { copiedId } from '../../lib/core/chains'
import { launchExtension } from '../../workbench/browser/launchExtension'
import { setUpProfile } from '../../workbench/browser/setUpProfile'
import { startApp } from '../../workbench/browser/startApp'
import { keepSafe } from '../../workbench/chain/keepSafe'
import { type Network, openNetwork } from '../../workbench/chain/openNetwork'
import { type PreparedSafe, prepareSafe } from '../../workbench/chain/prepareSafe'
import { type Command, type Status, statuses } from '../command'
import { complain, printJson } from '../terminal'
import { keptProfile } from './keptProfile'
import { type DevOptions, readOptions } from './readOptions'

const summaryOf = ({ chain, url }: Network, prepared: PreparedSafe): object => ({
  node: new URL(url).origin,
  chainId: chain.id,
  appChainId: copiedId(chain),
  ...prepared,
})

const untilSignal = (): Promise<unknown> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve)
  })

async function keepUntil(
  end: Promise<unknown>,
  { node }: Network,
  { safe }: PreparedSafe,
  options: DevOptions,
): Promise<void> {
  const ending = new AbortController()
  void keepSafe(node, {
    safe,
    options: options.chain,
    signal: ending.signal,
    tell: (line) => complain([line]),
  })
  await end.finally(() => ending.abort())
}

async function runBrowser(network: Network, prepared: PreparedSafe, options: DevOptions): Promise<void> {
  const ref = { chainId: network.chain.id, safe: prepared.safe }
  const profile = options.profile ? resolve(options.profile) : keptProfile(ref.chainId)
  const headless = options.browser === 'headless'
  const browser = await launchExtension({ headless, profile, closesAtSignal: headless })
  const closed = new Promise((done) => browser.context.once('close', done))
  // A browser that is killed loses what it has not yet written to its profile.
  const stopped = headless ? closed : untilSignal()
  try {
    await setUpProfile(browser, network.chain, prepared)
    const report = options.app && (await startApp(browser, ref, options.app, headless))
    printJson({ ...summaryOf(network, prepared), profile, extension: browser.base })
    if (headless)
      return complain([
        report ?? 'The profile is ready. With no window and no --app, there is no more to do.',
      ])
    if (report) complain([report])
    else await browser.open(`app-host.html#/safes/${ref.chainId}/${ref.safe}/assets`)
    await browser.control.close()
    complain(['The node acts as the owners, so no wallet is needed. Close the browser to stop.'])
    await keepUntil(Promise.race([closed, stopped]), network, prepared, options)
  } finally {
    await browser.context.close()
  }
}

async function runChain(network: Network, prepared: PreparedSafe, options: DevOptions): Promise<void> {
  printJson(summaryOf(network, prepared))
  if (options.chain.node) return
  complain(['The node runs until you press Ctrl+C.'])
  await keepUntil(untilSignal(), network, prepared, options)
}

async function run(args: string[]): Promise<Status> {
  const options = readOptions(args)
  const network = await openNetwork(options.chain)
  try {
    const prepared = await prepareSafe(network.node, options.chain)
    await (options.browser === 'none' ? runChain : runBrowser)(network, prepared, options)
    return statuses.done
  } finally {
    network.close()
  }
}

export const devCommand: Command = {
  summary: 'Open a browser with Shards and a Safe on a local chain, whose node acts as the owners.',
  usage: '[--app URL] [--node URL | --fork URL] [--safe ADDRESS] [OPTION]...',
  options: [
    ['--app URL', 'Open this app in the host.'],
    ['--node URL', "Use your own anvil or Hardhat node, and install Safe's contracts on it."],
    ['--fork URL', 'Start an anvil that copies the chain of this node.'],
    ['--safe ADDRESS', 'Rehearse as this Safe. By default, a 2-of-3 Safe with 100 ether is made.'],
    ['--safe-version VERSION', 'The version of the Safe that is made: 1.3.0, 1.4.1 or, by default, 1.5.0.'],
    ['--port NUMBER', 'The port of the anvil that Shards starts. By default, 8545.'],
    ['--profile FOLDER', "The browser's profile, which is kept. By default, one under .shards."],
    [
      '--headless',
      'Check that the app loads and speaks to Shards, and exit. With no display, this is implied.',
    ],
    ['--no-browser', 'Only prepare the chain. With --node, exit afterwards.'],
  ],
  run,
}
