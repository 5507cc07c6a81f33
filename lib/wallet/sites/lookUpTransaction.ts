// A site that was given a safeTxHash asks about it as if it were a chain hash.
import { numberToHex } from 'viem'
import { addressInWord, sameAddress } from '../../core/addresses'
import { second } from '../../core/constants'
import { CodedError, codes } from '../../core/errors'
import { isRecord } from '../../core/json'
import { logSchema } from '../../node/chain'
import { isPending, isTransaction, type TransactionProposal } from '../../protocol/proposals'
import { safeIdOf } from '../../safe/state'
import { syncSafe } from '../safes/syncSafe'
import { nodeOf, type Wallet } from '../wallet'

/** ContractCreation(address), which CreateCall logs. */
const creationTopic = '0x4db17dd5e4732fb6da34a148104a592783ca119a1e7bb8829eba6cbadef0b511'

/** The proposal with this safeTxHash, or that this chain hash executed, with its status brought up to date. */
export async function findProposal(
  wallet: Wallet,
  chainId: number,
  hash: unknown,
): Promise<TransactionProposal | undefined> {
  const { proposals } = wallet.store
  const wanted = String(hash).toLowerCase()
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

/** Clients insist on the hash that they asked for, and on every field of a real transaction. */
export async function transactionOf(
  wallet: Wallet,
  { chainId, safe, hash, status, payload }: TransactionProposal,
  asked: unknown,
): Promise<unknown> {
  const real =
    'hash' in status ? await nodeOf(wallet, chainId).request('eth_getTransactionByHash', [status.hash]) : null
  if (String(asked).toLowerCase() !== hash) return real
  if (isRecord(real) && status.step !== 'sent') return { ...real, hash }
  const { to, value, data } = payload.transaction
  const unmined = { blockHash: null, blockNumber: null, transactionIndex: null }
  // No account reaches this nonce, so no client goes looking for a replacement of it.
  return {
    ...unmined,
    hash,
    from: safe,
    to,
    value: numberToHex(value),
    input: data,
    nonce: '0x7fffffff',
    gas: '0x0',
    gasPrice: '0x0',
    type: '0x0',
    chainId: numberToHex(chainId),
    v: '0x1b',
    r: '0x0',
    s: '0x0',
  }
}
