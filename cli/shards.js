#!/usr/bin/env node
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { compileFunction } from 'node:vm'
import { build } from 'esbuild'
import { optionsFor } from './bundling.cjs'

const entry = fileURLToPath(new URL('main.ts', import.meta.url))
const { outputFiles } = await build(optionsFor(entry, import.meta.url))

const module = { exports: {} }
compileFunction(outputFiles[0].text, ['module', 'require'])(module, createRequire(import.meta.url))
await module.exports.main(process.argv.slice(2))
