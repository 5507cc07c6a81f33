import { useEffect, useMemo } from 'react'
import type { Address } from 'viem'
import { unique } from '../../core/lists'
import { isPending, liveQueueOf, nonceOf } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { accountsOf } from '../../domain/signers'
import type { Action } from '../../safe/decode'
import { flatten, recipientOf } from '../../safe/decode'
import type { Simulation } from '../../safe/effects'
import type { Message } from '../../safe/messages'
import { digestOf } from '../../safe/messages'
import type { RecipientFacts, Risk } from '../../safe/risks/risk'
import type { SafeTransaction } from '../../safe/transactions'
import { useStoredRow } from '../state/stored'
import { useRow, useRows, useTable } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import { assess } from './assess'
import type { ReviewProps } from './Review'
import type { Reading } from './useReading'

export type Assessment = {
  risks: Risk[]
  simulation?: Simulation
  /** The node's checks could still turn up a grave risk. */
  isChecking: boolean
  isOpen: boolean
  /** What is signed, off the chain or on it. */
  message?: Message
}

/** Asks again when the node is back. A full answer is never given up for one that an outage would spoil. */
function useRetryOnReturn(safe: AddedSafe, isIncomplete: boolean, retry: () => void): void {
  const isOffline = useRow('problems', `node:${safe.id}`) !== undefined
  useEffect(() => void (!isOffline && isIncomplete && retry()), [isOffline])
}

function useSimulation(safe: AddedSafe, transaction: SafeTransaction | undefined): Simulation | undefined {
  const before = liveQueueOf(useRows('proposals'), safe).filter(
    (each) => transaction && nonceOf(each) < transaction.nonce,
  )
  const { nonce, owners, threshold } = safe.state
  const { data, error, retry } = useAnswer(
    'simulateTransaction',
    transaction && { safe: safe.id, transaction },
    [before.map(({ hash }) => hash), { nonce, owners, threshold }],
  )
  useRetryOnReturn(safe, Boolean(error) || data?.outcome === 'unknown', retry)
  return useMemo(() => (error ? { outcome: 'unknown', reason: error } : data), [data, error])
}

function useRecipientFacts(safe: AddedSafe, recipients: Address[]): RecipientFacts | undefined {
  const { data, error, retry } = useAnswer(
    'checkRecipients',
    recipients.length > 0 ? { safe: safe.id, recipients } : undefined,
  )
  useRetryOnReturn(safe, Boolean(error || data?.gaps?.length), retry)
  return useMemo(() => (error ? { paidBefore: [], safesElsewhere: {}, gaps: [error] } : data), [data, error])
}

/** A transaction's message counts only if its call really signs that one. */
function messageIn(
  { signable: { payload }, proposal, request }: ReviewProps,
  actions: Action[],
): Message | undefined {
  if (payload.kind === 'message') return payload.message
  const signs = proposal?.signs ?? (request?.ask.kind === 'transaction' ? request.ask.signs : undefined)
  return signs && actions.some((each) => each.kind === 'sign-message' && each.digest === digestOf(signs))
    ? signs
    : undefined
}

/** Risks from local facts at once, and more of them as the node's answers come. */
export function useAssessment(props: ReviewProps, { action, words }: Reading): Assessment {
  const {
    safe,
    signable: { payload },
    proposal,
    request,
  } = props
  const proposals = useTable('proposals')
  const safes = useTable('safes')
  const connections = useRows('connections')
  const { row: contacts, isLoading: isReadingBook } = useStoredRow('contacts', safe.chainId)

  const isOpen = !proposal || isPending(proposal)
  const canRun = payload.kind === 'transaction' && isOpen && payload.transaction.nonce >= safe.state.nonce
  const actions = useMemo(() => (action ? flatten(action) : []), [action])
  const payees = useMemo(
    () => (canRun ? unique(actions.flatMap((each) => recipientOf(each) ?? [])) : []),
    [canRun, actions],
  )
  const simulation = useSimulation(safe, canRun ? payload.transaction : undefined)
  const recipients = useRecipientFacts(safe, payees)
  const message = messageIn(props, actions)
  const asker = request?.asker.via === 'shards' ? undefined : request?.asker.origin
  const origins = proposal?.origins

  const risks = useMemo(
    () =>
      assess(
        { safe, payload, action, message, origins: asker ? [asker] : (origins ?? []) },
        { proposals, safes, contacts, words, simulation, recipients, mine: accountsOf(connections) },
      ),
    [
      safe,
      payload,
      action,
      message,
      asker,
      origins,
      proposals,
      safes,
      contacts,
      words,
      simulation,
      recipients,
      connections,
    ],
  )
  return {
    risks,
    simulation,
    isOpen,
    message,
    isChecking: isReadingBook || (canRun && !simulation) || (payees.length > 0 && !recipients),
  }
}
