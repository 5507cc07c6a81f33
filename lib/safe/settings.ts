import { type Address, encodeFunctionData, zeroAddress } from 'viem'
import { invalid } from '../core/errors'
import { invalidAt } from '../core/fields'
import { limits } from '../core/limits'
import { safeAbi, sentinel } from './abi'
import { type Action, flatten } from './decode'
import { type Call, call } from './transactions'

export type Ownership = { owners: readonly Address[]; threshold: number }

const before = (list: readonly Address[], entry: Address): Address =>
  list[list.indexOf(entry) - 1] ?? sentinel

/** The form's field that an error about this owner belongs to. */
export const ownerField = (index: number): string => `owner ${index + 1}`

export function assertOwnership({ owners, threshold }: Ownership, safe?: Address): void {
  if (owners.length === 0 || owners.length > limits.owners)
    throw invalid(`A Safe needs from 1 to ${limits.owners} owners.`)
  const twice = owners.findIndex((owner, index) => owners.indexOf(owner) !== index)
  if (twice >= 0) throw invalidAt(ownerField(twice), `${owners[twice]} is listed twice.`)
  const barred = owners.findIndex((owner) => owner === zeroAddress || owner === sentinel || owner === safe)
  if (barred >= 0) throw invalidAt(ownerField(barred), `${owners[barred]} cannot be an owner of this Safe.`)
  if (!Number.isInteger(threshold) || threshold < 1 || threshold > owners.length)
    throw invalid(`The threshold must be from 1 to ${owners.length}.`)
}

/** The calls that take a Safe from one list of owners and threshold to another. Each `prevOwner` is that of the list at its own step. */
export function planOwnership(safe: Address, current: Ownership, wanted: Ownership): Call[] {
  assertOwnership(wanted, safe)
  const arriving = wanted.owners.filter((owner) => !current.owners.includes(owner))
  const leaving = current.owners.filter((owner) => !wanted.owners.includes(owner))
  const calls: Call[] = []
  let owners = [...current.owners]
  let threshold = current.threshold
  const thresholdNow = (): bigint => {
    threshold = Math.min(wanted.threshold, owners.length)
    return BigInt(threshold)
  }

  for (const old of leaving) {
    const previous = before(owners, old)
    const next = arriving.shift()
    owners = owners.flatMap((owner) => (owner === old ? (next ?? []) : owner))
    const data = next
      ? encodeFunctionData({ abi: safeAbi, functionName: 'swapOwner', args: [previous, old, next] })
      : encodeFunctionData({
          abi: safeAbi,
          functionName: 'removeOwner',
          args: [previous, old, thresholdNow()],
        })
    calls.push(call(safe, data))
  }
  for (const next of arriving) {
    owners.unshift(next)
    calls.push(
      call(
        safe,
        encodeFunctionData({
          abi: safeAbi,
          functionName: 'addOwnerWithThreshold',
          args: [next, thresholdNow()],
        }),
      ),
    )
  }
  if (threshold !== wanted.threshold)
    calls.push(
      call(
        safe,
        encodeFunctionData({ abi: safeAbi, functionName: 'changeThreshold', args: [thresholdNow()] }),
      ),
    )
  return calls
}

/** The owners, in the Safe's own order, and the threshold once `actions` have run. */
export function ownershipAfter(safe: Address, current: Ownership, actions: readonly Action[]): Ownership {
  let { owners, threshold } = current
  for (const action of actions.flatMap(flatten)) {
    if (action.kind !== 'setting' || action.account !== safe) continue
    const { setting } = action
    if (setting.change === 'add-owner') owners = [setting.owner, ...owners]
    if (setting.change === 'remove-owner') owners = owners.filter((owner) => owner !== setting.owner)
    if (setting.change === 'swap-owner')
      owners = owners.map((owner) => (owner === setting.from ? setting.owner : owner))
    if ('threshold' in setting) threshold = Number(setting.threshold)
  }
  return { owners, threshold }
}

export const settingCall = (
  safe: Address,
  functionName: 'enableModule' | 'setGuard' | 'setFallbackHandler' | 'changeMasterCopy',
  target: Address,
): Call => call(safe, encodeFunctionData({ abi: safeAbi, functionName, args: [target] }))

export const disableModuleCall = (safe: Address, modules: readonly Address[], module: Address): Call =>
  call(
    safe,
    encodeFunctionData({
      abi: safeAbi,
      functionName: 'disableModule',
      args: [before(modules, module), module],
    }),
  )
