import type { Plugin } from 'vite'

const emptied = '\0no-signing-curve'

/**
 * Shards takes only the ERC-7730 interpreter from micro-eth-signer. The rest signs with keys, and its copy of the curve cannot be
 * shaken out, so it would be loaded and set up at every wake of the worker.
 */
export const withoutSigningCurve = (): Plugin => ({
  name: 'without-signing-curve',
  enforce: 'pre',
  resolveId: (source, importer) =>
    source === '@noble/curves/secp256k1.js' && importer?.includes('/micro-eth-signer/') ? emptied : undefined,
  load: (id) => (id === emptied ? 'export const secp256k1 = undefined' : undefined),
})
