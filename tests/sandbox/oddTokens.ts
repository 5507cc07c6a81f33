import type { Address } from 'viem'
import { type Compiled, compile } from '../../scripts/solidity'
import { cached } from './cached'
import type { Chain } from './chain'

const source = 'tests/sandbox/OddTokens.sol'

/** Deploys one of the tokens that bend the standard, and gives `holder` an amount of it. */
export async function oddToken(chain: Chain, name: string, holder: Address, amount: bigint) {
  const contracts: Compiled = JSON.parse(
    await cached('oddTokens', [source], () => JSON.stringify(compile(source, 'cancun'))),
  )
  const { abi } = contracts[name]
  const token = await chain.deploy(contracts[name])
  await chain.write(token, abi, 'mint', [holder, amount])
  return { token, abi }
}
