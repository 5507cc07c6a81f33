// The reads that are made just before and just after a simulated transaction.
import type { Address } from 'viem'
import { safeAbi, sentinel, slots } from '../safe/abi'
import type { AssetChange, Control, Effects } from '../safe/effects'
import type { Grant } from '../safe/tokens'
import { account, mapRead, type Read, read } from './lens'
import { addressInSlot } from './readSafe'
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
    modules: mapRead(read(safe, safeAbi, 'getModulesPaginated', [sentinel, 100n]), ([modules]) => modules),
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

/** The differences between two sets of answers to `probeReads`. */
export function compareProbes(
  safe: Address,
  { tokens, grants }: Watched,
  before: readonly unknown[],
  after: readonly unknown[],
): Pick<Effects, 'assets' | 'grants' | 'before' | 'after'> {
  const figure = (answers: readonly unknown[], index: number): bigint =>
    (answers[index] as bigint | undefined) ?? 0n
  const assets: AssetChange[] = [undefined, ...tokens].map((token, index) => ({
    token,
    amount: figure(after, index) - figure(before, index),
  }))
  const controlOf = (answers: readonly unknown[]): Control => {
    const named = Object.keys(controlReads(safe)).map((name, index) => [
      name,
      answers[assets.length + grants.length + index],
    ])
    return {
      owners: [],
      threshold: 0,
      modules: [],
      ...Object.fromEntries(named.filter(([, answer]) => answer !== undefined)),
    }
  }
  return {
    assets: assets.filter(({ amount }) => amount !== 0n),
    grants: grants.flatMap((grant, index) => {
      const [was, amount] = [before, after].map((answers) => figure(answers, assets.length + index)) as [
        bigint,
        bigint,
      ]
      return amount === was ? [] : [{ grant, amount }]
    }),
    before: controlOf(before),
    after: controlOf(after),
  }
}
