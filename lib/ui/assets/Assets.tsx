import { ArrowDownLeft, ArrowUpRight } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { Address } from 'viem'
import { formatFiat } from '../../core/fiat'
import { unique } from '../../core/lists'
import { count } from '../../core/text'
import { type Collectible, type Holding, totalOf } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Checkbox, Select } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Notice } from '../kit/Notice'
import { Tabs } from '../kit/Tabs'
import { VirtualList } from '../kit/VirtualList'
import { Freshness } from '../safes/Freshness'
import { QueryState } from '../state/QueryState'
import { useSettings, useTable } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { perform } from '../state/worker'
import { AddNftDialog } from './AddNftDialog'
import { Collectibles } from './Collectibles'
import { HoldingRow, UnreadableRow } from './HoldingRow'
import { ReceiveDialog } from './ReceiveDialog'
import { SendDialog } from './SendDialog'
import { SendNftDialog } from './SendNftDialog'
import { looksLikeSpam } from './spam'
import { useHoldings } from './useHoldings'
import { rememberView, type View, ViewLink } from './ViewLink'
import { WatchTokenDialog } from './WatchTokenDialog'

type OpenDialog =
  | { name: 'send'; token?: Address }
  | { name: 'send-nft'; nft: Collectible }
  | { name: 'receive' | 'watch' | 'add-nft' }

const dialogOf: Partial<Record<View, OpenDialog>> = { send: { name: 'send' }, receive: { name: 'receive' } }

export function Assets({ safe }: { safe: AddedSafe }): ReactNode {
  return <ViewLink safe={safe}>{(view) => <AssetsPage safe={safe} opening={view} />}</ViewLink>
}

function AssetsPage({ safe, opening }: { safe: AddedSafe; opening: View }): ReactNode {
  const { currency } = useSettings()
  const watched = useTable('tokens')
  const [tab, setTab] = useState<'tokens' | 'nfts'>(opening === 'nfts' ? 'nfts' : 'tokens')
  useEffect(() => rememberView(tab), [tab])
  const [showSpam, setShowSpam] = useState(false)
  const [dialog, setDialog] = useState<OpenDialog | undefined>(dialogOf[opening])
  const { holdings, query } = useHoldings(safe, showSpam)
  const currencies =
    useQuery('currencies', query.data?.source === 'gateway' ? {} : undefined).data?.data ?? []
  const isSpam = (holding: Holding): boolean =>
    !watched[`${safe.chainId}:${holding.token}`] && looksLikeSpam(holding)
  const shown = showSpam ? holdings : holdings.filter((holding) => !isSpam(holding))
  const { unreadableTokens = [], nodeProblem } = query.data?.data ?? {}
  const total = totalOf(shown)
  const close = (): void => setDialog(undefined)
  // A dialog gives the focus back to where it was, so one that a link opened starts from its button.
  const actions = (
    <>
      <Button autoFocus={opening === 'receive'} onClick={() => setDialog({ name: 'receive' })}>
        <ArrowDownLeft aria-hidden /> Receive
      </Button>
      <Button kind="primary" autoFocus={opening === 'send'} onClick={() => setDialog({ name: 'send' })}>
        <ArrowUpRight aria-hidden /> Send
      </Button>
    </>
  )
  return (
    <Page title="Assets" actions={actions} fills>
      <div className="row wrap spread">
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
        <Button kind="quiet" onClick={() => setDialog({ name: tab === 'nfts' ? 'add-nft' : 'watch' })}>
          {tab === 'nfts' ? 'Add an NFT' : 'Watch a token'}
        </Button>
      </div>
      {tab === 'nfts' ? (
        <Collectibles
          safe={safe}
          showSpam={showSpam}
          onSend={(nft) => setDialog({ name: 'send-nft', nft })}
        />
      ) : (
        <>
          <VirtualList
            label="Tokens"
            items={[...shown, ...unreadableTokens]}
            render={(holding) =>
              'balance' in holding ? (
                <HoldingRow
                  chainId={safe.chainId}
                  holding={holding}
                  currency={currency}
                  isSpam={isSpam(holding)}
                  onSend={() => setDialog({ name: 'send', token: holding.token })}
                />
              ) : (
                <UnreadableRow chainId={safe.chainId} {...holding} />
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
      {dialog?.name === 'receive' && <ReceiveDialog safe={safe} onClose={close} />}
      {dialog?.name === 'watch' && <WatchTokenDialog safe={safe} onClose={close} />}
      {dialog?.name === 'add-nft' && <AddNftDialog safe={safe} onClose={close} />}
      {dialog?.name === 'send-nft' && <SendNftDialog safe={safe} nft={dialog.nft} onClose={close} />}
      {dialog?.name === 'send' && (
        <SendDialog safe={safe} holdings={shown} initial={dialog.token} onClose={close} />
      )}
    </Page>
  )
}
