import { type Address, sliceHex } from 'viem'
import { unique } from '../../../core/lists'
import { getTransactionCount } from '../../../node/chain'
import { addressesInCode, addressesInData, addressesTouched } from '../../../node/leads'
import type { Node } from '../../../node/node'
import type { SimulatedBlock } from '../../../node/simulate'
import type { Action } from '../../../safe/decode'
import { deploymentAt } from '../../../safe/deployments'
import { isDeploying, newAddresses } from '../../../safe/newContracts'

const mostContractsOpened = 6
const mostLeads = 60

async function addressesDeployed(node: Node, from: Address, actions: readonly Action[]): Promise<Address[]> {
  if (!actions.some(isDeploying)) return []
  return [...newAddresses(actions, from, await getTransactionCount(node, from)).values()]
}

/** The addresses whose balances a transaction may change, most likely first, for a node that gives no logs. */
export async function findLeads(
  node: Node,
  account: Address,
  actions: readonly Action[],
  own: SimulatedBlock,
): Promise<Address[]> {
  const calls = actions.filter(({ kind }) => kind === 'unknown' || kind === 'read').map(({ call }) => call)
  // Whoever is paid the coin runs code too, but a long payout is not worth a request for each row.
  const payees = actions.filter(({ kind }) => kind === 'coin').map(({ call }) => call.to)
  const targets = unique([
    ...calls.map(({ to }) => to),
    ...(payees.length <= mostContractsOpened ? payees : []),
  ])
  const found = await Promise.all([
    addressesDeployed(node, account, actions),
    calls.flatMap(({ data }) => (data.length > 10 ? addressesInData(sliceHex(data, 4)) : [])),
    targets,
    ...targets.slice(0, mostContractsOpened).map((target) => addressesInCode(node, target)),
    targets.length > 0 ? addressesTouched(node, own) : [],
  ])
  return unique(found.flat())
    .filter((lead) => lead !== account && BigInt(lead) > 0xffffn && !deploymentAt(lead))
    .slice(0, mostLeads)
}
