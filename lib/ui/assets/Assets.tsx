import { ArrowDownLeft, ArrowUpRight } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { second } from '../../core/constants'
import { formatFiat } from '../../core/fiat'
import { unique } from '../../core/lists'
import { count } from '../../core/text'
import { totalOf } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Checkbox, Select } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Notice } from '../kit/Notice'
import { Tabs } from '../kit/Tabs'
import { VirtualList } from '../kit/VirtualList'
import { Freshness } from '../safes/Freshness'
import { QueryState } from '../state/QueryState'
import { useSettings } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { perform } from '../state/worker'
import { Collectibles } from './Collectibles'
import { HoldingRow, looksLikeSpam, UnreadableRow } from './HoldingRow'
import { ReceiveDialog } from './ReceiveDialog'
import { type Sendable, SendDialog } from './SendDialog'
import { useHoldings } from './useHoldings'
import { WatchTokenDialog } from './WatchTokenDialog'

export function Assets({ safe }: { safe: AddedSafe }): ReactNode {
  const { currency } = useSettings()
  const [tab, setTab] = useState<'tokens' | 'nfts'>('tokens')
  const [showSpam, setShowSpam] = useState(false)
  const [dialog, setDialog] = useState<Sendable | 'receive' | 'watch'>()
  const { holdings, query } = useHoldings(safe, showSpam)
  // A token that arrives changes nothing in the Safe's own state, so the list is asked for again as time goes by.
  const period = Math.floor(safe.readAt / (30 * second))
  const refresh = useEffectEvent(() => query.isLoading || query.retry())
  useEffect(() => void refresh(), [period])
  const currencies =
    useQuery('currencies', query.data?.source === 'gateway' ? {} : undefined).data?.data ?? []
  const shown = showSpam ? holdings : holdings.filter((holding) => !looksLikeSpam(holding))
  const { unreadableTokens = [], nodeProblem } = query.data?.data ?? {}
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
          onChange={(code) => perform('saveSettings', { currency: code })}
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
            items={[...shown, ...unreadableTokens]}
            render={(holding) =>
              'balance' in holding ? (
                <HoldingRow
                  holding={holding}
                  currency={currency}
                  onSend={() => setDialog({ token: holding.token })}
                />
              ) : (
                <UnreadableRow {...holding} />
              )
            }
          />
          <QueryState query={query} subject="balances" />
          {nodeProblem && <Notice tone="warn">Token balances may be out of date. {nodeProblem}</Notice>}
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
