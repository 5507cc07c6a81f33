import { toJson } from '../../core/json'
import { flatten, innerActions } from '../../safe/decode'
import { nameIn } from '../../safe/describe'
import { digestOf } from '../../safe/messages'
import { ranked, transactionRisks } from '../../safe/risks'
import { ownMessageRisks } from '../../safe/risks/ofMessages'
import { effectRisks } from '../../safe/risks/ofSimulation'
import { caution, grave, note, type Risk, type RiskContext } from '../../safe/risks/risk'
import type { Case, Knowledge } from './case'

function laterRisks(
  { scheduling, account, simulation }: Case['later'][number],
  context: RiskContext,
): Risk[] {
  if (simulation.outcome !== 'succeeds') {
    const reason = 'reason' in simulation ? simulation.reason : ''
    const why =
      simulation.outcome === 'fails'
        ? `It would fail if it ran today: ${reason}. It is judged by its words alone.`
        : reason
    return [note('not-simulated', 'What is put off was not simulated', why, account)]
  }
  const actions = innerActions(scheduling).flatMap(flatten)
  return effectRisks(account, actions, simulation.effects, { ...context, simulation })
}

/** Signing for another Safe carries all the risks of what is signed, as that Safe's owners would see them. */
function childRisks({ child }: Case['children'][number], parent: Case, knowledge: Knowledge): Risk[] {
  const name = nameIn(knowledge.words, child.safe)
  return judge(child, { ...knowledge, mine: [parent.safe] }).map((risk) => ({
    ...risk,
    subject: `${child.safe} ${risk.subject ?? ''}`,
    title: `For ${name}: ${risk.title}`,
  }))
}

function signedRisks(subject: Case, context: RiskContext): Risk[] {
  const { signed, origins, children, alsoSignsFor } = subject
  if (!signed) return []
  const { message, meaning } = signed
  const text = message.kind === 'text' ? message.text : toJson(message)
  // It is no disguise if the user holds that proposal, and no site asks.
  const isOwnDoing =
    origins.length === 0 && children.some(({ data, isHeld }) => isHeld && data === digestOf(message))
  const risks = ownMessageRisks(meaning, text, origins, context).filter(
    ({ code }) => !(isOwnDoing && code === 'safe-typed-data'),
  )
  if (!alsoSignsFor) return risks
  // An old Safe hands its owners the bare message, so what a parent signs for it is the parent's own word too.
  const why =
    "Whoever gets that Safe's signature can use it as this Safe's too. To avoid that, approve on the chain instead."
  return [
    grave(
      'signs-for-both',
      `This signs the message for this Safe as well as for ${alsoSignsFor}`,
      why,
      alsoSignsFor,
    ),
    ...risks,
  ]
}

/** A bare hash that SignMessageLib marks as signed is as good as an owner's signature. */
function signatureRisks({ transaction, children }: Case, { words }: Knowledge): Risk[] {
  const digests = (transaction ? flatten(transaction.action) : []).flatMap((action) =>
    action.kind === 'sign-message' ? [action.digest] : [],
  )
  return children
    .filter(({ data }) => digests.includes(data))
    .map(({ data, child }) =>
      caution(
        'signs-for-child',
        `This is the Safe's signature on a proposal of ${nameIn(words, child.safe)}`,
        'It cannot be taken back, and anyone can use it there.',
        data,
      ),
    )
}

/** Every risk of signing `subject`, as far as is known. */
export function judge(subject: Case, knowledge: Knowledge): Risk[] {
  const { safe, state, simulation, recipients, queue, transaction, signed, later, children } = subject
  const context: RiskContext = {
    ...knowledge,
    safe,
    state,
    simulation,
    recipients,
    queue,
    isExplained: (hash) =>
      children.some(({ data }) => data === hash) ||
      (signed !== undefined && digestOf(signed.message) === hash),
  }
  return ranked([
    ...(transaction ? transactionRisks(transaction.fields, transaction.action, context) : []),
    ...later.flatMap((each) => laterRisks(each, context)),
    ...signedRisks(subject, context),
    ...signatureRisks(subject, knowledge),
    ...children.flatMap((each) => childRisks(each, subject, knowledge)),
  ])
}
