import { numberToHex } from 'viem'
import { getSafeTxGas } from '../../backends/gateway/lookUps'
import { usesGateway } from '../../core/chains'
import { failure } from '../../core/errors'
import { estimateGas } from '../../node/chain'
import { revertReason } from '../../safe/revert'
import { batch, type Call } from '../../safe/transactions'
import { gatewayOf } from '../backends/backendsOf'
import { carryOn } from '../diagnostics/log'
import { chainOf, type Engine, nodeOf, safeOf } from '../engine'

/** A delegate call cannot be estimated from outside, so it gets this much and more for each byte. */
const delegateCallGas = 200_000n
const gasPerByte = 250n

/** For Safes that need the figure. It errs high: gas that is not used is not paid for. */
export async function estimateSafeTxGas(
  engine: Engine,
  { safe: id, calls }: { safe: string; calls: Call[] },
): Promise<bigint> {
  const { chainId, safe, state } = safeOf(engine, id)
  // The gateway runs a batch as a whole, where a call may depend on the one before it.
  if (calls.length > 1 && usesGateway(chainOf(engine, chainId))) {
    const told = await getSafeTxGas(gatewayOf(engine, chainId), safe, batch(calls, state.libraries)).catch(
      carryOn(engine, 'Estimating gas with the gateway', 'backend-unreachable', 'rate-limited'),
    )
    if (told) return (told * 3n) / 2n
  }
  const node = nodeOf(engine, chainId)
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
