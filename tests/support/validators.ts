import { type Address, encodeFunctionData, type Hex, parseAbi } from 'viem'
import { cached } from '../../sandbox/cached'
import type { Chain } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { type Compiled, compile } from '../../scripts/solidity'

const source = 'tests/support/Validators.sol'
const abi = parseAbi([
  'function isValidSignature(bytes32,bytes) view returns (bytes4)',
  'function setFallbackHandler(address)',
])

export const validators = async (): Promise<Compiled> =>
  JSON.parse(await cached('validators', [source], () => JSON.stringify(compile(source, 'cancun'))))

/** What a dapp's own check of a signature finds. */
export const isValidFor = async (chain: Chain, address: Address, hash: Hex, signature: Hex) =>
  (await chain.client.readContract({
    address,
    abi,
    functionName: 'isValidSignature',
    args: [hash, signature],
  })) === '0x1626ba7e'

export const setHandler = (chain: Chain, safe: Address, handler: Address, signers?: Address[]) =>
  executeOutside(
    chain,
    safe,
    { to: safe, data: encodeFunctionData({ abi, functionName: 'setFallbackHandler', args: [handler] }) },
    signers,
  )
