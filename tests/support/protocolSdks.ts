// The protocols' released SDKs and ABIs. Several have no module build that Node can load.
import { createRequire } from 'node:module'
import {
  encodeAbiParameters,
  encodeFunctionData,
  parseAbi,
  parseAbiParameters,
  zeroAddress,
  zeroHash,
} from 'viem'
import { safe, usdc } from './offlineSources'

export * as snapshotTypes from '@snapshot-labs/snapshot.js/src/sign/types'

export const released = createRequire(import.meta.url)

export const routerSdk = released('@uniswap/universal-router-sdk')
export const v4Sdk = released('@uniswap/v4-sdk')
export const routerArtifact = released(
  '@uniswap/universal-router/artifacts/contracts/UniversalRouter.sol/UniversalRouter.json',
)
export const cow = released('@cowprotocol/sdk-common')
export const seaport = {
  ...released('@opensea/seaport-js/lib/constants'),
  ...released('@opensea/seaport-js/lib/abi/Seaport'),
  ...released('@opensea/seaport-js/lib/utils/eip712/bulk-orders'),
}
const { getZodiacModuleAbi } = released('@gnosis-guild/zodiac')
export const zodiac = {
  rolesV1: getZodiacModuleAbi('roles', '1.1.0'),
  rolesV2: getZodiacModuleAbi('roles', '2.1.1'),
  delay: getZodiacModuleAbi('delay', '1.1.1'),
}
export const { getAllowanceModuleDeployment } = released('@safe-global/safe-modules-deployments')

export const delegateRegistry = {
  address: '0x469788fE6E9E9681C6ebF3bF78e7Fd26Fc015446',
  abi: parseAbi(['function setDelegate(bytes32 id, address delegate)', 'function clearDelegate(bytes32 id)']),
}

export const callOf = (to, abi, functionName: string, args: unknown[], value = 0n) => ({
  to,
  data: encodeFunctionData({ abi, functionName, args }),
  value,
})

/** What the SDKs' coder takes for a number. */
const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? String(each) : each)))

/** Each command is the SDK's name for it and its arguments. A list in place of the name is a sub-plan. */
export function plan(commands: any[][], version = '2.0') {
  const planner = new routerSdk.RoutePlanner()
  for (const [name, ...args] of commands) {
    if (Array.isArray(name)) planner.addSubPlan(plan(name, version))
    else if (name !== 'V4_SWAP') planner.addCommand(routerSdk.CommandType[name], plain(args), false, version)
    else {
      const actions = new v4Sdk.V4Planner()
      for (const [action, ...params] of args) actions.addAction(v4Sdk.Actions[action], plain(params), version)
      planner.addCommand(routerSdk.CommandType.V4_SWAP, [actions.finalize()])
    }
  }
  return planner
}

export function routerCall(
  commands: any[][],
  { version = '2.0', to = undefined, value = 0n, deadline = 1893456000n }: any = {},
) {
  const planner = plan(commands, version)
  const router = to ?? routerSdk.UNIVERSAL_ROUTER_ADDRESS(version, 1)
  return callOf(router, routerArtifact.abi, 'execute', [planner.commands, planner.inputs, deadline], value)
}

export const sender = '0x0000000000000000000000000000000000000001'
export const itself = routerSdk.ROUTER_AS_RECIPIENT
export const wholeBalance = 2n ** 255n

/** LI.FI releases no ABI. The selectors are those of real calls through Relay's depository. */
export function lifiCall({ receiver, swaps, depositor = safe, token = usdc, amount = 5_000_000n }: any) {
  const summary = [zeroHash, 'relay', '', zeroAddress, token, receiver, amount, 8453n, Boolean(swaps), false]
  const types: string = `(bytes32,string,string,address,address,address,uint256,uint256,bool,bool),${swaps ? '(address,address,address,address,uint256,bytes,bool)[],' : ''}(bytes32,address)`
  const data = encodeAbiParameters(parseAbiParameters(types), [
    summary,
    ...(swaps ? [swaps] : []),
    [zeroHash, depositor],
  ])
  return {
    to: '0x1231DEB6f5749EF6cE6943a275A1D3E7486F4EaE',
    data: `${swaps ? '0xa3443faa' : '0x092e8fa4'}${data.slice(2)}`,
  }
}

export const typesOf = (structures: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(structures).map(([name, list]) => [
      name,
      list.split(',').map((field) => ({ type: field.split(' ')[0], name: field.split(' ')[1] })),
    ]),
  )

export const metaTransaction = (verifyingContract, from, functionSignature) => ({
  domain: { name: 'Token', verifyingContract },
  types: typesOf({ MetaTransaction: 'uint256 nonce,address from,bytes functionSignature' }),
  primaryType: 'MetaTransaction',
  message: { nonce: 1, from, functionSignature },
})
