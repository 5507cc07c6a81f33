// The package holds its TypeScript sources and no build, so what runs is what anyone can read in the repository.
// Bundling them in memory starts faster than a loader does, and trusts no cache on the disk.

/** @type {(entry: string, url: string) => import('esbuild').BuildOptions & { write: false }} */
exports.optionsFor = (entry, url) => ({
  entryPoints: [entry],
  bundle: true,
  write: false,
  platform: 'node',
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['@playwright/test'],
  // A tsconfig.json above the package, or in the folder that is being inspected, could redirect imports.
  tsconfigRaw: {},
  define: { 'import.meta.url': JSON.stringify(url) },
  logLevel: 'error',
})
