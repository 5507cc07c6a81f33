// Writes the generated modules. With --check it only says whether they are current.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { type Abi, type AbiFunction, parseAbi, toFunctionSelector } from 'viem'
import { formatAbiItem } from 'viem/utils'
import { libraryAbi, safeAbi } from '../lib/safe/abi'
import '../lib/safe/readers/builtIn'
import { readersSignatures } from '../lib/safe/readers/functionReader'
import { erc721Abi, erc1155Abi, permit2Abi, tokenAbi } from '../lib/safe/tokens'
import { networksModule, obstaclesModule, prefixesModule } from './networks'
import { compile } from './solidity'

type Asset = {
  contractName: string
  version: string
  deployments: Record<string, { address: string; codeHash: string }>
}

const assets = 'node_modules/@safe-global/safe-deployments/dist/assets'

function deploymentsModule(): string {
  const rows = readdirSync(assets)
    .sort()
    .flatMap((version) =>
      readdirSync(`${assets}/${version}`)
        .sort()
        .flatMap((file) => {
          const asset: Asset = JSON.parse(readFileSync(`${assets}/${version}/${file}`, 'utf8'))
          const name = asset.contractName.replace(/^Gnosis/, '').replace(/^ProxyFactory/, 'SafeProxyFactory')
          return Object.entries(asset.deployments)
            .filter(([variant]) => variant !== 'zksync')
            .map(
              ([, { address, codeHash }]) =>
                `  { name: '${name}', version: '${asset.version}', address: '${address}', codeHash: '${codeHash}' },`,
            )
        }),
    )
  return `export const deployments = [\n${rows.join('\n')}\n] as const\n`
}

const moduleAssets = 'node_modules/@safe-global/safe-modules-deployments/dist/assets/allowance-module'

function allowanceModulesModule(): string {
  const rows = readdirSync(moduleAssets)
    .sort()
    .flatMap((folder) => {
      const asset: { version: string; networkAddresses: Record<string, string> } = JSON.parse(
        readFileSync(`${moduleAssets}/${folder}/allowance-module.json`, 'utf8'),
      )
      const networks = Object.entries(asset.networkAddresses)
      return [...new Set(Object.values(asset.networkAddresses))].map((address) => {
        const chains = networks.flatMap(([id, at]) => (at === address ? id : []))
        return `  { version: '${asset.version}', address: '${address}', chains: [${chains.join(', ')}] },`
      })
    })
  return `export const allowanceModules = [\n${rows.join('\n')}\n] as const\n`
}

// "paris" has no PUSH0, so the lens also runs on chains that lag behind Ethereum.
const lensModule = (): string =>
  `export const lensBytecode = '${compile('lib/node/Lens.sol', 'paris').Lens?.bytecode}'\n`

const runnerModule = (): string =>
  `export const runnerCode = '${compile('lib/node/Runner.sol', 'paris').Runner?.deployedBytecode}'\n`

const replayModule = (): string =>
  `export const replayCode = '${compile('lib/node/Replay.sol', 'paris').Replay?.deployedBytecode}'\n`

/** A table with one entry for each function of `abi`. */
function functionsModule(name: string, abi: Abi, entryOf: (item: AbiFunction) => [string, string]): string {
  const rows = abi
    .flatMap((item) => (item.type === 'function' ? [entryOf(item)] : []))
    .map(([key, value]) => `  '${key}': '${value}',`)
  const table = [...new Set(rows)].sort().join('\n')
  return `export const ${name}: Record<string, string | undefined> = {\n${table}\n}\n`
}

const functionNamesModule = (): string =>
  functionsModule(
    'functionNames',
    readersSignatures.flatMap((signatures): Abi => parseAbi(signatures)),
    (item) => [toFunctionSelector(item), item.name],
  )

const selectorsModule = (): string =>
  functionsModule(
    'knownSelectors',
    [safeAbi, libraryAbi, tokenAbi, erc721Abi, erc1155Abi, permit2Abi].flat(),
    (item) => [formatAbiItem(item), toFunctionSelector(item)],
  )

const modules = {
  'lib/core/networks.generated.ts': networksModule,
  'lib/core/obstacles.generated.ts': obstaclesModule,
  'lib/core/prefixes.generated.ts': prefixesModule,
  'lib/safe/readers/functionNames.generated.ts': functionNamesModule,
  'lib/safe/selectors.generated.ts': selectorsModule,
  'lib/safe/deployments.generated.ts': deploymentsModule,
  'lib/safe/allowanceModules.generated.ts': allowanceModulesModule,
  'lib/node/lens.generated.ts': lensModule,
  'lib/node/runner.generated.ts': runnerModule,
  'lib/node/replay.generated.ts': replayModule,
}

for (const [path, make] of Object.entries(modules)) {
  const text = `// Written by \`npm run generate\`.\n${make()}`
  if (!process.argv.includes('--check')) writeFileSync(path, text)
  else if (readFileSync(path, 'utf8') !== text)
    throw new Error(`${path} is out of date. Run npm run generate.`)
}
