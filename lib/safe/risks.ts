import { uniqueBy } from '../core/lists'
import { type Action, flatten } from './decode'
import type { MessageMeaning } from './messageMeaning'
import { actionRisks } from './risks/ofActions'
import { differenceRisks } from './risks/ofDifferences'
import { ownMessageRisks } from './risks/ofMessages'
import { ownershipRisks } from './risks/ofOwnership'
import { recipientRisks } from './risks/ofRecipients'
import { repeatRisks } from './risks/ofRepeats'
import { simulationRisks } from './risks/ofSimulation'
import { grave, type RecipientFacts, type Risk, type RiskContext, riskKey } from './risks/risk'
import type { SafeTransaction } from './transactions'

export type { RecipientFacts, Risk, RiskContext }

const rankOf = ({ code, level }: Risk): number =>
  code === 'would-fail' ? 0 : { grave: 1, caution: 2, note: 3 }[level]

/** That it would fail comes first, and then the gravest. Of risks with one code and subject, the gravest stays. */
export const ranked = (risks: readonly Risk[]): Risk[] =>
  uniqueBy(
    risks.toSorted((a, b) => rankOf(a) - rankOf(b)),
    riskKey,
  )

export function transactionRisks(transaction: SafeTransaction, action: Action, context: RiskContext): Risk[] {
  const actions = flatten(action)
  const hasRefund =
    transaction.gasPrice > 0n || actions.some((each) => each.kind === 'execute' && each.gasPrice > 0n)
  const why =
    'The proposer chose its price, token and receiver. An ordinary transaction pays none: its executor does.'
  return ranked([
    ...simulationRisks(actions, context),
    ...actions.flatMap((each) => actionRisks(each, context)),
    ...(hasRefund ? [grave('refund', 'Pays a gas refund from the Safe', why)] : []),
    ...ownershipRisks(action, context, transaction.nonce),
    ...differenceRisks(transaction.nonce, action, context),
    ...recipientRisks(actions, context),
    ...repeatRisks(transaction.nonce, action, context),
  ])
}

/** @deprecated It knows nothing of another Safe whose transaction the message is. Use `reviewSignable`. */
export function messageRisks(
  meaning: MessageMeaning,
  text: string,
  origins: readonly string[],
  context: RiskContext,
): Risk[] {
  const inner =
    meaning.kind === 'safe-transaction'
      ? transactionRisks(meaning.transaction, meaning.action, { ...context, simulation: undefined })
      : []
  return ranked([...ownMessageRisks(meaning, text, origins, context), ...inner])
}

/** @deprecated It is now `RiskContext`. */
export type Circumstances = RiskContext
