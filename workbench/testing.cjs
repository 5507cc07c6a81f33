// Playwright compiles no TypeScript under node_modules, so the fixture is bundled in memory, as the command is.
const { join } = require('node:path')
const { pathToFileURL } = require('node:url')
const { compileFunction } = require('node:vm')
const { buildSync } = require('esbuild')

const { outputFiles } = buildSync({
  entryPoints: [join(__dirname, 'testing/index.ts')],
  bundle: true,
  write: false,
  platform: 'node',
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['@playwright/test'],
  tsconfigRaw: {},
  define: { 'import.meta.url': JSON.stringify(pathToFileURL(__filename).href) },
  logLevel: 'error',
})

const bundle = { exports: {} }
compileFunction(outputFiles[0].text, ['module', 'require'], { filename: __filename })(bundle, require)

exports.test = bundle.exports.test
exports.expect = bundle.exports.expect
