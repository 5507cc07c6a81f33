import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { builtInChains } from '../lib/core/chains'
import { builtExtension, launchExtension } from '../workbench/browser/launchExtension'
import { type ChainChanges, chainSettings } from './chainSettings'
import { findChromium } from './findBrowser'
import type { Sandbox } from './sandbox'

export type Browser = Awaited<ReturnType<typeof launch>>
export type LaunchOptions = {
  headless?: boolean
  profile?: string
  extension?: string
  others?: string[]
  args?: string[]
  /** Keeps the parts that a headless browser does not need, for measuring beside what users have. */
  isWhole?: boolean
}

/** A name for loopback that the browser does not count as secure. */
export const insecureHost = 'plain.test'

export const loopbackOnly = [
  `--host-resolver-rules=MAP ${insecureHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
]

/**
 * With no screen, nobody sees the address bar, whose own web pages take a third of a launch. Chromium heeds only the
 * last list of features, so this one repeats those of Playwright's that matter here.
 */
const unseenParts = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  `--disable-features=${[
    'WebUIOmniboxPopup',
    'WebUIOmniboxAimPopup',
    'SpareRendererForSitePerProcess',
    'AimEnabled',
    'AvoidUnnecessaryBeforeUnloadCheckSync',
    'DestroyProfileOnBrowserClose',
    'HttpsFirstBalancedModeAutoEnable',
    'HttpsUpgrades',
    'LensOverlay',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PaintHolding',
    'PreconnectToSearch',
    'ThirdPartyStoragePartitioning',
  ]}`,
]

/** A headless browser's own screen is smaller than its window, so it would refuse to place another window on that one. */
const desktop = '--screen-info={1920x1080}'

/** Points every default host at loopback, or turns it off. */
export async function configure(
  { command }: Pick<Browser, 'command'>,
  sandbox: Sandbox,
  chain: ChainChanges = {},
): Promise<void> {
  await Promise.all(builtInChains.map((builtIn) => command('saveChain', { ...builtIn, enabled: false })))
  await command('saveSettings', {
    signerPage: `${sandbox.signerPage.url}/`,
    relayUrl: sandbox.relay.url,
    gatewayUrl: sandbox.gateway.url,
  })
  await command('saveChain', chainSettings(sandbox.chain.id, sandbox.chain.url, chain))
}

/** Chromium with the built extension, unable to resolve any host but loopback. */
export async function launch({
  headless = true,
  profile = mkdtempSync(join(tmpdir(), 'shards-')),
  extension = builtExtension,
  others = [],
  args = [],
  isWhole = !headless,
}: LaunchOptions = {}) {
  const browser = await launchExtension({
    executablePath: findChromium(),
    headless,
    profile,
    extension,
    others,
    args: [...loopbackOnly, ...(isWhole ? [desktop] : unseenParts), ...args],
  })
  const { context, control } = browser

  /** The approval window, once it shows a request. */
  async function approval(): Promise<Page> {
    for (
      const start = Date.now();
      Date.now() - start < 20_000;
      await new Promise((resolve) => setTimeout(resolve, 25))
    )
      for (const page of context.pages().filter((each) => each.url().endsWith('/approval.html')))
        if (
          await page
            .getByRole('heading', { level: 1 })
            .isVisible()
            .catch(() => false)
        )
          return page
    throw new Error('The approval window did not open.')
  }

  async function killWorker(): Promise<void> {
    const session = await context.newCDPSession(control)
    await session.send('ServiceWorker.enable')
    await session.send('ServiceWorker.stopAllWorkers')
    await session.detach()
  }

  async function close({ keepProfile = false } = {}): Promise<void> {
    await context.close()
    if (!keepProfile) rmSync(profile, { recursive: true, force: true, maxRetries: 10 })
  }

  return { ...browser, profile, approval, killWorker, close }
}
