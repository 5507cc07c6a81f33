import { type Hex, keccak256 } from 'viem'
import { day } from '../../core/constants'
import { isKind, messageOf } from '../../core/errors'
import { hash } from '../../core/schemas'
import type { Broadcast } from '../../domain/devices'
import { ask, getTransaction } from '../../node/chain'
import type { Node } from '../../node/node'
import { lostContact } from '../../signers/signer'
import type { Engine } from '../engine'

/** A node says these of a transaction that it will not pass on. */
export const refusalWords =
  /insufficient funds|intrinsic gas|exceeds block gas limit|less than block base fee/i

export const unsure = (cause: unknown): Error =>
  isKind(cause, 'lost-contact') ? (cause as Error) : lostContact(messageOf(cause), cause)

/** The node client retries, so a refusal may be of the second copy of a transaction that got through. */
export async function broadcast(node: Node, signed: Hex): Promise<void> {
  try {
    await ask(node, hash, 'eth_sendRawTransaction', signed)
  } catch (cause) {
    if (!isKind(cause, 'node-refused')) throw unsure(cause)
    if (refusalWords.test(messageOf(cause))) throw cause
    if (!(await getTransaction(node, keccak256(signed)).catch(() => null))) throw unsure(cause)
  }
}

/** A row goes when its transaction ends. One that never came to be tracked goes here, a day later. */
export const keepBroadcast = ({ store, clock }: Engine, row: Omit<Broadcast, 'at'>): Promise<void> =>
  store.commit(
    ({ broadcasts, transactions }) => {
      for (const { id, at } of broadcasts.all())
        if (clock.now() - at > day && transactions.get(id)?.status !== 'pending') broadcasts.remove(id)
      broadcasts.put({ ...row, at: clock.now() })
    },
    { keep: true },
  )
