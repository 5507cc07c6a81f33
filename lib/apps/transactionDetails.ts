import { size } from 'viem'
import { toJson } from '../core/json'
import { countedSignatures, isConfirmed, type TransactionProposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'

const party = (value: string): object => ({ value, name: null, logoUri: null })

const endings: Record<string, string | undefined> = {
  executed: 'SUCCESS',
  failed: 'FAILED',
  replaced: 'CANCELLED',
  spent: 'CANCELLED',
}

/** A proposal in the gateway's shape, which is what apps expect, whether or not there is a gateway. */
export function transactionDetails(proposal: TransactionProposal, { safe, state }: AddedSafe): unknown {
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
      txInfo: {
        type: 'Custom',
        to: party(to),
        dataSize: String(size(data)),
        value,
        methodName: null,
        isCancellation: to === safe && data === '0x',
      },
      txData: { to: party(to), value, hexData: data, dataDecoded: null, operation },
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
        rejectors: [],
        trusted: true,
      },
    }),
  )
}
