import type { ReactNode } from 'react'
import { useSettings } from '../state/tables'

/** Without this, a wallet's prompt from an unknown site looks like phishing. */
export function SignerPageNote(): ReactNode {
  return (
    <p className="small muted break">
      A browser wallet will say that <strong>{new URL(useSettings().signerPage).host}</strong> is asking.
      Wallets talk only to web pages, so Shards opens that one to reach yours.
    </p>
  )
}
