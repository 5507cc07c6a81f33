import type { Address, Hex } from 'viem'
import { toJson } from '../../core/json'
import type { Proposal } from '../../domain/proposals'
import { proposalIdOf } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import type { Row, Snapshot } from '../../domain/tables'
import { questionForOwner } from '../../safe/contractOwners'
import type { Action } from '../../safe/decode'
import { decodeCall, flatten } from '../../safe/decode'
import { readMessage } from '../../safe/decodeMessage'
import type { Payload } from '../../safe/hashes'
import type { Message } from '../../safe/messages'
import { digestOf } from '../../safe/messages'
import { messageRisks, transactionRisks } from '../../safe/risks'
import { type Circumstances, grave, type Risk } from '../../safe/risks/risk'
import { safeIdOf } from '../../safe/state'

type Subject = {
  safe: AddedSafe
  payload: Payload
  action?: Action
  message?: Message
  origins: readonly string[]
}

type Knowledge = Pick<Circumstances, 'words' | 'mine' | 'simulation' | 'recipients'> &
  Pick<Snapshot, 'proposals' | 'safes'> & { contacts?: Row<'contacts'> }

/** Approving a child Safe's hash carries all the risks of the transaction behind it. */
function childRisks(child: Proposal | undefined, { safes }: Knowledge, parent: Circumstances): Risk[] {
  const state = child && safes[safeIdOf(child)]?.state
  if (child?.payload.kind !== 'transaction' || !state) return []
  const { transaction } = child.payload
  return transactionRisks(transaction, decodeCall(transaction, child.safe, state.libraries), {
    ...parent,
    safe: child.safe,
    state,
    mine: [parent.safe],
    simulation: undefined,
    recipients: undefined,
  })
}

/** An old Safe hands its owners the bare message, so what a parent signs for it is the parent's own word too. */
function doubleUseRisks(parent: AddedSafe, message: Message, { proposals, safes }: Knowledge): Risk[] {
  const digest = digestOf(message)
  const child = Object.values(proposals).find((each) => {
    const state = safes[safeIdOf(each)]?.state
    return (
      each.chainId === parent.chainId &&
      each.payload.kind === 'message' &&
      state?.owners.includes(parent.safe) &&
      digestOf(each.payload.message) === digest &&
      questionForOwner(each, state.fallbackHandler).data === digest
    )
  })
  if (!child) return []
  return [
    grave(
      'signs-for-both',
      `This signs the message for this Safe as well as for ${child.safe}`,
      "Whoever gets that Safe's signature can use it as this Safe's too. To avoid that, approve on the chain instead.",
    ),
  ]
}

/** Every risk of signing `subject`, as far as is known. */
export function assess(
  { safe: added, payload, action, message, origins }: Subject,
  known: Knowledge,
): Risk[] {
  const { chainId, safe, state } = added
  const { words, mine, simulation, recipients } = known
  const heldBy = (hash: Hex): Proposal | undefined => known.proposals[proposalIdOf(chainId, hash)]
  const circumstances: Circumstances = {
    safe,
    state,
    mine,
    simulation,
    recipients,
    named: [
      ...(Object.keys(known.contacts?.names ?? {}) as Address[]),
      ...Object.values(known.safes).flatMap((each) => (each.chainId === chainId ? each.safe : [])),
    ],
    words:
      simulation?.outcome === 'succeeds'
        ? { ...words, tokens: { ...simulation.effects.tokens, ...words.tokens } }
        : words,
    isExplained: (hash) =>
      heldBy(hash)?.payload.kind === 'transaction' || (message !== undefined && digestOf(message) === hash),
  }
  const risks: Risk[] = []
  if (action && payload.kind === 'transaction') {
    risks.push(...transactionRisks(payload.transaction, action, circumstances))
    for (const each of flatten(action))
      if (each.kind === 'approve-hash') risks.push(...childRisks(heldBy(each.hash), known, circumstances))
  }
  if (message) {
    const text = message.kind === 'text' ? message.text : toJson(message)
    risks.push(
      ...doubleUseRisks(added, message, known),
      ...messageRisks(readMessage(message, state.libraries), text, origins, circumstances),
    )
  }
  return risks
}
