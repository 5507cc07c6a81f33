#!/usr/bin/env node
// The package holds its TypeScript sources and no build, so what runs is what anyone can read in the repository.
// Bundling them in memory starts faster than a loader does, and trusts no cache on the disk.
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { compileFunction } from 'node:vm'
import { build } from 'esbuild'

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('main.ts', import.meta.url))],
  bundle: true,
  write: false,
  platform: 'node',
  format: 'cjs',
  mainFields: ['module', 'main'],
  // A tsconfig.json above the package, or in the folder that is being inspected, could redirect imports.
  tsconfigRaw: {},
  define: { 'import.meta.url': JSON.stringify(import.meta.url) },
  logLevel: 'error',
})

const module = { exports: {} }
compileFunction(outputFiles[0].text, ['module', 'require'])(module, createRequire(import.meta.url))
await module.exports.main(process.argv.slice(2))
