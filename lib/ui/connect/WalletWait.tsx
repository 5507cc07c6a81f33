import { type ReactNode, useEffect, useState } from 'react'
import { create } from 'zustand'
import { second } from '../../core/constants'
import { reveal, shorten } from '../../core/text'
import type { Exchange } from '../../domain/signers'
import { MoveCall } from '../devices/MoveCall'
import { useOwnCall } from '../devices/useOwnCall'
import { Button } from '../kit/Button'
import { Failure, Loading } from '../kit/Notice'
import { useArmed } from '../kit/useArmed'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'

/** A wallet that is going to show itself has done so by now. */
const longWait = 4 * second

/** The ids that some part of this page shows a wait for in place. */
const useShownInPlace = create<{ ids: string[] }>(() => ({ ids: [] }))

function statusOf({ awaiting, name: given, via }: Exchange): string {
  const name = reveal(shorten(given))
  switch (awaiting) {
    case undefined:
      return 'Checking with the chain…'
    case 'page':
      return via === 'tab' ? 'Loading the signer page…' : 'Reaching the WalletConnect relay…'
    case 'answer':
      return `Waiting for ${name} to answer…`
    case 'block':
      return `Waiting for ${name}'s node to reach the newest block…`
    case 'connection':
      return `Confirm the connection in ${name}…`
    case 'unlock':
      return `Unlock ${name}…`
    case 'accounts':
      return `Choose the accounts in ${name}…`
    case 'network':
      return `Switch the network in ${name}…`
    case 'signature':
      return `Confirm the signature in ${name}…`
    case 'transaction':
      return `Confirm the transaction in ${name}…`
    case 'token':
      return `Add the token in ${name}…`
  }
}

type Via = Exclude<Exchange['via'], 'device'>

const whereToLook: Record<Via, string> = {
  tab: "Its window may be behind this one, and it answers only while Shards' small signer window is in view.",
  port: 'Its window may be behind this one, or it may still be starting.',
  rpc: 'It runs outside the browser. Look for its window or its terminal on this computer.',
  walletconnect: 'Open the wallet on your phone, and keep it in front.',
}

function Reminder({ via }: { via: Via }): ReactNode {
  const action = useAction()
  const [hasNoWindow, setHasNoWindow] = useState(false)
  const bringForward = async (): Promise<void> =>
    setHasNoWindow(!(await command('bringWalletForward')).hasWindow)
  return (
    <>
      <p className="small muted">
        {hasNoWindow
          ? "The wallet has no window open. Click its icon in the browser's toolbar."
          : whereToLook[via]}
      </p>
      {(via === 'tab' || via === 'port') && (
        <Button onClick={() => action.run(bringForward)}>Bring the wallet forward</Button>
      )}
      <Failure error={action.error} />
    </>
  )
}

function Wait({ exchange, cancel }: { exchange: Exchange; cancel?: ReactNode }): ReactNode {
  const { id, awaiting, via } = exchange
  const isLong = useArmed(`${id} ${awaiting}`, longWait)
  return (
    <div className="stack">
      <div className="row spread">
        <Loading>{statusOf(exchange)}</Loading>
        {cancel}
      </div>
      {via === 'device' && awaiting && <MoveCall />}
      {via !== 'device' && isLong && awaiting && awaiting !== 'page' && awaiting !== 'block' && (
        <Reminder key={awaiting} via={via} />
      )}
    </div>
  )
}

type Props = { about: string; cancel?: ReactNode; otherwise?: ReactNode }

/** What Shards is waiting for from a wallet, on behalf of a proposal, a connection or the pairing. */
export function WalletWait({ about, cancel, otherwise }: Props): ReactNode {
  const exchange = useRows('exchanges').find((each) => each.about === about)
  useEffect(() => {
    useShownInPlace.setState(({ ids }) => ({ ids: [...ids, about] }))
    return () => useShownInPlace.setState(({ ids }) => ({ ids: ids.toSpliced(ids.indexOf(about), 1) }))
  }, [about])
  return exchange ? <Wait exchange={exchange} cancel={cancel} /> : otherwise
}

export function CancelWait({ about }: { about: string }): ReactNode {
  return <Button onClick={() => perform('cancelExchange', { about })}>Cancel</Button>
}

/** The waits that have no place of their own on this page, such as a deployment's. */
export function useOtherWaits(): ReactNode[] {
  const shown = useShownInPlace(({ ids }) => ids)
  const ownCall = useOwnCall()
  return useRows('exchanges')
    .filter(
      ({ about, via }) => about !== 'pairing' && !shown.includes(about) && !(ownCall && via === 'device'),
    )
    .map((exchange) => (
      <div key={exchange.id} className="card">
        <Wait exchange={exchange} cancel={<CancelWait about={exchange.about} />} />
      </div>
    ))
}
