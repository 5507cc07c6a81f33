import type { Activity } from '../domain/requests'
import { interrupted } from '../signers/signer'
import { carryOn } from './diagnostics/log'
import type { Engine } from './engine'
import { dropIfUnsigned, finishActivity } from './proposals/activities'
import { abandonExecution, broadcast } from './proposals/executeProposals'
import { collectSignature } from './proposals/signProposal'
import { advanceRequests } from './requests/advanceRequests'
import { resumePairing } from './signers/connectWallet'

async function takeUp(engine: Engine, activity: Activity): Promise<void> {
  const proposal = engine.store.proposals.get(activity.id)
  if (activity.kind === 'sign') {
    if (proposal?.signatures.some(({ owner }) => owner === activity.signer.account)) return
    if (activity.state.step === 'waiting') return collectSignature(engine, activity, true)
  } else {
    if (proposal && proposal.status.step !== 'open' && proposal.status.step !== 'sending') return
    if (activity.state.step === 'waiting') return broadcast(engine, activity)
    await abandonExecution(engine, activity)
  }
  throw interrupted()
}

/** Takes up what the last worker left in mid-step. It only listens: no wallet is asked anything twice. */
export async function resume(engine: Engine): Promise<void> {
  const { activities, proposals, signIns } = engine.store
  const running = activities.all().filter(({ state }) => state.step !== 'failed')
  for (const { id, isDraft, signatures } of proposals.all())
    if (isDraft && signatures.length === 0 && !running.some((activity) => activity.id === id))
      await dropIfUnsigned(engine, id)
  for (const { id, step } of signIns.all()) if (step !== 'idle') await signIns.remove(id)
  await advanceRequests(engine)
  // These end when a person answers, so they are not awaited. Their errors are stored for the screens.
  for (const activity of running)
    finishActivity(engine, activity, () => takeUp(engine, activity)).catch(
      carryOn(engine, 'Taking up a wait'),
    )
  resumePairing(engine).catch(carryOn(engine, 'Taking up a pairing'))
}
