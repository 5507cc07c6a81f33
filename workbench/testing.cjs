// Playwright compiles no TypeScript under node_modules, so the fixture is bundled in memory, as the command is.
const { join } = require('node:path')
const { pathToFileURL } = require('node:url')
const { compileFunction } = require('node:vm')
const { buildSync } = require('esbuild')
const { optionsFor } = require('../cli/bundling.cjs')

const { outputFiles } = buildSync(
  optionsFor(join(__dirname, 'testing/index.ts'), pathToFileURL(__filename).href),
)

const bundle = { exports: {} }
compileFunction(outputFiles[0].text, ['module', 'require'], { filename: __filename })(bundle, require)

exports.test = bundle.exports.test
exports.expect = bundle.exports.expect
