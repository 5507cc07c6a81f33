// The reads that are made just before and just after a simulated transaction.
import type { Address } from 'viem'
import { safeAbi, sentinel, slots } from '../safe/abi'
import type { Control, Effects } from '../safe/effects'
import type { Grant } from '../safe/tokens'
import { account, mapRead, type Read, read } from './lens'
import { addressInSlot, mostModules } from './readSafe'
import { balanceOf, grantedAmount } from './tokens'

export type Watched = { tokens: Address[]; grants: Grant[] }

function controlReads(safe: Address): Record<keyof Control, Read<unknown>> {
  const slot = (position: bigint): Read<unknown> =>
    mapRead(read(safe, safeAbi, 'getStorageAt', [position, 1n]), addressInSlot)
  return {
    // The proxy answers this one itself, so a replaced singleton cannot lie about it.
    singleton: read(safe, safeAbi, 'masterCopy'),
    owners: read(safe, safeAbi, 'getOwners'),
    threshold: mapRead(read(safe, safeAbi, 'getThreshold'), Number),
    modules: mapRead(
      read(safe, safeAbi, 'getModulesPaginated', [sentinel, mostModules]),
      ([modules]) => modules,
    ),
    guard: slot(slots.guard),
    moduleGuard: slot(slots.moduleGuard),
    fallbackHandler: slot(slots.fallbackHandler),
  }
}

export function probeReads(safe: Address, { tokens, grants }: Watched): Read<unknown>[] {
  return [
    mapRead(account(safe), ({ balance }) => balance),
    ...tokens.map((token) => balanceOf(token, safe)),
    ...grants.map((grant) => grantedAmount(grant, safe)),
    ...Object.values(controlReads(safe)),
  ]
}

/** `unreadable` has the tokens whose change is not known. `isSilent` marks one that answered neither time. */
export type Comparison = Pick<Effects, 'assets' | 'grants' | 'before' | 'after'> & {
  unreadable: { token: Address; isSilent: boolean }[]
}

/** The differences between two sets of answers to `probeReads`. A figure that could not be read is never taken for zero. */
export function compareProbes(
  safe: Address,
  { tokens, grants }: Watched,
  before: readonly unknown[],
  after: readonly unknown[],
): Comparison {
  const figuresAt = (index: number): { was?: bigint; is?: bigint } => ({
    was: before[index] as bigint | undefined,
    is: after[index] as bigint | undefined,
  })
  const balances = [undefined, ...tokens].map((token, index) => ({ token, ...figuresAt(index) }))
  const allowances = grants.map((grant, index) => ({
    grant,
    token: grant.token,
    ...figuresAt(balances.length + index),
  }))
  const controlOf = (answers: readonly unknown[]): Control => {
    const named = Object.keys(controlReads(safe)).map((name, index) => [
      name,
      answers[balances.length + grants.length + index],
    ])
    return {
      owners: [],
      threshold: 0,
      modules: [],
      ...Object.fromEntries(named.filter(([, answer]) => answer !== undefined)),
    }
  }
  return {
    assets: balances.flatMap(({ token, was, is }) =>
      was === undefined || is === undefined || is === was ? [] : [{ token, amount: is - was }],
    ),
    grants: allowances.flatMap(({ grant, was, is }) =>
      is === undefined || is === was ? [] : [{ grant, amount: is }],
    ),
    unreadable: [...balances, ...allowances].flatMap(({ token, was, is }) =>
      token && (was === undefined || is === undefined) ? [{ token, isSilent: was === is }] : [],
    ),
    before: controlOf(before),
    after: controlOf(after),
  }
}
