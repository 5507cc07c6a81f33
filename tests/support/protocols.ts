import { getAddress } from 'viem'
import { cached } from '../../sandbox/cached'
import { type Chain, stranger } from '../../sandbox/chain'
import { type Compiled, compile } from '../../scripts/solidity'

const source = 'tests/support/Protocols.sol'

/** The contracts that a treasury meets, and those that thieves dress up as them. */
export const protocols = async (): Promise<Compiled> =>
  JSON.parse(await cached('protocols', [source], () => JSON.stringify(compile(source, 'cancun'))))

/** OpenZeppelin's ERC-4626 vault, for the sandbox's USDC. */
export async function deployVault(chain: Chain) {
  const hash = await chain.client.deployContract({
    ...(await protocols()).Vault,
    args: [chain.usdc],
    account: stranger,
  })
  return getAddress((await chain.client.waitForTransactionReceipt({ hash })).contractAddress)
}
