import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import type { KeyClaim } from '../../safe/keyProof'
import type { SafeRef, SafeState } from '../../safe/state'
import { ConnectButton } from '../connect/ConnectButton'
import { useSignerChoice } from '../connect/SignerPicker'
import { Button } from '../kit/Button'
import { Select } from '../kit/Field'
import { Section } from '../kit/Layout'
import { Failure, Tag } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useChain, useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { ProofLink } from './ProofLink'
import { ProofText } from './ProofText'
import { SignProof } from './SignProof'
import { useToday } from './useToday'

type Unsigned = Omit<KeyClaim, 'owner'>

function ByWallet({ claim }: { claim: Unsigned }): ReactNode {
  const choice = useSignerChoice(claim.chainId, {})
  const [link, setLink] = useState<string>()
  if (link) return <ProofLink link={link} />
  if (!choice.signer)
    return (
      <>
        <p className="muted">Connect the wallet that holds the key.</p>
        <ConnectButton another />
      </>
    )
  const own = { ...claim, owner: choice.signer.account }
  return (
    <>
      <ProofText claim={own} />
      <SignProof claim={own} choice={choice} onProved={setLink} />
    </>
  )
}

function BySafe({ claim }: { claim: KeyClaim }): ReactNode {
  const action = useAction()
  const review = async (): Promise<void> => go(routes.request(await command('requestSafeProof', claim)))
  return (
    <>
      <ProofText claim={claim} />
      <Failure error={action.error} />
      <Button kind="primary" busy={action.busy} onClick={() => action.run(review)}>
        Review the message
      </Button>
    </>
  )
}

/** One Safe that was found, for which a wallet or another of the user's Safes signs the proof. */
export function ProofCard({ chainId, safe, state }: SafeRef & { state: SafeState }): ReactNode {
  const claim = { chainId, safe, date: useToday() }
  const others = useSafes().filter((each) => each.chainId === chainId && each.safe !== safe)
  const [picked, setPicked] = useState('')
  const ownerSafe = others.find(({ id }) => id === picked)
  return (
    <Section
      card
      title={reveal(useChain(chainId).name)}
      actions={
        <Tag>
          Safe {state.version} · {state.threshold} of {state.owners.length} owners
        </Tag>
      }
    >
      {others.length > 0 && (
        <Select
          label="The owner is"
          value={picked}
          options={[
            ['', 'An account in a wallet'],
            ...others.map(({ id, name }): [string, string] => [id, `The Safe ${reveal(name)}`]),
          ]}
          onChange={setPicked}
        />
      )}
      {ownerSafe ? <BySafe claim={{ ...claim, owner: ownerSafe.safe }} /> : <ByWallet claim={claim} />}
    </Section>
  )
}
