/** The opening of an EIP-4361 message. `domain` may have a port. */
export type SignIn = { scheme?: string; domain: string; address: string }

// Only the opening is matched, and loosely: a site could bend the standard's form to slip past the check of its
// domain, and CAIP-122 puts other words in place of "Ethereum".
const opening =
  /^[^\S\r\n]{0,100}(?:([a-z][\w+.-]{0,30}):\/\/)?(\S{1,1000})\s+wants\s+you\s+to\s+(?:sign|log)[ -]?in\b[^:\n]{0,100}:?\s*(\S*)/im

export function readSignIn(text: string): SignIn | undefined {
  const [, scheme, domain, address = ''] = opening.exec(text.trimStart()) ?? []
  return domain ? { ...(scheme && { scheme }), domain, address } : undefined
}

/** Letter case and a default port make no difference. A user name or a path beside the host does. */
export function isSignInFor({ scheme, domain }: SignIn, { protocol, origin }: URL): boolean {
  const named = `${scheme ? `${scheme}:` : protocol}//${domain}`
  return URL.canParse(named) && new URL(named).href === `${origin}/`
}

export const siteOfSignIn = ({ scheme, domain }: SignIn): string =>
  scheme ? `${scheme}://${domain}` : domain
