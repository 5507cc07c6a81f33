// A site that was given a safeTxHash asks about it as if it were a chain hash.

import { numberToHex } from 'viem'
import { addressInWord, sameAddress } from '../../core/addresses'
import { second } from '../../core/constants'
import { CodedError, codes } from '../../core/errors'
import { asText, isRecord } from '../../core/json'
import { getTransactionCount, logSchema } from '../../node/chain'
import { isPending, isTransaction, type TransactionProposal } from '../../protocol/proposals'
import { decodeCall } from '../../safe/decode'
import { safeIdOf } from '../../safe/state'
import { syncSafe } from '../safes/syncSafe'
import { nodeOf, safeOf, type Wallet } from '../wallet'

/** ContractCreation(address), which CreateCall logs. */
const creationTopic = '0x4db17dd5e4732fb6da34a148104a592783ca119a1e7bb8829eba6cbadef0b511'

/** The proposal with this safeTxHash, or that this chain hash executed, with its status brought up to date. */
export async function findProposal(
  wallet: Wallet,
  chainId: number,
  hash: unknown,
): Promise<TransactionProposal | undefined> {
  const { proposals } = wallet.store
  const wanted = asText(hash).toLowerCase()
  const found =
    proposals.get(`${chainId}:${wanted}`) ??
    proposals
      .all()
      .find((each) => each.chainId === chainId && 'hash' in each.status && each.status.hash === wanted)
  if (!found) return undefined
  const id = safeIdOf(found)
  if (isPending(found))
    await wallet.cache
      .fetch(['settled', id], second, () => syncSafe(wallet, { id }).then(() => true))
      .catch(() => {})
  const current = proposals.get(found.id)
  return current && isTransaction(current) ? current : undefined
}

export async function receiptOf(
  wallet: Wallet,
  { chainId, safe, status }: TransactionProposal,
): Promise<Record<string, unknown> | null> {
  if (status.step === 'replaced' || status.step === 'spent')
    throw new CodedError(
      codes.transactionRejected,
      'The transaction was replaced: the owners executed another one with its nonce.',
    )
  if (status.step !== 'executed' && status.step !== 'failed') return null
  const receipt = await nodeOf(wallet, chainId).request('eth_getTransactionReceipt', [status.hash])
  if (!isRecord(receipt)) return null
  const creation = [receipt.logs]
    .flat()
    .map((log) => logSchema.safeParse(log).data)
    .find((log) => log?.topics[0] === creationTopic && sameAddress(log.address, safe))
  return {
    ...receipt,
    status: status.step === 'executed' ? '0x1' : '0x0',
    ...(creation && { contractAddress: addressInWord(creation.topics[1] ?? creation.data) }),
  }
}

/**
 * Clients work out a new contract's address from the sender and nonce of its transaction. Those of the
 * executing owner would give an address where there is nothing, so a deployment is told as the Safe's own.
 */
async function asDeployment(
  wallet: Wallet,
  { chainId, safe, status, payload }: TransactionProposal,
): Promise<object | undefined> {
  const action = decodeCall(payload.transaction, safe, safeOf(wallet, { chainId, safe }).state.libraries)
  if (action.kind !== 'deploy') return undefined
  const node = nodeOf(wallet, chainId)
  const nonce =
    status.step === 'executed'
      ? (await getTransactionCount(node, safe, status.block)) - 1n
      : await getTransactionCount(node, safe)
  return {
    from: safe,
    to: null,
    nonce: numberToHex(nonce),
    input: action.code,
    value: numberToHex(action.value),
  }
}

/** Clients insist on the hash that they asked for, and on every field of a real transaction. */
export async function transactionOf(
  wallet: Wallet,
  proposal: TransactionProposal,
  asked: unknown,
): Promise<unknown> {
  const { chainId, safe, hash, status, payload } = proposal
  const isOwnHash = asText(asked).toLowerCase() === hash
  const [real, deployment] = await Promise.all([
    'hash' in status ? nodeOf(wallet, chainId).request('eth_getTransactionByHash', [status.hash]) : null,
    asDeployment(wallet, proposal),
  ])
  if (isRecord(real) && (!isOwnHash || status.step !== 'sent'))
    return { ...real, ...deployment, ...(isOwnHash && { hash }) }
  if (!isOwnHash) return null
  const { to, value, data } = payload.transaction
  const unmined = { blockHash: null, blockNumber: null, transactionIndex: null }
  const unsigned = { gas: '0x0', gasPrice: '0x0', type: '0x0', v: '0x1b', r: '0x0', s: '0x0' }
  // No account reaches this nonce, so no client goes looking for a replacement of it.
  return {
    ...unmined,
    ...unsigned,
    hash,
    chainId: numberToHex(chainId),
    from: safe,
    to,
    value: numberToHex(value),
    input: data,
    nonce: '0x7fffffff',
    ...deployment,
  }
}
