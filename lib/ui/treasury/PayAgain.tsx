import { type ReactNode, useMemo } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { decodeCall } from '../../safe/decode'
import { paidIn } from '../../safe/payouts'
import type { Call } from '../../safe/transactions'
import { PayAgainButton } from './PayAgainButton'

/** Opens a past call's payments as a new sheet. For a call that holds none, it shows nothing. */
export function PayAgain({ safe, call }: { safe: AddedSafe; call: Call }): ReactNode {
  const { to, value, data, operation } = call
  const pays = useMemo(
    () =>
      paidIn(decodeCall({ to, value, data, operation }, safe.safe, safe.state.libraries), safe.safe, {}).some(
        ({ token, amount }) => token || amount > 0n,
      ),
    [to, value, data, operation, safe.safe, safe.state.libraries],
  )
  return (
    pays && <PayAgainButton safe={safe} source={{ safe: safe.id, call: { to, value, data, operation } }} />
  )
}
