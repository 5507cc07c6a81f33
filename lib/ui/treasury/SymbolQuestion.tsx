import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { quote } from '../../core/text'
import type { PayoutFacts } from '../../formats/payoutPlan'
import { Button } from '../kit/Button'
import { Tag } from '../kit/Notice'

type Props = { symbols: PayoutFacts['symbols']; onChoose(symbol: string, token: Address | undefined): void }

/** Asks about the first symbol that several of the Safe's assets have. */
export function SymbolQuestion({ symbols = {}, onChoose }: Props): ReactNode {
  const [symbol, fits] = Object.entries(symbols).find(([, { length }]) => length > 1) ?? []
  if (!symbol || !fits) return null
  return (
    <fieldset className="card stack">
      <legend className="unseen">Which is {quote(symbol)}?</legend>
      <p role="status">The Safe holds several assets called {quote(symbol)}. Which do you mean?</p>
      {fits.map(({ token, isTrusted }) => (
        <div key={token ?? ''} className="row wrap">
          <span className={`break grow ${token ? 'mono' : ''}`}>{token ?? "The network's own token"}</span>
          {!isTrusted && <Tag tone="warn">Unlisted token</Tag>}
          <Button aria-label={`Use ${token ?? symbol}`} onClick={() => onChoose(symbol, token)}>
            Use this one
          </Button>
        </div>
      ))}
    </fieldset>
  )
}
