import type { ReactNode } from 'react'
import { isKind } from '../../core/errors'
import { count } from '../../core/text'
import {
  countedSignatures,
  damagedText,
  hasPostableSignature,
  isIntact,
  isSetAside,
  isVoid,
  missingOwners,
  proposalIdOf,
} from '../../domain/proposals'
import { failureOf } from '../../domain/requests'
import { isListed } from '../../domain/sharing'
import type { Risk } from '../../safe/risks'
import { CheckWallets } from '../connect/CheckWallets'
import { ConnectButton } from '../connect/ConnectButton'
import { SignerPicker, useSignerChoice } from '../connect/SignerPicker'
import { WalletWait } from '../connect/WalletWait'
import { Button } from '../kit/Button'
import { Failure, Loading, Notice } from '../kit/Notice'
import { useArmed } from '../kit/useArmed'
import { useStateAtTurn } from '../queue/useStateAtTurn'
import { useRow } from '../state/tables'
import { useAction } from '../state/useAction'
import type { InputOf } from '../state/worker'
import { command, perform } from '../state/worker'
import { Outcome } from './Outcome'
import { Reach } from './Reach'
import { Rivals, useRivals } from './Rivals'
import type { ReviewProps } from './reviewProps'
import { showSharingDialog } from './sharingDialog'
import { useAcceptance } from './useAcceptance'
import { useDelegateChoice } from './useDelegateChoice'

type Props = ReviewProps & {
  graveRisks: Risk[]
  /** The node's checks could still turn up a grave risk. */
  isChecking: boolean
  /** The worker's gate has found a grave risk that the screen does not show. */
  onNewRisk(): void
}

type Step = InputOf<'propose'>[0]['action']

function Waiting({ id }: { id: string }): ReactNode {
  const cancel = <Button onClick={() => perform('cancelActivity', { id })}>Cancel</Button>
  return (
    <WalletWait
      about={id}
      cancel={cancel}
      otherwise={
        <div className="row spread">
          <Loading>Checking with the chain…</Loading>
          {cancel}
        </div>
      }
    />
  )
}

function NextStep({
  id,
  safe,
  signable,
  proposal,
  request,
  note,
  obstacle,
  leave,
  failure,
  graveRisks,
  isChecking,
  onNewRisk,
}: Props & { id: string; failure?: string }): ReactNode {
  const { state } = safe
  const { payload } = signable
  const signed = proposal ?? { signatures: [] }
  const due = useStateAtTurn(safe, payload)
  const lacking = due.threshold - countedSignatures(signed, due).length
  const isNext = payload.kind === 'transaction' && payload.transaction.nonce === state.nonce
  // Anyone may execute what is fully signed. Until then it takes an owner who has not signed.
  const ownerChoice = useSignerChoice(
    safe.chainId,
    lacking > 0 ? { only: missingOwners(signed, state) } : { prefer: state.owners },
  )
  const isDraft = request?.state.step === 'review'
  // With no owner at hand it can still be put to the owners: by a delegate through the server, or by anyone unsigned.
  const needsProposer =
    !ownerChoice.signer &&
    lacking > 0 &&
    !(proposal && (hasPostableSignature(proposal) || isListed(proposal.sharing)))
  const delegateChoice = useDelegateChoice(safe, needsProposer && payload.kind === 'transaction')
  const asDelegate = delegateChoice.signer !== undefined
  const choice = asDelegate ? delegateChoice : ownerChoice
  const isArmed = useArmed(`${id} ${lacking} ${asDelegate}`)
  const action = useAction()
  const { accepted, isAccepted, checkbox } = useAcceptance([{ proposal: id, risks: graveRisks }])
  const isBlocked = !isArmed || isChecking || action.busy || Boolean(obstacle) || !isAccepted

  function send(step: Step): Promise<unknown> {
    if (isDraft || !('signer' in step))
      return command('propose', { request: request?.id ?? '', signable, note, action: step, accepted })
    return step.kind === 'sign'
      ? command('signProposal', { id, signer: step.signer, asDelegate, accepted })
      : command('executeProposals', { ids: [id], signer: step.signer, accepted })
  }

  const take = (step: Step): Promise<void> =>
    action.run(() =>
      send(step).catch((error) => {
        if (isKind(error, 'not-accepted')) onNewRisk()
        throw error
      }),
    )

  function button(kind: 'sign' | 'execute', label: string, isMain: boolean): ReactNode {
    const { signer } = choice
    return (
      <Button
        kind={isMain ? (graveRisks.length > 0 ? 'danger' : 'primary') : undefined}
        grow={isMain}
        disabled={isBlocked}
        onClick={() => signer && take({ kind, signer, asDelegate })}
      >
        {choice.isLocked ? `Unlock and ${label.toLowerCase()}` : label}
      </Button>
    )
  }

  // The same hash was signed before, and the asker gets those signatures only if the user says so.
  const reuse = isDraft && signed.signatures.length > 0 && (
    <Button grow disabled={isBlocked} onClick={() => take({ kind: 'keep' })}>
      Use these signatures
    </Button>
  )
  const shareUnsigned = needsProposer && isDraft && !reuse && !asDelegate && (
    <Button
      disabled={!isArmed || isChecking || action.busy || Boolean(obstacle)}
      onClick={() => action.run(() => send({ kind: 'share' }).then(() => showSharingDialog(id)))}
    >
      Share unsigned
    </Button>
  )
  const acceptance = (choice.signer || reuse) && checkbox

  if (lacking <= 0 && !isNext)
    return (
      <>
        <Notice tone="good">
          {payload.kind === 'message'
            ? 'Confirmed: enough owners have signed.'
            : `Fully signed. Nonce ${state.nonce} has to be executed first.`}
        </Notice>
        <Failure error={action.error} />
        {reuse && acceptance}
        <div className="row">
          {leave}
          {reuse}
        </div>
      </>
    )
  const canExecute = isNext && lacking <= 1 && !asDelegate
  const signLabel = asDelegate ? 'Propose' : canExecute ? 'Sign only' : 'Sign'
  return (
    <>
      <Failure error={failure ?? action.error} />
      {action.busy && <Loading>Checking once more…</Loading>}
      {obstacle && <p className="small muted">{obstacle}</p>}
      {acceptance}
      {asDelegate && (
        <p className="small muted">
          You are a delegate. Your signature puts this in the owners' queue, and does not count as an owner's.
          {proposal?.context.notes && ' The server makes its note public.'}
        </p>
      )}
      {choice.signer ? (
        <SignerPicker choice={choice} />
      ) : (
        <p className="muted">
          {lacking > 0
            ? `This needs ${count(lacking, 'more signature')}. No connected account is an owner who has yet to sign.`
            : 'Connect a wallet to execute this.'}
        </p>
      )}
      {delegateChoice.isLoading && !delegateChoice.whyNot && (
        <Loading>Asking the server whether you are a delegate…</Loading>
      )}
      {delegateChoice.whyNot && (
        <p className="row spread small muted">
          {delegateChoice.whyNot}
          <Button kind="quiet" busy={delegateChoice.isLoading} onClick={delegateChoice.askAgain}>
            Ask again
          </Button>
        </p>
      )}
      {!choice.signer && <CheckWallets />}
      <div className="row wrap">
        {leave}
        {!choice.signer && reuse}
        {shareUnsigned}
        {!choice.signer && <ConnectButton another grow />}
        {choice.signer && lacking > 0 && button('sign', signLabel, !canExecute)}
        {choice.signer && canExecute && button('execute', 'Execute', true)}
      </div>
    </>
  )
}

export function ReviewActions(props: Props): ReactNode {
  const { safe, signable, hash, proposal, leave } = props
  const id = proposalIdOf(signable.chainId, hash)
  const rivals = useRivals(safe, { payload: signable.payload, hash })
  const activity = useRow('activities', id)
  const failure = activity && failureOf(activity, props.request)
  if (activity && activity.state.step !== 'failed')
    return (
      <footer className="stack">
        <Waiting id={id} />
      </footer>
    )
  const isDamaged = proposal && !isIntact(proposal)
  const isOpen = !proposal || proposal.status.step === 'open'
  const canGoOn = isOpen && !isDamaged && !(proposal && isSetAside(proposal, safe.state))
  return (
    <footer className="stack">
      {proposal && <Outcome proposal={proposal} />}
      {isOpen && proposal && <Reach proposal={proposal} safe={safe} />}
      {isDamaged && <Failure error={damagedText} />}
      {isOpen && proposal && isVoid(proposal, safe.state) && (
        <Notice tone="warn">
          <strong>Void.</strong> It was signed for Safe {proposal.safeVersion}, and the Safe is now{' '}
          {safe.state.version}. Its nonce is free: discard it, and make the payment anew.
        </Notice>
      )}
      {canGoOn && <Rivals safe={safe} rivals={rivals} />}
      {canGoOn ? (
        <NextStep {...props} id={id} failure={failure} />
      ) : (
        leave && <div className="row">{leave}</div>
      )}
    </footer>
  )
}
