// Every command that signs or executes passes here, and is reviewed afresh before a wallet is asked.
import { failure, invalid } from '../../core/errors'
import { isDraftOf } from '../../domain/drafting'
import { isIntact, proposalIdOf } from '../../domain/proposals'
import type { SignerRef } from '../../domain/requests'
import { hashesOf, type Signable } from '../../safe/hashes'
import { type Risk, riskKey } from '../../safe/risks/risk'
import { type Engine, proposalOf, safeOf } from '../engine'
import { payFromLimit } from '../limits/payFromLimit'
import { executeProposals } from '../proposals/executeProposals'
import { asksWallet, type ProposeInput, propose } from '../proposals/propose'
import { type SignInput, signProposal } from '../proposals/signProposal'
import { askOf } from '../requests/draftRequest'
import { reviewLimitPayment } from './reviewLimitPayment'
import { type ReviewInput, reviewSignable } from './reviewSignable'

/** A grave risk that the user has accepted, for one proposal or one payment from a limit. */
export type Acceptance = Pick<Risk, 'code' | 'subject'> & { proposal: string }

/** A proposal's grave risks. In a run, whose reviews nobody sees, a call that could not be simulated counts as one. */
export type Objection = { proposal: string; nonce?: bigint; headline: string; risks: Risk[] }

async function objectionTo(engine: Engine, input: ReviewInput, isInRun = false): Promise<Objection> {
  const { chainId, payload } = input.signable
  const { headline, risks, isBlind } = await reviewSignable(engine, input)
  return {
    proposal: proposalIdOf(chainId, hashesOf(input.signable).hash),
    nonce: payload.kind === 'transaction' ? payload.transaction.nonce : undefined,
    headline,
    risks: risks.flatMap((risk) =>
      risk.level === 'grave' || (isInRun && isBlind && risk.code === 'not-simulated')
        ? [{ ...risk, level: 'grave' as const }]
        : [],
    ),
  }
}

async function objectionsTo(
  engine: Engine,
  ids: string[],
  depth: ReviewInput['depth'],
): Promise<Objection[]> {
  // A damaged proposal has no true fields to judge, and is refused further on for that.
  const signables: Signable[] = ids.map((id) => proposalOf(engine, id)).filter(isIntact)
  const all = await Promise.all(
    signables.map((signable) => objectionTo(engine, { signable, depth }, ids.length > 1)),
  )
  return all.filter(({ risks }) => risks.length > 0)
}

/** Those of the proposals that have a grave risk, for a screen that takes several at once. */
export const findObjections = (engine: Engine, { ids }: { ids: string[] }): Promise<Objection[]> =>
  objectionsTo(engine, ids, 'checks')

function assertAccepted(objections: Objection[], accepted: readonly Acceptance[]): void {
  for (const { proposal, risks } of objections) {
    const keys = accepted.filter((each) => each.proposal === proposal).map(riskKey)
    const open = risks.find((risk) => !keys.includes(riskKey(risk)))
    if (open)
      throw failure(
        'not-accepted',
        `Nothing was signed or sent. This warning has not been accepted: ${open.title}.`,
      )
  }
}

type Accepting = { accepted?: Acceptance[] }

export async function proposeReviewed(
  engine: Engine,
  { accepted = [], ...input }: ProposeInput & Accepting,
): Promise<string> {
  const { request, signable, action } = input
  const ask = askOf(engine, request)
  if (!isDraftOf(safeOf(engine, ask.safe), ask, signable))
    throw invalid('This is not what was asked for, so it was not signed. Review the request again.')
  // Keeping and sharing sign nothing, unless they hand the asker signatures that were made before.
  const earlier = await engine.store.proposals.find(proposalIdOf(signable.chainId, hashesOf(signable).hash))
  if (asksWallet(action) || earlier?.signatures.length)
    assertAccepted([await objectionTo(engine, { signable, request, depth: 'gate' })], accepted)
  return propose(engine, input)
}

export async function signReviewed(
  engine: Engine,
  { accepted = [], ...input }: SignInput & Accepting,
): Promise<void> {
  assertAccepted(await objectionsTo(engine, [input.id], 'gate'), accepted)
  await signProposal(engine, input)
}

export async function executeReviewed(
  engine: Engine,
  { accepted = [], ...input }: { ids: string[]; signer: SignerRef } & Accepting,
): Promise<void> {
  assertAccepted(await objectionsTo(engine, input.ids, 'gate'), accepted)
  await executeProposals(engine, input)
}

export async function payFromLimitReviewed(
  engine: Engine,
  { accepted = [], ...input }: { id: string; connection: string } & Accepting,
): Promise<void> {
  const { headline, risks } = await reviewLimitPayment(engine, { id: input.id, depth: 'gate' })
  const graves = risks.filter(({ level }) => level === 'grave')
  assertAccepted([{ proposal: input.id, headline, risks: graves }], accepted)
  await payFromLimit(engine, input)
}
