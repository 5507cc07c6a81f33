import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { type Delegate, longestLabel, removersOf } from '../../domain/delegates'
import type { SignerRef } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { AddressField } from '../addresses/AddressField'
import { FullAddress } from '../addresses/FullAddress'
import { PartyName } from '../addresses/PartyName'
import { resolveField } from '../addresses/resolveField'
import { ConnectButton } from '../connect/ConnectButton'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { CancelWait, WalletWait } from '../connect/WalletWait'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { type FaultAt, useAction } from '../state/useAction'
import { command, perform } from '../state/worker'

export type DelegateDialogProps = { safe: AddedSafe; onDone(): void; onClose(): void }

type ChangeProps = DelegateDialogProps & {
  title: string
  verb: string
  signers: readonly Address[]
  /** Who has to connect, while none of `signers` is there. */
  wanted: ReactNode
  change(signer: SignerRef): Promise<void>
  children(faultAt: FaultAt): ReactNode
}

function ChangeDialog({
  safe,
  title,
  verb,
  signers,
  wanted,
  change,
  children,
  onDone,
  onClose,
}: ChangeProps): ReactNode {
  const choice = useSignerChoice(safe.chainId, { only: signers })
  const action = useAction()
  const about = `delegates ${safe.id}`

  async function submit(): Promise<void> {
    if (!choice.signer) return
    await change(choice.signer)
    onDone()
    onClose()
  }

  function leave(): void {
    if (action.busy) perform('cancelExchange', { about })
    onClose()
  }

  return (
    <Dialog title={title} onClose={leave}>
      <Form onSubmit={() => action.busy || action.run(submit)}>
        {children(action.faultAt)}
        <Failure error={action.formError} />
        {choice.signer ? <SignerPicker choice={choice} /> : <p className="muted">{wanted}</p>}
        <WalletWait about={about} cancel={<CancelWait about={about} />} />
        {choice.signer ? (
          <Button kind="primary" type="submit" busy={action.busy}>
            {verb}
          </Button>
        ) : (
          <ConnectButton another />
        )}
      </Form>
    </Dialog>
  )
}

export function AddDelegateDialog(props: DelegateDialogProps): ReactNode {
  const { id, chainId, state } = props.safe
  const [text, setText] = useState('')
  const [label, setLabel] = useState('')
  async function add(signer: SignerRef): Promise<void> {
    const delegate = await resolveField('delegate', { chainId, text })
    await command('addDelegate', { safe: id, delegate, label, signer })
  }
  return (
    <ChangeDialog
      {...props}
      title="Add a delegate"
      verb="Sign and add"
      signers={state.owners}
      wanted="Connect an owner's wallet to add a delegate."
      change={add}
    >
      {(faultAt) => (
        <>
          <p className="muted">
            One owner's signature is enough, and it costs no gas. The delegate can propose for as long as you
            are an owner.
          </p>
          <AddressField
            chainId={chainId}
            label="Delegate"
            value={text}
            error={faultAt('delegate').error}
            onChange={setText}
          />
          <Field
            label="Label"
            maxLength={longestLabel}
            hint="The server makes the address and the label public."
            value={label}
            error={faultAt('label').error}
            onChange={setLabel}
          />
        </>
      )}
    </ChangeDialog>
  )
}

export function RemoveDelegateDialog({
  entry,
  ...props
}: DelegateDialogProps & { entry: Delegate }): ReactNode {
  const { id, chainId } = props.safe
  const delegator = <PartyName chainId={chainId} address={entry.delegator} />
  return (
    <ChangeDialog
      {...props}
      title="Remove this delegate?"
      verb="Sign and remove"
      signers={removersOf(entry)}
      wanted={
        <>
          Only {delegator}, who added it, or the delegate itself can remove it. Connect one of their wallets.
        </>
      }
      change={(signer) => command('removeDelegate', { safe: id, entry, signer })}
    >
      {() => (
        <>
          <FullAddress chainId={chainId} address={entry.delegate} />
          <p className="muted">
            {!entry.safe && <>This removes it from every Safe for which {delegator} has added it. </>}
            What it has proposed stays in the queue.
          </p>
        </>
      )}
    </ChangeDialog>
  )
}
