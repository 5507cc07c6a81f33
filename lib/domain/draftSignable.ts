import type { Payload, Signable } from '../safe/hashes'
import { batch, type Call, toTransaction } from '../safe/transactions'
import type { RequestOf } from './requests'
import { type AddedSafe, domainOf } from './safes'

/** What the review lets the user set. `calls` are the asked ones with their allowances edited. */
type Choices = { nonce: bigint; safeTxGas?: bigint; calls?: Call[] }

/** What the owners would sign for a request. */
export function draftSignable(
  safe: AddedSafe,
  ask: RequestOf<'transaction' | 'message'>['ask'],
  { nonce, safeTxGas, calls }: Choices,
): Signable {
  const payload: Payload =
    ask.kind === 'message'
      ? { kind: 'message', message: ask.message }
      : {
          kind: 'transaction',
          transaction: toTransaction(batch(calls ?? ask.calls, safe.state.libraries), nonce, safeTxGas),
        }
  return { ...domainOf(safe), payload }
}
