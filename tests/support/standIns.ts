import { createHash, generateKeyPairSync } from 'node:crypto'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bundle } from '../../sandbox/bundle'

/** `scripts` maps the name of each file to its source in wallets/. */
async function extension(scripts: Record<string, string>, wallet: object, manifest: object) {
  const folder = mkdtempSync(join(tmpdir(), 'shards-stand-in-'))
  for (const [file, source] of Object.entries(scripts))
    writeFileSync(
      join(folder, file),
      `{const WALLET = ${JSON.stringify(wallet)};${await bundle(`tests/support/wallets/${source}.js`)}}`,
    )
  writeFileSync(join(folder, 'prompt.html'), '<title>Stand-in wallet</title><h1>Confirm</h1>')
  writeFileSync(
    join(folder, 'manifest.json'),
    JSON.stringify({ manifest_version: 3, name: 'Stand-in wallet', version: '1', ...manifest }),
  )
  return folder
}

const inPages = (file: string, world: string) => ({
  matches: ['http://*/*'],
  js: [file],
  run_at: 'document_start',
  world,
})

/** A second real extension that injects a wallet into pages. Returns its folder. */
export const injectedWallet = (url: string, name = 'Teal Wallet', rdns = 'test.teal', traits = {}) =>
  extension(
    { 'wallet.js': 'injected' },
    { url, name, rdns, ...traits },
    { content_scripts: [inPages('wallet.js', 'MAIN')] },
  )

export const braveWallet = (url: string) =>
  injectedWallet(url, 'Brave Wallet', 'com.brave.wallet', { refusesWhenHidden: true })

/** Rabby's released page provider, over a stand-in for the rest of Rabby. */
export const rabbyWallet = (url: string) =>
  extension(
    { 'page.js': 'rabbyPage', 'content.js': 'rabbyContent', 'wallet.js': 'rabbyBackground' },
    { url },
    {
      background: { service_worker: 'wallet.js' },
      content_scripts: [inPages('page.js', 'MAIN'), inPages('content.js', 'ISOLATED')],
    },
  )

/** A second real extension that serves MetaMask's port. */
export async function portWallet(url: string, startsIn = 500) {
  const key = generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey.export({
    type: 'spki',
    format: 'der',
  })
  // Chromium's ids are the key's hash, written with the letters a to p.
  const id = createHash('sha256')
    .update(key)
    .digest('hex')
    .slice(0, 32)
    .replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)))
  return {
    id,
    folder: await extension(
      { 'wallet.js': 'port' },
      { url, startsIn },
      { key: key.toString('base64'), background: { service_worker: 'wallet.js' } },
    ),
  }
}
