import { looksLikeAddress, sameAddress } from '../core/addresses'
import { invalid } from '../core/errors'
import { texts } from '../core/texts'
import { type Message, personalMessage } from '../safe/messages'
import { parseTypedRequest } from '../safe/typedRequest'
import { setSafeSettings, signMessage } from '../wallet/sites/signMessage'
import { type Context, connectedSafe, type Handlers } from './context'

const isSafe = (context: Context, account: unknown): boolean =>
  typeof account === 'string' && sameAddress(account, connectedSafe(context).safe)

async function sign(context: Context, message: Message): Promise<string> {
  const signed = await signMessage(context.engine, context, connectedSafe(context), message, 'outcome')
  // A message that was signed on the chain is valid with the empty signature.
  return 'signature' in signed ? signed.signature : '0x'
}

function signTypedData(
  context: Context,
  [first, second]: unknown[],
  body: string,
  version?: 3,
): Promise<string> {
  connectedSafe(context)
  const [account, data] =
    typeof first === 'string' && looksLikeAddress(first) ? [first, second] : [second, first]
  if (!isSafe(context, account)) throw invalid(texts.addressInvalid)
  if (Array.isArray(data))
    throw invalid(
      `${texts.invalidTypedData}: the first draft of EIP-712 cannot be signed by a Safe. Use eth_signTypedData_v4.`,
    )
  return sign(context, { kind: 'typed', typedData: parseTypedRequest(data, body, version) })
}

export const signatureHandlers: Handlers = {
  personal_sign(context, [first, second]) {
    connectedSafe(context)
    const [message, account] = isSafe(context, second) ? [first, second] : [second, first]
    if (!isSafe(context, account)) throw invalid(texts.addressOrHashInvalid)
    if (typeof message !== 'string') throw invalid(texts.invalidMessageType)
    return sign(context, personalMessage(message))
  },

  eth_sign(context, [account, message]) {
    connectedSafe(context)
    if (!isSafe(context, account) || typeof message !== 'string' || !message.startsWith('0x'))
      throw invalid(texts.addressOrHashInvalid)
    return sign(context, personalMessage(message))
  },

  eth_signTypedData: signTypedData,
  eth_signTypedData_v3: (context, params, body) => signTypedData(context, params, body, 3),
  eth_signTypedData_v4: signTypedData,

  safe_setSettings(context, [settings]) {
    connectedSafe(context)
    return setSafeSettings(context.engine, context.asker.origin, settings)
  },
}
