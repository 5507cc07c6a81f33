// Names for well-known addresses on the built-in chains. A name is given by address, and earns no trust.
import type { Address } from 'viem'
import { multicall3 } from '../safe/readers/multicall'
import { permit2, type TokenFacts } from '../safe/tokens'
import { wellKnownTokens } from './wellKnownTokens'

const builtIn = Object.keys(wellKnownTokens).map(Number)
const withCow = [1, 100, 137, 8453, 42161, 43114, 11155111]

const contracts: [address: Address, name: string, chains: number[]][] = [
  [multicall3, 'Multicall3', builtIn],
  ['0x9008D19f58AAbD9eD0D60971565AA8510560ab41', 'CoW Protocol', withCow],
  ['0xC92E8bdf79f0507f65a392b0ab4667716BFE0110', "CoW Protocol's vault relayer", withCow],
  ['0x0000000000000068F116a894984e2DB1123eB395', 'Seaport 1.6', builtIn],
  ['0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2', 'Aave V3 Pool', [1]],
  ['0x794a61358D6845594F94dc1DB02A252b5b4814aD', 'Aave V3 Pool', [10, 137, 42161, 43114]],
  ['0xA238Dd80C259a72e81d7e4664a9801593F98d1c5', 'Aave V3 Pool', [8453]],
  ['0xBBBBBbbBBb9cC5e90e3b3Af64bdAF62C37EEFFCb', 'Morpho', [1, 8453]],
  ['0xBA12222222228d8Ba445958a75a0704d566BF2C8', 'Balancer V2 Vault', [1, 10, 100, 137, 8453, 42161, 43114]],
  [
    '0x111111125421cA6dc452d289314280a0f8842A65',
    '1inch Router V6',
    [1, 10, 56, 100, 137, 8453, 42161, 43114],
  ],
  ['0x66a9893cC07D91D95644AEDD05D03f95e1dBA8Af', 'Uniswap Universal Router', [1]],
  ['0xD152f549545093347A162Dce210e7293f1452150', 'Disperse', [1]],
]

export const wellKnownOn = (
  chainId: number,
): Record<Address, { name: string; token?: TokenFacts } | undefined> =>
  Object.fromEntries([
    // Its address follows from its code, so it is the same contract on any chain.
    [permit2, { name: 'Permit2' }],
    ...contracts
      .filter(([, , chains]) => chains.includes(chainId))
      .map(([address, name]) => [address, { name }]),
    ...(wellKnownTokens[chainId] ?? []).map(([address, symbol, decimals]) => [
      address,
      { name: symbol, token: { standard: 'erc20', symbol, decimals } },
    ]),
  ])
