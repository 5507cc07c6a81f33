// The `shards` command as a user runs it: a process of its own, on files in a folder of its own.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildSync } from 'esbuild'
import { zeroAddress } from 'viem'
import { onTestFinished } from 'vitest'
import { optionsFor } from '../../cli/bundling.cjs'
import { fromRoot } from '../../sandbox/paths'
import { runIn } from './runIn'

export { runIn }

const json = (value) => JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? String(each) : each))

/** A folder that lasts for one test. Whatever is no text is written as JSON. */
export function folderWith(files: Record<string, unknown> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'shards-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(folder, name), typeof content === 'string' ? content : json(content))
  return folder
}

let bundled: string | undefined

/** The command as cli/shards.js bundles it, but once and not at each start. `installIn` gives that file itself. */
export function shardsCommand() {
  if (!bundled) {
    const url = pathToFileURL(fromRoot('cli/shards.js')).href
    const [{ text }] = buildSync(optionsFor(fromRoot('cli/main.ts'), url)).outputFiles
    bundled = fromRoot('.cache', `shards-${process.env.VITEST_POOL_ID}.cjs`)
    mkdirSync(dirname(bundled), { recursive: true })
    writeFileSync(bundled, `${text}\nmodule.exports.main(process.argv.slice(2))`)
  }
  return [process.execPath, bundled]
}

export const shards = (folder: string, args: string[], env = {}) =>
  runIn(folder, [...shardsCommand(), ...args], env)

/** Installs the packed package with only its declared dependencies, and gives the path of its command. */
export async function installIn(project: string) {
  const installed = join(project, 'node_modules/shards')
  mkdirSync(installed, { recursive: true })
  const packed = await runIn(fromRoot(), [
    'npm',
    'pack',
    '--silent',
    '--offline',
    '--no-update-notifier',
    '--pack-destination',
    project,
  ])
  await runIn(project, ['tar', '-xzf', packed.stdout.trim(), '-C', installed, '--strip-components=1'])
  const { bin, dependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'))
  for (const name of Object.keys(dependencies)) {
    const link = join(project, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(fromRoot('node_modules', name), link)
  }
  const command = join(project, 'shards')
  symlinkSync(join(installed, bin.shards), command)
  return command
}

/** Inspects all of `files`, in their order. */
export const inspectFiles = (files: Record<string, unknown>, ...options: string[]) =>
  shards(folderWith(files), ['inspect', ...options, ...Object.keys(files)])

export const risksIn = ({ review }) => review.risks.map(({ level, code }) => `${level} ${code}`)

const noRefund = { safeTxGas: 0, baseGas: 0, gasPrice: 0, gasToken: zeroAddress, refundReceiver: zeroAddress }

export const proposalFile = (chainId: number, safe, call, nonce = 0, safeVersion = '1.4.1') => ({
  format: 'shards-proposal',
  version: 1,
  chainId,
  safe,
  safeVersion,
  ...('to' in call ? { transaction: { ...noRefund, ...call, nonce } } : call),
  signatures: [],
})

export const batchFile = (chainId: number, calls, createdFromSafeAddress?) => ({
  chainId,
  meta: { createdFromSafeAddress },
  transactions: calls.map(({ to, value, data }) => ({ to, value, data })),
})
