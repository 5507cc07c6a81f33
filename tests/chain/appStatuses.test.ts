import { encodeFunctionData } from 'viem'
import { expect, test } from 'vitest'
import { transactionDetails } from '../../lib/apps/transactionDetails'
import { call } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { bob, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { setUp, useChain } from './harness'

const chain = useChain()

test("an app is told each of the gateway's five statuses when it applies", async () => {
  const world = await setUp(chain)
  async function statusOf(id: string) {
    await syncSafe(world.engine, { id: world.safeId })
    return transactionDetails(world.proposal(id), safeOf(world.engine, world.safeId)).txStatus
  }

  const paid = await world.propose([call(stranger, '0x', 1n)])
  const rival = await world.propose([call(stranger, '0x', 2n)], { nonce: 0n })
  expect(await statusOf(paid)).toBe('AWAITING_CONFIRMATIONS')
  await signProposal(world.engine, { id: paid, signer: world.signer(bob) })
  expect(await statusOf(paid)).toBe('AWAITING_EXECUTION')
  await executeOutside(chain, world.safe, { to: stranger, value: 1n })
  expect([await statusOf(paid), await statusOf(rival)]).toEqual(['SUCCESS', 'CANCELLED'])

  const data = encodeFunctionData({ abi: chain.contracts.Guestbook.abi, functionName: 'refuse' })
  const failing = await world.propose([call(chain.guestbook, data)], { safeTxGas: 50_000n })
  await executeOutside(chain, world.safe, { to: chain.guestbook, data, safeTxGas: 50_000n })
  expect(await statusOf(failing)).toBe('FAILED')
})
