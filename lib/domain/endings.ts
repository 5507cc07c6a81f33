// What a site is told when its transaction's nonce is gone, whether it waits or asks.

import { failure } from '../core/errors'

export const replaced = (): Error =>
  failure('would-fail', 'The transaction was replaced: the owners executed another one with its nonce.')

export const spent = (): Error =>
  failure(
    'would-fail',
    "The transaction's nonce was used, and this Safe does not log by what. Check its history before you try again.",
  )
