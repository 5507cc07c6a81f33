// Names for well-known addresses on the built-in chains. A name is given by address, and earns no trust.
import type { Address } from 'viem'
import { multicall3 } from '../safe/readers/multicall'
import { permit2, type TokenFacts } from '../safe/tokens'

type Token = [address: Address, symbol: string, decimals: number]

const tokens: Record<number, Token[]> = {
  1: [
    ['0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48', 'USDC', 6],
    ['0xdAC17F958D2ee523a2206206994597C13D831ec7', 'USDT', 6],
    ['0x6B175474E89094C44Da98b954EedeAC495271d0F', 'DAI', 18],
    ['0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2', 'WETH', 18],
    ['0x2260FAC5E5542a773Aa44fBCfeDf7C193bc2C599', 'WBTC', 8],
    ['0xae7ab96520DE3A18E5e111B5EaAb095312D7fE84', 'stETH', 18],
    ['0x7f39C581F595B53c5cb19bD0b3f8dA6c935E2Ca0', 'wstETH', 18],
    ['0xdC035D45d973E3EC169d2276DDab16f1e407384F', 'USDS', 18],
    ['0x4c9EDD5852cd905f086C759E8383e09bff1E68B3', 'USDe', 18],
    ['0x7Fc66500c84A76Ad7e9c93437bFc5Ac33E2DDaE9', 'AAVE', 18],
    ['0x1f9840a85d5aF5bf1D1762F925BDADdC4201F984', 'UNI', 18],
    ['0x514910771AF9Ca656af840dff83E8264EcF986CA', 'LINK', 18],
    ['0xba100000625a3754423978a60c9317c58a424e3D', 'BAL', 18],
  ],
  10: [
    ['0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85', 'USDC', 6],
    ['0x7F5c764cBc14f9669B88837ca1490cCa17c31607', 'USDC.e', 6],
    ['0x4200000000000000000000000000000000000006', 'WETH', 18],
    ['0x4200000000000000000000000000000000000042', 'OP', 18],
  ],
  56: [
    ['0x55d398326f99059fF775485246999027B3197955', 'USDT', 18],
    ['0x8AC76a51cc950d9822D68b83fE1Ad97B32Cd580d', 'USDC', 18],
    ['0xbb4CdB9CBd36B01bD1cBaEBF2De08d9173bc095c', 'WBNB', 18],
  ],
  100: [
    ['0xe91D153E0b41518A2Ce8Dd3D7944Fa863463a97d', 'WXDAI', 18],
    ['0x9C58BAcC331c9aa871AFD802DB6379a98e80CEdb', 'GNO', 18],
  ],
  137: [
    ['0x3c499c542cEF5E3811e1192ce70d8cC03d5c3359', 'USDC', 6],
    ['0x2791Bca1f2de4661ED88A30C99A7a9449Aa84174', 'USDC.e', 6],
    ['0xc2132D05D31c914a87C6611C10748AEb04B58e8F', 'USDT', 6],
  ],
  8453: [
    ['0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913', 'USDC', 6],
    ['0x4200000000000000000000000000000000000006', 'WETH', 18],
  ],
  42161: [
    ['0xaf88d065e77c8cC2239327C5EDb3A432268e5831', 'USDC', 6],
    ['0xFF970A61A04b1cA14834A43f5dE4533eBDDB5CC8', 'USDC.e', 6],
    ['0x82aF49447D8a07e3bd95BD0d56f35241523fBab1', 'WETH', 18],
    ['0x912CE59144191C1204E64559FE8253a0e49E6548', 'ARB', 18],
  ],
  43114: [
    ['0xB97EF9Ef8734C71904D8002F8b6Bc66Dd9c48a6E', 'USDC', 6],
    ['0xB31f66AA3C1e785363F0875A1B74E27b85FD66c7', 'WAVAX', 18],
  ],
  11155111: [['0x1c7D4B196Cb0C7B01d743Fbc6116a902379C7238', 'USDC', 6]],
  84532: [['0x036CbD53842c5426634e7929541eC2318f3dCF7e', 'USDC', 6]],
}

const builtIn = Object.keys(tokens).map(Number)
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
    ...(tokens[chainId] ?? []).map(([address, symbol, decimals]) => [
      address,
      { name: symbol, token: { standard: 'erc20', symbol, decimals } },
    ]),
  ])
