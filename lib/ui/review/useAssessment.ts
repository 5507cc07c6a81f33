import { useMemo } from 'react'
import type { Address, Hex } from 'viem'
import { toJson } from '../../core/json'
import { unique } from '../../core/lists'
import { isPending, nonceOf, proposalIdOf, queueOf } from '../../protocol/proposals'
import { accountsOf } from '../../protocol/signers'
import { decodeCall, flatten, recipientOf } from '../../safe/decode'
import { readMessage } from '../../safe/decodeMessage'
import type { Simulation } from '../../safe/effects'
import { digestOf, type Message } from '../../safe/messages'
import { type Circumstances, messageRisks, type Risk, transactionRisks } from '../../safe/risks'
import { useRow, useRows, useTable } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import type { ReviewProps } from './Review'
import type { Reading } from './useReading'

export type Assessment = {
  risks: Risk[]
  simulation?: Simulation
  isChecking: boolean
  isOpen: boolean /** What is signed, off the chain or on it. */
  message?: Message
}

/** Risks from local facts at once, and more of them as the node's answers come. */
export function useAssessment(
  { safe, signable: { payload }, proposal, request }: ReviewProps,
  { action, words }: Reading,
): Assessment {
  const { chainId, state } = safe
  const proposals = useTable('proposals')
  const mine = accountsOf(useRows('connections'))
  const contacts = useRow('contacts', chainId)
  const safes = useRows('safes')
  const named = useMemo(
    () => [
      ...(Object.keys(contacts?.names ?? {}) as Address[]),
      ...safes.filter((each) => each.chainId === chainId).map((each) => each.safe),
    ],
    [contacts, safes, chainId],
  )
  const isOpen = !proposal || isPending(proposal)
  const transaction =
    payload.kind === 'transaction' && isOpen && payload.transaction.nonce >= state.nonce
      ? payload.transaction
      : undefined
  const actions = useMemo(() => (action ? flatten(action) : []), [action])

  const recipients = unique(actions.flatMap((each) => recipientOf(each) ?? []))
  const checked = useAnswer(
    'checkRecipients',
    transaction && recipients.length > 0 ? { safe: safe.id, recipients } : undefined,
  )
  // What runs before it is part of the question, so a change in the queue simulates again.
  const before = queueOf(Object.values(proposals), safe)
    .filter((each) => transaction && nonceOf(each) < transaction.nonce)
    .map(({ hash }) => hash)
  const simulated = useAnswer(
    'simulateTransaction',
    transaction && Object.assign({ safe: safe.id, transaction }, { before, nonce: state.nonce }),
  )
  const simulation = simulated.error
    ? ({ outcome: 'unknown', reason: simulated.error } as const)
    : simulated.data

  const signs = proposal?.signs ?? (request?.ask.kind === 'transaction' ? request.ask.signs : undefined)
  const message =
    payload.kind === 'message'
      ? payload.message
      : signs && actions.some((each) => each.kind === 'sign-message' && each.digest === digestOf(signs))
        ? signs
        : undefined
  const heldBy = (hash: Hex): (typeof proposals)[string] | undefined => proposals[proposalIdOf(chainId, hash)]
  const circumstances: Circumstances = {
    safe: safe.safe,
    state,
    mine,
    named,
    simulation,
    words:
      simulation?.outcome === 'succeeds'
        ? { ...words, tokens: { ...simulation.effects.tokens, ...words.tokens } }
        : words,
    recipients: checked.error ? { paidBefore: [], safesElsewhere: {} } : checked.data,
    isExplained: (hash) =>
      heldBy(hash)?.payload.kind === 'transaction' || (message !== undefined && digestOf(message) === hash),
  }

  // Approving a child Safe's hash carries all the risks of the transaction behind it.
  const approved = actions.flatMap((each) => {
    const child = each.kind === 'approve-hash' ? heldBy(each.hash) : undefined
    const childState =
      child && safes.find((added) => added.chainId === chainId && added.safe === child.safe)?.state
    if (child?.payload.kind !== 'transaction' || !childState) return []
    const { transaction: theirs } = child.payload
    return transactionRisks(theirs, decodeCall(theirs, child.safe, childState.libraries), {
      ...circumstances,
      safe: child.safe,
      state: childState,
      mine: [safe.safe],
      simulation: undefined,
    })
  })
  const origins =
    request && request.asker.via !== 'shards' ? [request.asker.origin] : (proposal?.origins ?? [])
  const risks = [
    ...(action && payload.kind === 'transaction'
      ? transactionRisks(payload.transaction, action, circumstances)
      : []),
    ...approved,
    ...(message
      ? messageRisks(
          readMessage(message, state.libraries),
          message.kind === 'text' ? message.text : toJson(message),
          origins,
          circumstances,
        )
      : []),
  ]
  return { risks, simulation, isOpen, message, isChecking: checked.isLoading || simulated.isLoading }
}
