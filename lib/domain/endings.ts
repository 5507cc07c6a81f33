// What a site is told when its transaction has no outcome of its own, whether it waits or asks.

import { failure } from '../core/errors'

export const replaced = (): Error =>
  failure('would-fail', 'The transaction was replaced: the owners executed another one with its nonce.')

export const spent = (): Error =>
  failure(
    'would-fail',
    "The transaction's nonce was used, and this Safe does not log by what. Check its history before you try again.",
  )

export const mayStillRun = (): Error =>
  failure(
    'lost-contact',
    "Shards no longer follows this transaction. It may still be executed, so look in the Safe's queue and history before you try again.",
  )
