// Runs an act on the chain with no help from Shards, to show that a case is what its name says.
import { toEventSelector } from 'viem'
import { owners } from '../../../sandbox/chain'
import { executeOutside } from '../../../sandbox/coOwner'
import { childOwners, type Scene, thief } from './scene'
import type { Act } from './theft'

const failures = ['ExecutionFailure(bytes32,uint256)', 'ExecutionFromModuleFailure(address)'].map(
  toEventSelector,
)

function loot({ chain, thiefSafe, usdc, dai, weth, vault, lender, deeds }: Scene) {
  return Promise.all([
    chain.client.getBalance({ address: thief }),
    chain.tokenBalance(dai, thiefSafe),
    ...[usdc, dai, weth, vault, lender, deeds].map((token) => chain.tokenBalance(token, thief)),
  ])
}

export async function runAct(scene: Scene, act: Act, transaction) {
  const { chain, safe } = scene
  async function execute(account, fields, signers = owners) {
    const { logs } = await executeOutside(chain, account, fields, signers)
    if (logs.some(({ topics }) => failures.includes(topics[0] as any)))
      throw new Error('The inner call reverted')
  }
  const before = await loot(scene)
  for (const call of act.queued ?? []) await execute(safe, call)
  try {
    if (transaction) await execute(safe, transaction)
  } catch (error: any) {
    if (!error.message.endsWith('reverted')) throw error
    return { reverts: true, pays: false }
  }
  if (act.child?.call) await execute(act.child.safe, act.child.call, childOwners)
  await act.later?.()
  return { reverts: false, pays: (await loot(scene)).some((amount, index) => amount > before[index]) }
}
