import { type Address, encodeFunctionData, isHex, numberToHex, parseAbi, size, sliceHex } from 'viem'
import { CodedError, failure, isKind } from '../../core/errors'
import { estimateGas, ethCall } from '../../node/chain'
import type { Node } from '../../node/node'
import { revertReason } from '../../safe/revert'
import { batch, type Call } from '../../safe/transactions'
import { askServers } from '../backends/backendsOf'
import { carryOn } from '../diagnostics/log'
import { type Engine, nodeOf, safeOf } from '../engine'

/** A delegate call cannot be estimated from outside, so it gets this much and more for each byte. */
const delegateCallGas = 200_000n
const gasPerByte = 250n

const measuringAbi = parseAbi([
  'function requiredTxGas(address to, uint256 value, bytes data, uint8 operation)',
])

/** The Safe runs the call itself, and reverts with the gas as the 32 bytes of its reason. Nothing if it or the node does not. */
async function measureAsSafe(
  node: Node,
  safe: Address,
  { to, value, data, operation }: Call,
): Promise<bigint | undefined> {
  const measure = encodeFunctionData({ abi: measuringAbi, args: [to, value, data, operation] })
  const reverted = await ethCall(node, { from: safe, to: safe, data: measure }).then(
    () => undefined,
    (error: unknown) =>
      error instanceof CodedError && isKind(error, 'node-refused') ? error.data : Promise.reject(error),
  )
  return isHex(reverted) && size(reverted) === 4 + 3 * 32 ? BigInt(sliceHex(reverted, -32)) : undefined
}

/** For Safes that need the figure. It errs high: gas that is not used is not paid for. */
export async function estimateSafeTxGas(
  engine: Engine,
  { safe: id, calls }: { safe: string; calls: Call[] },
): Promise<bigint> {
  const added = safeOf(engine, id)
  const { chainId, safe, state } = added
  if (calls.length > 1) {
    const told = await askServers(engine, chainId, (backend) =>
      backend.estimateSafeTxGas?.(added, batch(calls, state.libraries)),
    ).catch(
      carryOn(engine, 'Estimating gas with a server', 'no-backend', 'backend-unreachable', 'rate-limited'),
    )
    if (told?.data) return (told.data * 3n) / 2n
  }
  const node = nodeOf(engine, chainId)
  const measured =
    calls.length > 1 ? await measureAsSafe(node, safe, batch(calls, state.libraries)) : undefined
  if (measured) return (measured * 3n) / 2n
  let total = 0n
  for (const { to, value, data, operation } of calls)
    total +=
      operation === 1
        ? delegateCallGas + gasPerByte * BigInt(data.length / 2)
        : await estimateGas(node, { from: safe, to, data, value: numberToHex(value) }).catch((error) => {
            const reason = revertReason(error)
            throw reason
              ? failure(
                  'would-fail',
                  `Its gas cannot be estimated, because a call fails on its own: ${reason}.`,
                  { cause: error },
                )
              : error
          })
  return (total * 3n) / 2n
}
