import { ArrowDownLeft, ArrowUpRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { formatAmount, formatBriefly } from '../../core/amounts'
import { formatFiat } from '../../core/fiat'
import { unique } from '../../core/lists'
import { count, hasHiddenCharacters, reveal, shortAddress } from '../../core/text'
import { type Holding, totalOf, worthOf } from '../../protocol/backend'
import type { AddedSafe } from '../../protocol/safes'
import { Button } from '../kit/Button'
import { Checkbox, Select } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Notice, Tag } from '../kit/Notice'
import { Tabs } from '../kit/Tabs'
import { VirtualList } from '../kit/VirtualList'
import { Freshness } from '../safes/Freshness'
import { QueryState } from '../state/QueryState'
import { useSettings } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { launch } from '../state/worker'
import { Collectibles } from './Collectibles'
import { ReceiveDialog, WatchTokenDialog } from './dialogs'
import { type Sendable, SendDialog } from './SendDialog'
import { useHoldings } from './useHoldings'

// Spam tokens advertise a site in their name, or hide characters to pass for another token.
const advertisement =
  /https?:|www\.|\.(com|org|net|io|xyz|app|site|top|vip|gift)\b|\b(claim|airdrop|visit|reward)s?\b/i

const looksLikeSpam = ({ token, name, symbol, price }: Holding): boolean =>
  Boolean(token) &&
  price === undefined &&
  (advertisement.test(`${name} ${symbol}`) || hasHiddenCharacters(name + symbol))

function HoldingRow({
  holding,
  currency,
  onSend,
}: {
  holding: Holding
  currency: string
  onSend(): void
}): ReactNode {
  const { token, name, balance, decimals } = holding
  const symbol = reveal(holding.symbol)
  const worth = worthOf(holding)
  return (
    <div className="item">
      <span className="avatar" aria-hidden>
        {Array.from(symbol).slice(0, 2).join('')}
      </span>
      <span className="grow stack tight">
        <strong className="clip">{symbol}</strong>
        <span className="small muted clip" title={token}>
          {reveal(name)}
          {token && ` · ${shortAddress(token)}`}
        </span>
      </span>
      {looksLikeSpam(holding) && <Tag tone="warn">Likely spam</Tag>}
      <span className="stack tight end">
        <strong className="clip" title={formatAmount(balance, decimals)}>
          {formatBriefly(balance, decimals)}
        </strong>
        <span className="small muted">{worth === undefined ? 'No price' : formatFiat(worth, currency)}</span>
      </span>
      <Button kind="quiet" aria-label={`Send ${symbol}`} onClick={onSend}>
        Send
      </Button>
    </div>
  )
}

export function Assets({ safe }: { safe: AddedSafe }): ReactNode {
  const { currency } = useSettings()
  const [tab, setTab] = useState<'tokens' | 'nfts'>('tokens')
  const [showSpam, setShowSpam] = useState(false)
  const [dialog, setDialog] = useState<Sendable | 'receive' | 'watch'>()
  const { holdings, query } = useHoldings(safe, showSpam)
  const currencies =
    useQuery('currencies', query.data?.source === 'gateway' ? {} : undefined).data?.data ?? []
  const shown = showSpam ? holdings : holdings.filter((holding) => !looksLikeSpam(holding))
  const total = totalOf(shown)
  const close = (): void => setDialog(undefined)
  const actions = (
    <>
      <Button onClick={() => setDialog('receive')}>
        <ArrowDownLeft aria-hidden /> Receive
      </Button>
      <Button kind="primary" onClick={() => setDialog({})}>
        <ArrowUpRight aria-hidden /> Send
      </Button>
    </>
  )
  return (
    <Page title="Assets" actions={actions} fills>
      <div className="row spread">
        <span className="figure">{total === undefined ? '–' : formatFiat(total, currency)}</span>
        <Select
          label="Currency"
          hideLabel
          value={currency}
          options={unique([currency, ...currencies])
            .sort()
            .map((code) => [code, code.toUpperCase()])}
          onChange={(code) => launch('saveSettings', { currency: code })}
        />
      </div>
      <Freshness safe={safe} />
      <div className="row wrap">
        <div className="grow">
          <Tabs
            label="Kind of asset"
            value={tab}
            options={[
              ['tokens', 'Tokens'],
              ['nfts', 'NFTs'],
            ]}
            onChange={setTab}
          />
        </div>
        <Checkbox label="Show spam" checked={showSpam} onChange={setShowSpam} />
        <Button kind="quiet" onClick={() => setDialog('watch')}>
          Watch a token
        </Button>
      </div>
      {tab === 'nfts' ? (
        <Collectibles safe={safe} showSpam={showSpam} onSend={setDialog} />
      ) : (
        <>
          <VirtualList
            label="Tokens"
            items={shown}
            render={(holding) => (
              <HoldingRow
                holding={holding}
                currency={currency}
                onSend={() => setDialog({ token: holding.token })}
              />
            )}
          />
          <QueryState query={query} subject="balances" />
          {query.data?.source === 'local' && (
            <Notice>
              From the node alone: no prices, and only well-known tokens and those that you watch.
            </Notice>
          )}
          {Boolean(query.data?.data.unreadable) && (
            <Notice tone="warn">
              {count(query.data?.data.unreadable ?? 0, 'entry', 'entries')} in the gateway's list could not be
              read.
            </Notice>
          )}
        </>
      )}
      {dialog === 'receive' && <ReceiveDialog safe={safe} onClose={close} />}
      {dialog === 'watch' && <WatchTokenDialog safe={safe} onClose={close} />}
      {typeof dialog === 'object' && (
        <SendDialog safe={safe} holdings={shown} initial={dialog} onClose={close} />
      )}
    </Page>
  )
}
