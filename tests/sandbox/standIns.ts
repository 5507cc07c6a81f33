import { createHash, generateKeyPairSync } from 'node:crypto'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bundle } from './bundle'

async function extension(source: string, wallet: object, manifest: object) {
  const folder = mkdtempSync(join(tmpdir(), 'shards-stand-in-'))
  writeFileSync(
    join(folder, 'wallet.js'),
    `{const WALLET = ${JSON.stringify(wallet)};${await bundle(`tests/sandbox/wallets/${source}.js`)}}`,
  )
  writeFileSync(
    join(folder, 'manifest.json'),
    JSON.stringify({ manifest_version: 3, name: 'Stand-in wallet', version: '1', ...manifest }),
  )
  return folder
}

/** A second real extension that injects a wallet into pages. Returns its folder. */
export const injectedWallet = (url: string, name = 'Teal Wallet', rdns = 'test.teal') =>
  extension(
    'injected',
    { url, name, rdns },
    {
      content_scripts: [
        { matches: ['http://*/*'], js: ['wallet.js'], run_at: 'document_start', world: 'MAIN' },
      ],
    },
  )

/** A second real extension that serves MetaMask's port. */
export async function portWallet(url: string) {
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
      'port',
      { url },
      { key: key.toString('base64'), background: { service_worker: 'wallet.js' } },
    ),
  }
}
