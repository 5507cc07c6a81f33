import type { Address } from 'viem'
import { parseAmount } from '../../core/amounts'
import { failure } from '../../core/errors'
import { inField, invalidAt } from '../../core/fields'
import { getBlock } from '../../node/chain'
import { pinTo } from '../../node/send'
import { readLimitsOf, readSpenders } from '../../node/spendingLimits'
import { settingCall } from '../../safe/settings'
import {
  addSpenderCall,
  deleteLimitCall,
  largestLimit,
  longestPeriod,
  resetLimitCall,
  setLimitCall,
} from '../../safe/spendingLimits'
import type { Call } from '../../safe/transactions'
import { type Engine, nodeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { limitsOf } from './listLimits'
import { type Unit, unitOf } from './unitOf'

/** `amount` is as the user typed it. `module` names the one that holds a limit which is being changed. */
export type WantedLimit = {
  safe: string
  module?: Address
  spender: Address
  token?: Address
  amount: string
  minutes: number
}

/** The module files a spender under the last six bytes of its address. */
const keyOf = (spender: Address): number => Number.parseInt(spender.slice(-12), 16)

function assertSpender(spender: Address, safe: Address, others: readonly Address[]): void {
  if (spender === safe) throw invalidAt('spender', 'This is the Safe itself. Name the one who will spend.')
  if (keyOf(spender) === 0) throw invalidAt('spender', `${spender} cannot have a spending limit.`)
  const twin = others.find((other) => other !== spender && keyOf(other) === keyOf(spender))
  if (twin) throw invalidAt('spender', `This ends like the spender ${twin}, and the module cannot hold both.`)
}

async function readAmount(text: string, { decimals, format }: Unit): Promise<bigint> {
  const amount = await inField('amount', () => parseAmount(text, decimals))
  if (amount === 0n) throw invalidAt('amount', 'The amount must be more than zero.')
  if (amount > largestLimit) throw invalidAt('amount', `A limit can be at most ${format(largestLimit)}.`)
  return amount
}

/** The batch that sets or changes a limit, in Safe{Wallet}'s order. */
export async function callsToSetLimit(engine: Engine, wanted: WantedLimit): Promise<Call[]> {
  const { spender, token, minutes } = wanted
  if (!Number.isInteger(minutes) || minutes < 0 || minutes > longestPeriod)
    throw invalidAt('minutes', 'A period is a whole number of minutes, and at most 45 days.')
  const safe = await refreshSafe(engine, wanted.safe)
  const amount = await readAmount(wanted.amount, await unitOf(engine, safe.chainId, token))
  const { modules, limits } = await limitsOf(engine, safe)
  const holder =
    wanted.module ?? limits.find((each) => each.spender === spender && each.token === token)?.module
  const module = holder ? modules.find(({ address }) => address === holder) : modules[0]
  if (!module) throw failure('not-possible', "Safe's Allowance module is not available for this Safe.")

  const node = pinTo(nodeOf(engine, safe.chainId), safe.state.block)
  const [{ timestamp }, spenders, held] = await Promise.all([
    getBlock(node),
    readSpenders(node, safe.safe, module.address),
    readLimitsOf(node, safe.safe, module.address, [spender]),
  ])
  assertSpender(spender, safe.safe, spenders)
  const limit = { module: module.address, spender, token, amount, minutes }
  // A spender that was removed can keep its limits, and adding it again would bring them back unseen.
  const forgotten = spenders.includes(spender) ? [] : held.filter((each) => each.token !== token)
  return [
    ...(module.isEnabled ? [] : [settingCall(safe.safe, 'enableModule', module.address)]),
    ...forgotten.map(deleteLimitCall),
    // Also for a known spender, where it does nothing, since a queued transaction may remove it first.
    addSpenderCall(limit),
    ...(held.some((each) => each.token === token && each.spent > 0n) ? [resetLimitCall(limit)] : []),
    setLimitCall(limit, timestamp),
  ]
}
