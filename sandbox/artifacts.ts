import { existsSync, readFileSync } from 'node:fs'
import type { Abi, Address, Hex } from 'viem'
import { compile } from '../scripts/solidity'
import { cached } from './cached'
import { fromRoot } from './paths'

export type Version = '1.0.0' | '1.1.1' | '1.2.0' | '1.3.0' | '1.4.1' | '1.5.0'

export const currentVersions = ['1.3.0', '1.4.1', '1.5.0'] as const
export const allVersions = ['1.0.0', '1.1.1', '1.2.0', ...currentVersions] as const

export type Contract = { abi: Abi; bytecode: Hex }
type Deployment = { address: Address; codeHash: Hex }

const loaded = new Map<string, Contract>()

/** A released contract, from Safe's own package for that version. */
export function artifact(version: Version, name: string): Contract {
  const key = `${version} ${name}`
  const known = loaded.get(key)
  if (known) return known
  const file = version < '1.4' ? name.replace(/^Safe/, 'GnosisSafe') : name
  const root = fromRoot(`node_modules/safe-${version}/build`)
  const paths = [
    `${root}/contracts/${file}.json`,
    ...['', 'proxies/', 'libraries/', 'handler/', 'accessors/'].map(
      (folder) => `${root}/artifacts/contracts/${folder}${file}.sol/${file}.json`,
    ),
  ]
  const path = paths.find(existsSync)
  if (!path) throw new Error(`Safe ${version} has no contract named ${name}.`)
  const contract: Contract = JSON.parse(readFileSync(path, 'utf8'))
  loaded.set(key, contract)
  return contract
}

/** Where Safe publishes that the contract lives. */
export function published(version: Version, name: string): Deployment {
  const snake = name.replace(/(?<=[a-z\d])([A-Z])/g, '_$1').toLowerCase()
  const file = version < '1.4' ? snake.replace(/^safe_proxy/, 'proxy').replace(/^safe/, 'gnosis_safe') : snake
  const path = fromRoot(`node_modules/@safe-global/safe-deployments/dist/assets/v${version}/${file}.json`)
  const asset: { deployments: { canonical: Deployment } } = JSON.parse(readFileSync(path, 'utf8'))
  return asset.deployments.canonical
}

const source = fromRoot('sandbox/Contracts.sol')

export type OwnContracts = Record<
  'Token' | 'Collectible' | 'Tickets' | 'Exchange' | 'Guestbook' | 'Impostor' | 'Names' | 'Allowances',
  Contract
>

export const ownContracts = async (): Promise<OwnContracts> =>
  JSON.parse(await cached('contracts', [source], () => JSON.stringify(compile(source, 'cancun'))))
