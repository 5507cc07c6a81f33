import type { Address } from 'viem'
import { cached } from '../../sandbox/cached'
import type { Chain } from '../../sandbox/chain'
import { type Compiled, compile } from '../../scripts/solidity'

const source = 'tests/support/OddTokens.sol'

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
