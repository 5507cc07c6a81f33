// Sending as any account, which only a development node allows. anvil answers to Hardhat's names too.
import { type Address, type Hex, numberToHex, parseEther } from 'viem'
import { minute } from '../core/constants'
import { failure, isKind, messageOf } from '../core/errors'
import { hash, uint } from '../core/schemas'
import { sleep } from '../core/time'
import { ask, type CallRequest, getReceipt } from './chain'
import type { Node } from './node'
import { send } from './send'

export type Impersonated = CallRequest & { from: Address }

const gasMoney = parseEther('1')
const lookAgainAfter = 50

export const setBalance = (node: Node, of: Address, balance: bigint): Promise<unknown> =>
  send(node, 'hardhat_setBalance', [of, numberToHex(balance)])

/** An account that could not pay for the gas is given some ether first. */
export async function sendAs(node: Node, transaction: Impersonated): Promise<Hex> {
  const { from } = transaction
  await send(node, 'hardhat_impersonateAccount', [from]).catch((cause: unknown) => {
    const advice = 'A rehearsal needs anvil or Hardhat.'
    throw isKind(cause, 'node-refused')
      ? failure('unsupported', `The node does not let Shards act as ${from}. ${advice} ${messageOf(cause)}`, {
          cause,
        })
      : cause
  })
  const [balance, nonce] = await Promise.all([
    ask(node, uint, 'eth_getBalance', from, 'latest'),
    ask(node, uint, 'eth_getTransactionCount', from, 'pending'),
  ])
  if (balance < gasMoney) await setBalance(node, from, balance + gasMoney)
  // The node client retries, and the nonce keeps a second copy from running.
  return ask(node, hash, 'eth_sendTransaction', { ...transaction, nonce: numberToHex(nonce) })
}

/** Sends it, and waits until it has been mined and has succeeded. */
export async function runAs(node: Node, transaction: Impersonated): Promise<void> {
  const sent = await sendAs(node, transaction)
  for (const start = performance.now(); performance.now() - start < minute; await sleep(lookAgainAfter)) {
    const receipt = await getReceipt(node, sent)
    if (receipt?.status === 'reverted') throw failure('would-fail', `The transaction ${sent} reverted.`)
    if (receipt) return
  }
  throw failure('not-possible', `The node has not mined ${sent} in a minute. Turn its mining on.`)
}
