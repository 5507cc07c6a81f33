import { type Address, concatHex, getCreate2Address, keccak256 } from 'viem'
import { compareAddresses } from '../../../../core/addresses'

/** "2.1" stands for 2.1.1 and later, whose swaps take a price for each hop. */
export type Version = '1.2' | '2.0' | '2.1'

type Deployment = { wrapped: Address; pairFactory: Address; routers: Record<Address, Version | undefined> }

/** The addresses that Uniswap publishes, by chain. */
export const deployments: Record<number, Deployment | undefined> = {
  1: {
    wrapped: '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2',
    pairFactory: '0x5C69bEe701ef814a2B6a3EDD4B1652CB9cc5aA6f',
    routers: {
      '0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD': '1.2',
      '0x66a9893cC07D91D95644AEDD05D03f95e1dBA8Af': '2.0',
      '0x4C82D1fBFe28C977cBB58D8C7FF8FCF9F70a2cCA': '2.1',
      '0x23617e59A5925b2A4Bf75d73ff6711cD0b29De85': '2.1',
      '0xab863E752Bf67D8DCDD929EaAe9Be9dc83Fb3BbB': '2.1',
    },
  },
  10: {
    wrapped: '0x4200000000000000000000000000000000000006',
    pairFactory: '0x0c3c1c532F1e39EdF36BE9Fe0bE1410313E074Bf',
    routers: {
      '0xCb1355ff08Ab38bBCE60111F1bb2B784bE25D7e8': '1.2',
      '0x851116D9223fabED8E56C0E6b8Ad0c31d98B3507': '2.0',
      '0x8B844f885672f333Bc0042cB669255f93a4C1E6b': '2.1',
      '0xC09255D86DB563cBc11C2fCf4a0C512e160111B4': '2.1',
    },
  },
  56: {
    wrapped: '0xbb4CdB9CBd36B01bD1cBaEBF2De08d9173bc095c',
    pairFactory: '0x8909Dc15e40173Ff4699343b6eB8132c65e18eC6',
    routers: {
      '0x4Dae2f939ACf50408e13d58534Ff8c2776d45265': '1.2',
      '0x1906c1d672b88cD1B9aC7593301cA990F94Eae07': '2.0',
      '0x8B844f885672f333Bc0042cB669255f93a4C1E6b': '2.1',
      '0xDc264714F68d84CF29BC605589405E78bDBE7C9f': '2.1',
    },
  },
  137: {
    wrapped: '0x0d500B1d8E8eF31E21C99d1Db9A6444d3ADf1270',
    pairFactory: '0x9e5A52f57b3038F1B8EeE45F28b3C1967e22799C',
    routers: {
      '0xec7BE89e9d109e7e3Fec59c222CF297125FEFda2': '1.2',
      '0x1095692A6237d83C6a72F3F5eFEdb9A670C49223': '2.0',
      '0x8B844f885672f333Bc0042cB669255f93a4C1E6b': '2.1',
      '0xDc264714F68d84CF29BC605589405E78bDBE7C9f': '2.1',
    },
  },
  8453: {
    wrapped: '0x4200000000000000000000000000000000000006',
    pairFactory: '0x8909Dc15e40173Ff4699343b6eB8132c65e18eC6',
    routers: {
      '0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD': '1.2',
      '0x6fF5693b99212Da76ad316178A184AB56D299b43': '2.0',
      '0xFdf682F51FE81Aa4898F0AE2163d8A55c127fbC7': '2.1',
      '0xd6145b2D3F379919E8CdEda7B97e37c4b2Ca9c40': '2.1',
      '0xBE2257d1aAfBE6B73F67A9ac971C2F0B344Bb3c5': '2.1',
    },
  },
  42161: {
    wrapped: '0x82aF49447D8a07e3bd95BD0d56f35241523fBab1',
    pairFactory: '0xf1D7CC64Fb4452F05c498126312eBE29f30Fbcf9',
    routers: {
      '0x5E325eDA8064b456f4781070C0738d849c824258': '1.2',
      '0xA51afAFe0263b40EdaEf0Df8781eA9aa03E381a3': '2.0',
      '0x8B844f885672f333Bc0042cB669255f93a4C1E6b': '2.1',
      '0x2d01411773c8C24805306E89A41F7855C3c4Fe65': '2.1',
    },
  },
  43114: {
    wrapped: '0xB31f66AA3C1e785363F0875A1B74E27b85FD66c7',
    pairFactory: '0x9e5A52f57b3038F1B8EeE45F28b3C1967e22799C',
    routers: {
      '0x4Dae2f939ACf50408e13d58534Ff8c2776d45265': '1.2',
      '0x94b75331AE8d42C1b61065089B7d48FE14aA73b7': '2.0',
      '0x8B844f885672f333Bc0042cB669255f93a4C1E6b': '2.1',
      '0x661E93cca42AfacB172121EF892830cA3b70F08d': '2.1',
    },
  },
  84532: {
    wrapped: '0x4200000000000000000000000000000000000006',
    pairFactory: '0x7Ae58f10f7849cA6F5fB71b7f45CB416c9204b1e',
    routers: {
      '0x8B844f885672f333Bc0042cB669255f93a4C1E6b': '2.1',
      '0x8702463e73f74d0b6765aBceb314Ef07aCb92650': '2.1',
    },
  },
  11155111: {
    wrapped: '0xfFf9976782d46CC05630D1f6eBAb18b2324d6B14',
    pairFactory: '0xF62c03E08ada871A0bEb309762E260a7a6a880E6',
    routers: {
      '0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD': '1.2',
      '0x3A9D48AB9751398BbFa63ad67599Bb04e4BdF98b': '2.0',
      '0x7DfD4F31be6814D2906BDE155c3e1B146EAc1468': '2.1',
      '0x7E4f6c5e954Da5c61B3423D81E2277431Ac043f3': '2.1',
      '0x5093f1CDED83d99FfEd6602dA6260672ae16787c': '2.1',
    },
  },
}

const pairCodeHash = '0x96e8ac4277198ff8b6f785478aa9a39f403cb768dd02cbee326c3e7da348845f'

export const pairOf = (factory: Address, tokens: readonly Address[]): Address =>
  getCreate2Address({
    from: factory,
    salt: keccak256(concatHex(tokens.toSorted(compareAddresses))),
    bytecodeHash: pairCodeHash,
  })
