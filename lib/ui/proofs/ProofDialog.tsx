import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { proofText } from '../../safe/keyProof'
import type { SafeRef } from '../../safe/state'
import { FullAddress } from '../addresses/FullAddress'
import { useSignerChoice } from '../connect/SignerPicker'
import { CopyButton } from '../kit/Copy'
import { Dialog } from '../kit/Dialog'
import { AddProof } from './AddProof'
import { ProofText } from './ProofText'
import { SignProof } from './SignProof'
import { useToday } from './useToday'

type Props = { safe: SafeRef; owner: Address; onClose(): void }

export function ProofDialog({ safe: { chainId, safe }, owner, onClose }: Props): ReactNode {
  const claim = { chainId, safe, owner, date: useToday() }
  const choice = useSignerChoice(chainId, { only: [owner] })
  const request = `Please prove that you can sign with ${owner}. In Shards, open "Prove your key" on the first screen or "Prove a key" under Settings, enter ${chainId}:${safe}, sign, and send me the proof.`
  return (
    <Dialog title="Get a proof of this key" className="broad" onClose={onClose}>
      <FullAddress chainId={chainId} address={owner} />
      <p className="muted">
        {choice.signer
          ? 'This account is in a wallet that you have connected. Signing this text costs no gas.'
          : 'Send the request to someone who has Shards. Anyone else signs this text with any wallet, and sends you the signature. It costs no gas.'}
      </p>
      <ProofText claim={claim} />
      {choice.signer ? (
        <SignProof claim={claim} choice={choice} onProved={onClose} />
      ) : (
        <>
          <div className="row wrap">
            <CopyButton grow text={request} label="Copy the request" />
            <CopyButton grow text={proofText(claim)} label="Copy the text" />
          </div>
          <AddProof asked={{ chainId, safe, owner }} onAdded={onClose} />
        </>
      )}
    </Dialog>
  )
}
