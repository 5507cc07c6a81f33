import { type Balances, totalOf } from '../../domain/backend'
import { totalIdOf } from '../../domain/safes'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'

/** So that the next screen has the Safe's worth in its first frame. */
export function rememberTotal(
  engine: Engine,
  { safe, currency }: { safe: string; currency: string },
  { holdings }: Balances,
): void {
  const { totals } = engine.store
  const [id, worth] = [totalIdOf(safe, currency), totalOf(holdings)]
  if (worth === totals.get(id)?.worth) return
  const writing = worth === undefined ? totals.remove(id) : totals.put({ id, worth })
  writing.catch(carryOn(engine, "Remembering a Safe's worth"))
}
