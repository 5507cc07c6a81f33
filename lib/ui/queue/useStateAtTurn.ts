import type { AddedSafe } from '../../domain/safes'
import { atTurn } from '../../domain/turns'
import type { Payload } from '../../safe/hashes'
import type { SafeState } from '../../safe/state'
import { useRow } from '../state/tables'

/** The owners and the threshold that `payload` will find, once the queue before it has run. */
export const useStateAtTurn = (safe: AddedSafe, payload: Payload): SafeState =>
  atTurn(safe, useRow('turns', safe.id), payload).state
