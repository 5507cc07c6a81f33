import { encodeFunctionData, parseAbi } from 'viem'
import type { SafeDomain } from './state'
import type { Call } from './transactions'
import { isAtLeast } from './versions'

const abi = parseAbi([
  'function simulateAndRevert(address target, bytes data)',
  'function requiredTxGas(address to, uint256 value, bytes data, uint8 operation)',
])

/**
 * A command for Foundry's `cast` that traces a call as the Safe would make it, with no signature. Only the Safe can make a
 * delegate call, so that goes through its own function for trials, which always ends in a revert. It names no node, whose
 * URL may hold a key.
 */
export function castCommand({ safe, safeVersion }: SafeDomain, { to, value, data, operation }: Call): string {
  const trial = isAtLeast(safeVersion, '1.3.0')
    ? encodeFunctionData({ abi, functionName: 'simulateAndRevert', args: [to, data] })
    : encodeFunctionData({ abi, functionName: 'requiredTxGas', args: [to, value, data, operation] })
  const asked = operation === 0 ? `${to} --data ${data} --value ${value}` : `${safe} --data ${trial}`
  return `cast call ${asked} --from ${safe} --trace --rpc-url "$ETH_RPC_URL"`
}
