import { keyOf } from '../../sandbox/coOwner'
import { type KeyHolder, refusal } from '../../sandbox/keyHolder'

/** Has a key holder speak as Clef does. `beforeSigning` stands for the time in which its user thinks. */
export function speakAsClef(holder: KeyHolder, beforeSigning?: () => unknown) {
  const methods = {
    account_version: () => '6.1.0',
    account_list: () => holder.accounts,
    account_signTypedData: ([account, data]) => keyOf(account).signTypedData(data),
    async account_signTransaction([
      { from, to, data, chainId, nonce, gas, maxFeePerGas, maxPriorityFeePerGas },
    ]) {
      await beforeSigning?.()
      return {
        raw: await keyOf(from).signTransaction({
          to,
          data,
          chainId: Number(chainId),
          nonce: Number(nonce),
          gas: BigInt(gas),
          maxFeePerGas: BigInt(maxFeePerGas),
          maxPriorityFeePerGas: BigInt(maxPriorityFeePerGas),
        }),
      }
    },
  }
  holder.around = ({ method, params }) =>
    methods[method]?.(params) ??
    Promise.reject(refusal(-32601, `the method ${method} does not exist/is not available`))
}
