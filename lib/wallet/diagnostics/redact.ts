import { type Engine, settingsOf } from '../engine'

const urls = /\b(?:https?|wss?):\/\/[^\s"'<>]*[^\s"'<>.,]/gi
/** As long as a signature or a private key. */
const longHex = /\b(0x)?[0-9a-f]{64,}/gi

/** Text that is safe to hand to a stranger. Node providers put keys anywhere in a URL, so only its host is kept. */
export function redact(engine: Engine, text: string): string {
  const { nodeKey, serviceKey, pushToken, projectId } = settingsOf(engine)
  return (
    [nodeKey, serviceKey, pushToken, projectId]
      .filter(Boolean)
      // A URL escapes a key in its path, and lowers the case of one in its host.
      .flatMap((secret) => [secret, encodeURIComponent(secret), secret.toLowerCase()])
      .reduce(
        (known, secret) => known.replaceAll(secret, '[key]'),
        text.replace(urls, (url) => (URL.canParse(url) ? new URL(url).origin : '[url]')),
      )
      .replace(longHex, (digits) => `${digits.slice(0, 10)}…`)
  )
}
