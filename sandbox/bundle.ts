import { readdirSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { build } from 'esbuild'
import { cached } from './cached'
import { fromRoot, root } from './paths'

const filesBeside = (path: string): string[] =>
  readdirSync(dirname(path), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => join(dirname(path), name))

/** Bundles a page's script with its released libraries as they are. Optional peers that are not installed stay unresolved. */
export function bundle(entry: string, alias: Record<string, string> = {}): Promise<string> {
  const path = fromRoot(entry)
  const name = [relative(root, path), ...Object.values(alias)].join('-').replace(/\W+/g, '-')
  // A script may import its neighbours, so a change to any of them builds it again.
  return cached(name, [...filesBeside(path), 'sandbox/bundle.ts'], async () => {
    const { outputFiles } = await build({
      absWorkingDir: root,
      entryPoints: [path],
      bundle: true,
      minify: true,
      write: false,
      alias: { stream: 'readable-stream', ...alias },
      jsx: 'automatic',
      loader: { '.css': 'empty' },
      define: { 'process.env.NODE_ENV': '"production"', global: 'globalThis' },
      inject: [fromRoot('sandbox/nodeGlobals.js')],
      external: [
        '@base-org/account',
        '@coinbase/wallet-sdk',
        '@metamask/connect-evm',
        '@metamask/sdk',
        '@walletconnect/ethereum-provider',
        '@gemini-wallet/core',
        'porto',
        'porto/*',
        'accounts',
      ],
      logLevel: 'error',
    })
    return outputFiles.map(({ text }) => text).join('')
  })
}
