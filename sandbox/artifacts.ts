import { existsSync, readFileSync } from 'node:fs'
import type { Abi, Hex } from 'viem'
import { type Compiled, compile } from '../scripts/solidity'
import { cached } from './cached'

export type Version = '1.0.0' | '1.1.1' | '1.2.0' | '1.3.0' | '1.4.1' | '1.5.0'

export const currentVersions = ['1.3.0', '1.4.1', '1.5.0'] as const
export const allVersions = ['1.0.0', '1.1.1', '1.2.0', ...currentVersions] as const

const loaded = new Map<string, { abi: Abi; bytecode: Hex }>()

/** A released contract, from Safe's own package for that version. */
export function artifact(version: Version, name: string) {
  const file = version < '1.4' ? name.replace(/^Safe/, 'GnosisSafe') : name
  const root = `node_modules/safe-${version}/build`
  const paths = [
    `${root}/contracts/${file}.json`,
    ...['', 'proxies/', 'libraries/', 'handler/', 'accessors/'].map(
      (folder) => `${root}/artifacts/contracts/${folder}${file}.sol/${file}.json`,
    ),
  ]
  const key = `${version} ${name}`
  if (!loaded.has(key)) loaded.set(key, JSON.parse(readFileSync(paths.find(existsSync) as string, 'utf8')))
  return loaded.get(key) as { abi: Abi; bytecode: Hex }
}

/** Where Safe publishes that the contract lives. */
export function published(version: Version, name: string): { address: Hex; codeHash: Hex } {
  const snake = name.replace(/(?<=[a-z\d])([A-Z])/g, '_$1').toLowerCase()
  const file = version < '1.4' ? snake.replace(/^safe_proxy/, 'proxy').replace(/^safe/, 'gnosis_safe') : snake
  return JSON.parse(
    readFileSync(`node_modules/@safe-global/safe-deployments/dist/assets/v${version}/${file}.json`, 'utf8'),
  ).deployments.canonical
}

const source = 'sandbox/Contracts.sol'

export const ownContracts = async (): Promise<Compiled> =>
  JSON.parse(await cached('contracts', [source], () => JSON.stringify(compile(source, 'cancun'))))
