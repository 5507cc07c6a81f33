// What released programs call, and Shards itself does not.
import { createLock, type Lock } from '../core/locks'
import { createMemo, type Memo } from '../core/memo'
import type { Store } from '../storage/store'
import { createEngine } from './createEngine'
import type { Engine, Platform } from './engine'

export type Wallet = Engine & { lock: Lock }

export const createWallet = (store: Store, platform: Platform): Wallet =>
  Object.assign(createEngine(store, platform), { lock: createLock() })

const memos = new WeakMap<Engine['clients'], Memo<unknown>>()

export function once<T>({ clients }: Engine, key: string, create: () => T): T {
  const memo = memos.get(clients) ?? createMemo()
  memos.set(clients, memo)
  return memo(key, create) as T
}
