import { type ReactNode, useEffect, useRef, useState } from 'react'
import { isDeviceKind } from '../../domain/devices'
import { Dialog } from '../kit/Dialog'
import { useIsCompact } from '../kit/useIsCompact'
import { useRow, useRows } from '../state/tables'
import { launch } from '../state/worker'
import { ConnectStep, EndpointForm } from './ConnectStep'
import type { Guide, Step } from './guide'
import { Download, DownloadOptions, GetWallet, Instructions, WhatIsAWallet } from './HelpSteps'
import { SignerPageNote } from './SignerPageNote'
import { showDeviceAccounts, showDialog } from './showDialog'
import { WalletList } from './WalletList'
import { walletOf } from './wallets'

function StepView({ step, guide }: { step: Step; guide: Guide }): ReactNode {
  switch (step.name) {
    case 'NONE':
    case 'LEARN_COMPACT':
      return <WhatIsAWallet guide={guide} />
    case 'GET':
      return <GetWallet guide={guide} />
    case 'CONNECT':
      return step.wallet === 'rpc' ? (
        <EndpointForm guide={guide} />
      ) : (
        <ConnectStep wallet={walletOf(step.wallet)} guide={guide} />
      )
    case 'DOWNLOAD_OPTIONS':
      return <DownloadOptions wallet={walletOf(step.wallet)} guide={guide} />
    case 'DOWNLOAD':
      return <Download wallet={walletOf(step.wallet)} guide={guide} />
    default:
      return (
        <Instructions
          wallet={walletOf(step.wallet)}
          guide={guide}
          onPhone={step.name === 'INSTRUCTIONS_MOBILE'}
        />
      )
  }
}

export function ConnectDialog(): ReactNode {
  const isCompact = useIsCompact()
  const pairing = useRow('pairing', 'pairing')
  const [trail, setSteps] = useState<Step[]>(pairing ? [{ name: 'CONNECT', wallet: pairing.wallet }] : [])
  const step = trail.at(-1) ?? { name: 'NONE' }
  const lastTry = useRef<Parameters<Guide['connect']>>(
    pairing && [pairing.wallet, { byPhone: pairing.state.step === 'scan', rdns: pairing.rdns }],
  )
  const pane = useRef<HTMLDivElement>(null)

  const connections = useRows('connections')
  const hasUsedPage = connections.some(({ transport }) => transport.kind === 'tab')
  const newest = Math.max(0, ...connections.map(({ connectedAt }) => connectedAt))
  const [newestAtOpening] = useState(newest)
  useEffect(() => void (newest > newestAtOpening && showDialog(undefined)), [newest, newestAtOpening])
  // The button that was pressed is gone with its step, and the keyboard must not be left nowhere.
  useEffect(
    () => void (trail.length > 0 && !pane.current?.contains(document.activeElement) && pane.current?.focus()),
    [trail],
  )

  // A dialog that a pairing opened goes with that pairing, unless the user has taken a step in it.
  function setTrail(steps: Step[]): void {
    showDialog({ name: 'connect' })
    setSteps(steps)
  }

  const guide: Guide = {
    goTo: (next) => setTrail([...trail, next]),
    connect(wallet, how) {
      if (isDeviceKind(wallet)) return leave(() => showDeviceAccounts(wallet))
      lastTry.current = [wallet, how]
      setTrail([{ name: 'CONNECT', wallet }])
      if (wallet === 'rpc' && !how) launch('cancelPairing')
      else launch('connectWallet', { wallet, ...how })
    },
    retry: () => lastTry.current && guide.connect(...lastTry.current),
  }

  function leave(then: () => void): void {
    if (pairing) launch('cancelPairing')
    then()
  }

  return (
    <Dialog
      title="Connect a Wallet"
      className={`connect ${isCompact ? '' : 'wide'}`}
      onClose={() => leave(() => showDialog(undefined))}
      onBack={trail.length > 0 ? () => leave(() => setTrail(trail.slice(0, -1))) : undefined}
    >
      <div className="panes" data-step={step.name}>
        {(!isCompact || step.name === 'NONE') && (
          <WalletList
            guide={guide}
            selected={'wallet' in step ? (pairing?.rdns ?? step.wallet) : undefined}
            isCompact={isCompact}
          />
        )}
        {(!isCompact || step.name !== 'NONE') && (
          <div className="wallet-step stack" ref={pane} tabIndex={-1} style={{ outline: 0 }}>
            <StepView step={step} guide={guide} />
          </div>
        )}
      </div>
      {step.name === 'NONE' && !hasUsedPage && <SignerPageNote />}
    </Dialog>
  )
}
