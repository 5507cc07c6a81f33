#!/usr/bin/env node
// Lets forge use the compiler from npm, so that it downloads none.
const solc = require('solc')
if (process.argv.includes('--version'))
  console.log(`solc, the solidity compiler commandline interface\nVersion: ${solc.version()}`)
else process.stdout.write(solc.compile(require('node:fs').readFileSync(0, 'utf8')))
