// The Transaction Service's list of delegates, which the gateway passes through.
import { type Address, type Hex, hashTypedData } from 'viem'
import { Refusal } from './refusal'
import type { DelegateRemoval, NewDelegate } from './requests'
import { signerOf } from './signatures'

export type Delegate = {
  safe: Address | null
  delegate: Address
  delegator: Address
  label: string
  expiryDate?: string | null
}

export function createDelegates(chainId: number, ownersOf: (safe: Address) => Promise<readonly Address[]>) {
  const all: Delegate[] = []

  /** A signature is good in the hour in which it was made, and in the next. */
  async function assertSigned(delegateAddress: Address, signature: Hex, by: Address[]): Promise<void> {
    const hour = Math.floor(Date.now() / 3_600_000)
    for (const totp of [hour, hour - 1]) {
      const hash = hashTypedData({
        domain: { name: 'Safe Transaction Service', version: '1.0', chainId },
        types: {
          Delegate: [
            { name: 'delegateAddress', type: 'address' },
            { name: 'totp', type: 'uint256' },
          ],
        },
        primaryType: 'Delegate',
        message: { delegateAddress, totp: BigInt(totp) },
      })
      if (by.includes(await signerOf(hash, signature))) return
    }
    throw new Refusal(400, `Signature does not match provided delegator=${by[0]}`)
  }

  async function assertOwner(safe: Address | null, delegator: Address): Promise<void> {
    if (safe && !(await ownersOf(safe)).includes(delegator))
      throw new Refusal(400, `Provided delegator=${delegator} is not an owner of Safe=${safe}`)
  }

  function drop(isMeant: (each: Delegate) => boolean): boolean {
    const kept = all.filter((each) => !isMeant(each))
    return all.splice(0, all.length, ...kept).length > kept.length
  }

  return {
    all,

    /** Asked for a Safe, it leaves out those for every Safe of an owner, and keeps those that have lapsed. */
    list(query: URLSearchParams): Delegate[] {
      const filters = (['safe', 'delegate', 'delegator', 'label'] as const).filter((name) => query.has(name))
      if (filters.length === 0) throw new Refusal(400, 'At least one query param must be provided')
      return all.filter((each) => filters.every((name) => each[name] === query.get(name)))
    },

    async add({ signature, safe = null, ...fields }: NewDelegate): Promise<void> {
      const { delegate, delegator, label } = fields
      if (!label.trim() || Array.from(label).length > 50) throw new Refusal(400, 'Invalid label')
      await assertOwner(safe, delegator)
      await assertSigned(delegate, signature, [delegator])
      drop((each) => each.safe === safe && each.delegate === delegate && each.delegator === delegator)
      all.push({ ...fields, safe })
    },

    /** With no Safe it removes the pair from every one. */
    async remove(delegate: Address, { safe = null, delegator, signature }: DelegateRemoval): Promise<void> {
      await assertOwner(safe, delegator)
      await assertSigned(delegate, signature, [delegator, delegate])
      if (
        !drop(
          (each) =>
            each.delegate === delegate && each.delegator === delegator && (!safe || each.safe === safe),
        )
      )
        throw new Refusal(404, 'Not Found')
    },

    /** The owner in whose name `sender` may propose. The gateway looks only at the delegates of that very Safe. */
    async delegatorOf(safe: Address, sender: string, isGateway: boolean): Promise<Address | undefined> {
      const owners = await ownersOf(safe)
      return all.find(
        (each) =>
          each.delegate === sender &&
          (each.safe === safe || (!each.safe && !isGateway)) &&
          owners.includes(each.delegator) &&
          (!each.expiryDate || Date.parse(each.expiryDate) > Date.now()),
      )?.delegator
    },
  }
}
