// What a developer has of their own: an app, a plain anvil, and a Chromium that reaches only this computer.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Address, createTestClient, http, publicActions } from 'viem'
import { loopbackOnly } from '../../sandbox/browser'
import { findChromium } from '../../sandbox/findBrowser'
import { serve } from '../../sandbox/http'
import { startSite } from '../../sandbox/site'
import { testPages } from './testPages'

export const supplier: Address = '0x5151515151515151515151515151515151515151'

export const startInvoiceApp = () =>
  startSite({ pages: testPages, home: 'invoice', config: { recipient: supplier } })

export const clientAt = (url: string) =>
  createTestClient({ mode: 'anvil', transport: http(url, { retryCount: 0 }), cacheTime: 0 }).extend(
    publicActions,
  )

export async function freePort() {
  const { url, close } = await serve(() => ({}))
  close()
  return Number(new URL(url).port)
}

/** The path of a script in `folder`, for SHARDS_CHROMIUM. */
export function loopbackChromium(folder: string, ...args: string[]) {
  const path = join(folder, 'chromium.sh')
  const command = [findChromium(), ...loopbackOnly, ...args].map((word) => `'${word}'`).join(' ')
  writeFileSync(path, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 })
  return path
}
