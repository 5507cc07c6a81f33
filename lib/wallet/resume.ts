import type { Activity } from '../protocol/requests'
import { interrupted } from '../signers/signer'
import { carryOn } from './diagnostics/log'
import { dropIfUnsigned, finishActivity } from './proposals/activities'
import { abandonExecution, broadcast } from './proposals/executeProposals'
import { collectSignature } from './proposals/signProposal'
import { advanceRequests } from './requests/advanceRequests'
import { resumePairing } from './signers/connectWallet'
import type { Wallet } from './wallet'

async function takeUp(wallet: Wallet, activity: Activity): Promise<void> {
  const proposal = wallet.store.proposals.get(activity.id)
  if (activity.kind === 'sign') {
    if (proposal?.signatures.some(({ owner }) => owner === activity.signer.account)) return
    if (activity.state.step === 'waiting') return collectSignature(wallet, activity, true)
  } else {
    if (proposal && proposal.status.step !== 'open' && proposal.status.step !== 'sending') return
    if (activity.state.step === 'waiting') return broadcast(wallet, activity)
    await abandonExecution(wallet, activity)
  }
  throw interrupted()
}

/** Takes up what the last worker left in mid-step. It only listens: no wallet is asked anything twice. */
export async function resume(wallet: Wallet): Promise<void> {
  const { activities, proposals, signIns } = wallet.store
  const running = activities.all().filter(({ state }) => state.step !== 'failed')
  for (const { id, isDraft, signatures } of proposals.all())
    if (isDraft && signatures.length === 0 && !running.some((activity) => activity.id === id))
      await dropIfUnsigned(wallet, id)
  for (const { id, step } of signIns.all()) if (step !== 'idle') await signIns.remove(id)
  await advanceRequests(wallet)
  // These end when a person answers, so they are not awaited. Their errors are stored for the screens.
  for (const activity of running)
    finishActivity(wallet, activity, () => takeUp(wallet, activity)).catch(
      carryOn(wallet, 'Taking up a wait'),
    )
  resumePairing(wallet).catch(carryOn(wallet, 'Taking up a pairing'))
}
