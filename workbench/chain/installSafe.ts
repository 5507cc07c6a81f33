// Safe's contracts are LGPL, so they come from Safe's own packages and none is shipped here.
import { readFileSync } from 'node:fs'
import { type Address, concatHex, getCreate2Address, type Hex, keccak256, numberToHex, zeroHash } from 'viem'
import { rehearsalSender } from '../../lib/domain/rehearsal'
import { getCode } from '../../lib/node/chain'
import { runAs } from '../../lib/node/impersonate'
import type { Node } from '../../lib/node/node'
import { send } from '../../lib/node/send'
import { type Deployment, deploymentAt } from '../../lib/safe/deployments'
import { findPeerFile, missingPeer } from '../peers'

export const installableVersions = ['1.3.0', '1.4.1', '1.5.0'] as const

export type InstallableVersion = (typeof installableVersions)[number]

type Release = { name: string; factory: Address; contracts: string[] }

const safeFactory = '0x914d7Fec6aaC8cd542e72Bca78B30650d45643d7'
/** The deterministic deployment proxy, which is in the public domain. Both factories have this code. */
const factoryCode: Hex = `0x7f${'ff'.repeat(31)}e03601600081602082378035828234f58015156039578182fd5b8082525050506014600cf3`

const common = [
  'proxies/SafeProxyFactory',
  'handler/CompatibilityFallbackHandler',
  'libraries/MultiSend',
  'libraries/MultiSendCallOnly',
  'libraries/CreateCall',
  'accessors/SimulateTxAccessor',
]
const newer = ['Safe', 'SafeL2', ...common, 'libraries/SignMessageLib']

// The packages of 1.3.0 and 1.4.1 do not reproduce the published code of their other libraries.
const releases: Record<InstallableVersion, Release> = {
  '1.3.0': {
    name: '@gnosis.pm/safe-contracts',
    factory: '0x4e59b44847b379578588920cA78FbF26c0B4956C',
    contracts: ['Safe', 'SafeL2', ...common].map((path) => path.replace('Safe', 'GnosisSafe')),
  },
  '1.4.1': { name: '@safe-global/safe-contracts', factory: safeFactory, contracts: newer },
  '1.5.0': {
    name: '@safe-global/safe-smart-account',
    factory: safeFactory,
    contracts: [...newer, 'libraries/SafeToL2Setup'],
  },
}

function bytecodeOf(version: InstallableVersion, contract: string): Hex {
  const { name } = releases[version]
  const file = `build/artifacts/contracts/${contract}.sol/${contract.split('/').at(-1)}.json`
  // The second name is the alias that a checkout of Shards has it under.
  const path = findPeerFile(`${name}/${file}`) ?? findPeerFile(`safe-${version}/${file}`)
  if (!path) throw missingPeer(`the contracts of Safe ${version}`, `${name}@${version}`)
  return JSON.parse(readFileSync(path, 'utf8')).bytecode
}

/** Deploys what the chain lacks of one release, at the addresses that it has everywhere. Returns those that Shards knows. */
export async function installSafe(node: Node, version: InstallableVersion): Promise<Deployment[]> {
  const { name, factory, contracts } = releases[version]
  const parts = contracts.map((contract) => {
    const bytecode = bytecodeOf(version, contract)
    const address = getCreate2Address({ from: factory, salt: zeroHash, bytecode })
    return { contract, bytecode, address, published: deploymentAt(address) }
  })
  if (parts[0]?.published?.version !== version)
    throw new Error(`The installed ${name} does not hold Safe ${version}. Install ${name}@${version}.`)
  if ((await getCode(node, factory)) === '0x') await send(node, 'hardhat_setCode', [factory, factoryCode])
  for (const { contract, bytecode, address, published } of parts) {
    if ((await getCode(node, address)) === '0x')
      await runAs(node, {
        from: rehearsalSender,
        to: factory,
        data: concatHex([zeroHash, bytecode]),
        gas: numberToHex(8_000_000),
      })
    if (published && keccak256(await getCode(node, address)) !== published.codeHash)
      throw new Error(`The chain has other code at ${address} than Safe's ${contract} ${version}.`)
  }
  return parts.flatMap(({ published }) => published ?? [])
}
