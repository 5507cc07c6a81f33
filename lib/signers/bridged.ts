import { fromErrorData, toErrorData } from '../core/errors'
import { isRecord } from '../core/json'
import type { BridgeCall, BridgeName } from '../protocol/bridge'
import { interrupted, lostContact, type Signer } from './signer'

/** A page that holds wallets for the worker. */
export type Bridge = {
  name: BridgeName
  isOpen(): Promise<boolean>
  /** Opens the page unless it is open, and resolves once it listens. */
  open(): Promise<void>
  send(call: BridgeCall): Promise<unknown>
  /** What to tell the user when the page goes away in mid-call. */
  closedText: string
}

export function bridgedSigner(bridge: Bridge, target?: string): Signer {
  return {
    async request(call) {
      if (!call.resume) await bridge.open()
      else if (!(await bridge.isOpen())) throw interrupted()
      const reply = await bridge.send({ ...call, bridge: bridge.name, target }).catch(() => undefined)
      if (!isRecord(reply)) throw lostContact(bridge.closedText)
      if (reply.error) throw fromErrorData(toErrorData(reply.error))
      return reply.result
    },
  }
}
