import type { Runtime } from 'webextension-polyfill'
import * as z from 'zod/mini'
import { connectionIdOf } from '../domain/signers'
import { type Engine, settingsOf } from '../wallet/engine'
import { handleSignerEvent } from '../wallet/signers/connections'
import { isOwnPage, originOf, webOrigin } from './senders'

const eventSchema = z.object({
  from: z.enum(['signer-tab', 'walletconnect']),
  target: z.string(),
  event: z.unknown(),
})

/** A wallet's event counts only when it comes from the page that holds that wallet. */
export async function receiveBridgeEvent(
  engine: Engine,
  message: unknown,
  sender: Runtime.MessageSender,
): Promise<void> {
  const { from, target = '', event } = eventSchema.safeParse(message).data ?? {}
  const isSignerTab =
    sender.tab?.id === engine.store.handles.get('signer-tab')?.handle &&
    sender.frameId === 0 &&
    originOf(sender) === webOrigin(settingsOf(engine).signerPage)
  if (from === 'signer-tab' && isSignerTab)
    await handleSignerEvent(engine, connectionIdOf({ kind: 'tab', rdns: target }), event)
  if (from === 'walletconnect' && isOwnPage(sender))
    await handleSignerEvent(engine, connectionIdOf({ kind: 'walletconnect', topic: target }), event)
}
