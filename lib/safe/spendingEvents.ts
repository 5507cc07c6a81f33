import { encodeAbiParameters, encodeEventTopics, type Hex, parseAbiParameters, zeroAddress } from 'viem'
import type { Log } from './events'
import { allowanceModuleAbi, type Spending } from './spendingLimits'
import { movementsIn } from './tokenEvents'

/** The topics under which the module logs each payment from one of this Safe's limits. */
export const spendingTopics = ({ safe }: Pick<Spending, 'safe'>): Hex[] =>
  encodeEventTopics({
    abi: allowanceModuleAbi,
    eventName: 'ExecuteAllowanceTransfer',
    args: { safe },
  }) as Hex[]

export function isLogOf(spending: Spending, { address, topics, data }: Log): boolean {
  const { module, spender, token = zeroAddress, to, amount } = spending
  const fields = parseAbiParameters('address, address, address, uint96')
  return (
    address === module &&
    topics.join() === spendingTopics(spending).join() &&
    data.startsWith(encodeAbiParameters(fields, [spender, token, to, amount]))
  )
}

/** The module logs a payment even if the token answered with false and moved nothing. */
export const hasMoved = ({ safe, token }: Spending, logs: readonly Log[]): boolean =>
  !token || logs.flatMap(movementsIn).some((moved) => moved.token === token && moved.from === safe)
