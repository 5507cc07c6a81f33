import './networks.css'
import { type ReactNode, useState } from 'react'
import type { ListedNetwork } from '../../core/networks'
import type { AddedNetwork } from '../../domain/networkChecks'
import { Dialog } from '../kit/Dialog'
import { NetworkFindings } from './NetworkFindings'
import { NetworkPicker } from './NetworkPicker'
import { NewNetworkForm } from './NewNetworkForm'

/** With no `network`, one is entered by hand. */
type State =
  { step: 'pick' } | { step: 'confirm'; network?: ListedNetwork } | { step: 'added'; added: AddedNetwork }

function titleOf(state: State): string {
  if (state.step === 'added') return `${state.added.chain.name} is added`
  return `Add ${(state.step === 'confirm' && state.network?.name) || 'network'}`
}

export function AddNetwork({ onClose }: { onClose(): void }): ReactNode {
  const [state, setState] = useState<State>({ step: 'pick' })
  const [search, setSearch] = useState('')
  return (
    <Dialog
      title={titleOf(state)}
      className="broad"
      onClose={onClose}
      onBack={state.step === 'confirm' ? () => setState({ step: 'pick' }) : undefined}
    >
      {state.step === 'pick' && (
        <NetworkPicker
          search={search}
          onSearch={setSearch}
          onPick={(network) => setState({ step: 'confirm', network })}
        />
      )}
      {state.step === 'confirm' && (
        <NewNetworkForm network={state.network} onAdded={(added) => setState({ step: 'added', added })} />
      )}
      {state.step === 'added' && <NetworkFindings {...state.added} onDone={onClose} />}
    </Dialog>
  )
}
