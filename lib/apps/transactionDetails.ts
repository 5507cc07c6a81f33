import type { Address } from 'viem'
import { includesAddress } from '../core/addresses'
import { toJson } from '../core/json'
import {
  countedSignatures,
  delegateOf,
  isConfirmed,
  proposerOf,
  type TransactionProposal,
} from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import { decodeMultiSend } from '../safe/multiSend'
import type { SafeState } from '../safe/state'
import { type CallFacts, party, transactionInfo } from './transactionInfo'

/** What a proposal does not say of itself. */
export type DetailFacts = CallFacts & {
  execution?: { executor: Address; fee: bigint }
  rejectors?: Address[]
}

const partyOrNull = (value: string | undefined): object | null => (value ? party(value) : null)

const isTrustedLibrary = ({ payload: { transaction } }: TransactionProposal, state: SafeState): boolean =>
  includesAddress(state.libraries, transaction.to) &&
  !decodeMultiSend(transaction.data)?.some(({ operation }) => operation === 1)

const endings: Record<string, string | undefined> = {
  executed: 'SUCCESS',
  failed: 'FAILED',
  replaced: 'CANCELLED',
  spent: 'CANCELLED',
}

/** A proposal in the gateway's shape, which is what apps expect, whether or not there is a gateway. */
export function transactionDetails(
  proposal: TransactionProposal,
  { safe, state }: AddedSafe,
  facts: DetailFacts = {},
): unknown {
  const { dataDecoded = null, execution, rejectors = [] } = facts
  const { to, value, data, operation, nonce, refundReceiver, ...gas } = proposal.payload.transaction
  const { status, hash, createdAt } = proposal
  const isMined = status.step === 'executed' || status.step === 'failed'
  const confirmations = countedSignatures(proposal, state).map(({ owner, data: signature }) => ({
    signer: party(owner),
    signature,
    submittedAt: createdAt,
  }))
  return JSON.parse(
    toJson({
      safeAddress: safe,
      txId: `multisig_${safe}_${hash}`,
      txStatus:
        endings[status.step] ??
        (status.step !== 'open' || isConfirmed(proposal, state)
          ? 'AWAITING_EXECUTION'
          : 'AWAITING_CONFIRMATIONS'),
      txHash: isMined ? status.hash : null,
      executedAt: isMined ? status.at : null,
      txInfo: transactionInfo(proposal.payload.transaction, safe, facts),
      txData: {
        to: party(to),
        value,
        hexData: data === '0x' ? null : data,
        dataDecoded,
        operation,
        trustedDelegateCallTarget: operation === 1 ? isTrustedLibrary(proposal, state) : null,
        addressInfoIndex: null,
        tokenInfoIndex: null,
      },
      safeAppInfo: null,
      note: null,
      detailedExecutionInfo: {
        type: 'MULTISIG',
        submittedAt: createdAt,
        nonce: Number(nonce),
        ...gas,
        refundReceiver: party(refundReceiver),
        safeTxHash: hash,
        signers: state.owners.map(party),
        confirmationsRequired: state.threshold,
        confirmations,
        rejectors: rejectors.map(party),
        executor: partyOrNull(execution?.executor),
        fee: execution?.fee ?? 0n,
        payment: '0',
        gasTokenInfo: null,
        trusted: true,
        proposer: partyOrNull(proposerOf(proposal)),
        proposedByDelegate: partyOrNull(delegateOf(proposal)),
      },
    }),
  )
}
