import { type ProgressEvent, progress } from '../domain/progress'
import { settleProvisional } from '../domain/provisional'
import type { Activity } from '../domain/requests'
import type { Status } from '../domain/status'
import { interrupted } from '../signers/signer'
import { dropUnheardCall } from './devices/deviceCalls'
import { carryOn } from './diagnostics/log'
import type { Engine } from './engine'
import { resumeLimitPayments } from './limits/resumeLimitPayments'
import { finishActivity } from './proposals/activities'
import { broadcast } from './proposals/executeProposals'
import { collectSignature } from './proposals/signProposal'
import { deliverSignatures } from './requests/deliverSignature'
import { resumePairing } from './signers/connectWallet'

async function takeUp(engine: Engine, activity: Activity): Promise<void> {
  const proposal = engine.store.proposals.get(activity.id)
  if (activity.kind === 'sign') {
    if (proposal?.signatures.some(({ owner }) => owner === activity.signer.account)) return
    if (activity.state.step === 'waiting') return collectSignature(engine, activity, true)
  } else {
    if (proposal && proposal.status.step !== 'open' && proposal.status.step !== 'sending') return
    if (activity.state.step === 'waiting') return broadcast(engine, activity)
  }
  throw interrupted()
}

const endOfUnheard = ({ call = '', onlySigns, hash }: Extract<Status, { step: 'sending' }>): ProgressEvent =>
  onlySigns && !hash ? { name: 'refused', call } : { name: 'unanswered', call, doubt: interrupted().message }

/** Takes up what the last worker left in mid-step. It only listens: no wallet is asked anything twice. */
export async function resume(engine: Engine): Promise<void> {
  const running = engine.store.activities.all().filter(({ state }) => state.step !== 'failed')
  await engine.store.commit(
    (edit) => {
      for (const { id, status } of edit.proposals.all()) {
        const isListenedFor = running.some((activity) => [activity.id, ...activity.along].includes(id))
        if (status.step === 'sending' && !status.doubt && !isListenedFor)
          progress(edit, [id], endOfUnheard(status))
        settleProvisional(edit, id)
      }
      for (const { id, step } of edit.signIns.all()) if (step !== 'idle') edit.signIns.remove(id)
      dropUnheardCall(edit)
    },
    { keep: true },
  )
  void deliverSignatures(engine)
  // These end when a person answers, so they are not awaited. Their errors are stored for the screens.
  for (const activity of running)
    finishActivity(engine, activity, () => takeUp(engine, activity)).catch(
      carryOn(engine, 'Taking up a wait'),
    )
  resumeLimitPayments(engine)
  resumePairing(engine).catch(carryOn(engine, 'Taking up a pairing'))
}
