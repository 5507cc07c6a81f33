import * as z from 'zod/mini'
import { failure } from '../core/errors'
import { errorSchema } from '../domain/requests'
import type { BridgeCall, BridgeName } from '../protocol/bridge'
import { type Provider, walletError } from './provider'
import { interrupted, lostContact } from './signer'

/** A page that holds wallets for the worker. */
export type Bridge = {
  name: BridgeName
  isOpen(): Promise<boolean>
  /** Opens the page unless it is open, and resolves once it can pass a call on. */
  open(): Promise<void>
  send(call: BridgeCall): Promise<unknown>
  /** What to tell the user when the page goes away in mid-call. */
  closedText: string
}

const replySchema = z.object({ result: z.optional(z.unknown()), error: z.optional(errorSchema) })

export function bridgedProvider(bridge: Bridge, target?: string): Provider {
  return {
    async request(call) {
      if (!call.resume) await bridge.open()
      else if (!(await bridge.isOpen())) throw interrupted()
      const reply = await bridge.send({ ...call, bridge: bridge.name, target }).catch((cause) => {
        throw lostContact(bridge.closedText, cause)
      })
      const parsed = replySchema.safeParse(reply).data
      if (!parsed) throw lostContact(bridge.closedText)
      const { result, error } = parsed
      if (!error) return result
      // An error with a kind is the page's own. One without is the wallet's.
      const { kind = 'unexpected', message, code } = error
      throw kind === 'unexpected' ? walletError(error) : failure(kind, message, { code })
    },
  }
}
