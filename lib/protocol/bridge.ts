// Wallets cannot live in the worker. The signer tab and the WalletConnect page hold them, and take these messages.
import { type ErrorReport, failure, toErrorReport } from '../core/errors'

export type BridgeName = 'signer-tab' | 'walletconnect'

export type BridgeCall = {
  bridge: BridgeName
  /** A wallet's rdns, or a session's topic. Without one the call is for the bridge itself. */
  target?: string
  method: string
  params?: unknown
  chainId?: number
  id?: string
  resume?: boolean
}

export type BridgeReply = { result?: unknown; error?: ErrorReport }

/** The signer page as its relay sees it. `screen` is the usable part of the display that it is on. */
export type SignerPageView = { origin: string; isVisible: boolean; screen: Bounds }

export type Bounds = { left: number; top: number; width: number; height: number }

export type BridgeEvent = { from: BridgeName; target: string; event: unknown }

const remembered = 50

/** Remembers recent calls by id, so that a worker that died while the user was deciding still gets the answer. */
export function answerOnce(
  handle: (call: BridgeCall) => Promise<unknown>,
): (call: BridgeCall) => Promise<BridgeReply> {
  const calls = new Map<string, Promise<BridgeReply>>()
  return async (call) => {
    const known = call.id ? calls.get(call.id) : undefined
    if (known) return known
    if (call.resume)
      return {
        error: toErrorReport(
          failure('lost-contact', "The link to the wallet was lost before the wallet's answer came."),
        ),
      }
    const reply = handle(call).then(
      (result) => ({ result }),
      (error) => ({ error: toErrorReport(error) }),
    )
    if (call.id) calls.set(call.id, reply)
    for (const id of [...calls.keys()].slice(0, -remembered)) calls.delete(id)
    return reply
  }
}
