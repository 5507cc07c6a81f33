// Safe's module for spending limits.
import type { Address } from 'viem'
import { allowanceModuleAt, isPublishedOn } from '../../allowanceModules'
import { functionReader } from '../functionReader'
import {
  amountOf,
  duration,
  type Field,
  type Phrase,
  party,
  type Reading,
  type Role,
  say,
  time,
} from '../reader'
import { optional, tokenOrCoin, venueOf } from './wording'

const signatures = [
  'function addDelegate(address spender)',
  'function removeDelegate(address spender, bool removesLimits)',
  'function setAllowance(address spender, address token, uint96 amount, uint16 minutes, uint32 sinceMinute)',
  'function resetAllowance(address spender, address token)',
  'function deleteAllowance(address spender, address token)',
  'function executeAllowanceTransfer(address safe, address token, address to, uint96 amount, address tipToken, uint96 tip, address spender, bytes signature)',
] as const

const tokenFields = (label: string, token: Address): Field[] =>
  optional(tokenOrCoin(token), [label, party(token)])
const nameOfToken = (token: Address): Phrase => (tokenOrCoin(token) ? [party(token)] : ['the native token'])

const minutesInDay = 1440

function howOften(minutes: number): Phrase {
  if (minutes === 0) return ['in all']
  return minutes === minutesInDay ? ['every day'] : say`every ${duration(minutes * 60)}`
}

export const allowanceModule = functionReader(
  'Shards',
  signatures,
  ({ functionName, args }, { to: module }, { chainId }) => {
    const known = allowanceModuleAt(module)
    const isPublished = known !== undefined && isPublishedOn(known, chainId)
    const { source } = venueOf(isPublished, "Safe's Allowance module", module)
    const reading = (
      sentence: Phrase,
      spender: Address,
      fields: Field[] = [],
      roles: Role[] = [],
    ): Reading => ({
      source,
      sentence: isPublished ? sentence : say`${sentence}, at ${party(module)}`,
      fields: [['Spender', party(spender)], ...fields, ['Module', party(module)]],
      roles,
    })
    // Contracts of every kind have delegates, with quite other rights.
    if (!known && functionName === 'addDelegate') return undefined
    const who = party(args[0])
    switch (functionName) {
      case 'addDelegate':
        return reading(say`Add ${who} to those who can have a spending limit`, args[0])
      case 'removeDelegate':
        return reading(
          say`Stop ${who} from spending, and ${args[1] ? 'delete' : 'keep'} their limits`,
          args[0],
        )
      case 'setAllowance': {
        const [spender, written, amount, minutes, since] = args
        const token = tokenOrCoin(written)
        return reading(
          say`Let ${who} spend ${amountOf(token, amount)} ${howOften(minutes)}`,
          spender,
          [
            ...tokenFields('Token', written),
            ...optional(since > 0, ['Periods are counted from', time(since * 60)]),
          ],
          amount > 0n ? [{ role: 'budget', party: spender, token }] : [],
        )
      }
      case 'resetAllowance':
        return reading(
          say`Let ${who} spend their whole limit of ${nameOfToken(args[1])} again`,
          args[0],
          tokenFields('Token', args[1]),
          [{ role: 'budget', party: args[0], token: tokenOrCoin(args[1]) }],
        )
      case 'deleteAllowance':
        return reading(
          say`Delete the limit that lets ${who} spend ${nameOfToken(args[1])}`,
          args[0],
          tokenFields('Token', args[1]),
        )
      case 'executeAllowanceTransfer': {
        const [from, written, to, amount, tipToken, tip, spender] = args
        const [token, tipped] = [tokenOrCoin(written), amountOf(tokenOrCoin(tipToken), tip)]
        return reading(
          say`Send ${amountOf(token, amount)} from ${party(from)} to ${party(to)} within a spending limit${tip > 0n ? say`, and ${tipped} to whoever executes it` : ''}`,
          spender,
          [
            ['From', party(from)],
            ['To', party(to)],
            ...tokenFields('Token', written),
            ...(tip > 0n ? tokenFields('Token for the executor', tipToken) : []),
          ],
          [{ role: 'payment', from, to, token, amount }],
        )
      }
    }
  },
)
