import { build } from 'esbuild'
import { cached } from './cached'

/** Bundles a page's script with its released libraries as they are. Optional peers that are not installed stay unresolved. */
export function bundle(entry: string, alias: Record<string, string> = {}): Promise<string> {
  const name = [entry, ...Object.values(alias)].join('-').replace(/\W+/g, '-')
  return cached(name, [entry, 'sandbox/bundle.ts', 'tests/support/pages/wagmiSteps.ts'], async () => {
    const { outputFiles } = await build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      write: false,
      alias: { stream: 'readable-stream', ...alias },
      jsx: 'automatic',
      loader: { '.css': 'empty' },
      define: { 'process.env.NODE_ENV': '"production"', global: 'globalThis' },
      inject: ['sandbox/nodeGlobals.js'],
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
    return outputFiles[0].text
  })
}
