import { type Address, getContractAddress, sliceHex } from 'viem'
import { unique } from '../../../core/lists'
import { getTransactionCount } from '../../../node/chain'
import { addressesInCode, addressesInData, addressesTouched } from '../../../node/leads'
import type { Node } from '../../../node/node'
import type { SimulatedBlock } from '../../../node/simulate'
import { libraryAbi } from '../../../safe/abi'
import type { Action } from '../../../safe/decode'
import { deploymentAt } from '../../../safe/deployments'
import { readCall } from '../../../safe/readCall'

const mostContractsOpened = 6
const mostLeads = 60

async function addressesDeployed(node: Node, from: Address, actions: readonly Action[]): Promise<Address[]> {
  const deployments = actions.filter(({ kind, account }) => kind === 'deploy' && account === from)
  if (deployments.length === 0) return []
  const nonce = await getTransactionCount(node, from)
  return deployments.map(({ call }, index) => {
    const [, bytecode, salt] = readCall(libraryAbi, call.data)?.args ?? []
    return bytecode && salt
      ? getContractAddress({ opcode: 'CREATE2', from, bytecode, salt })
      : getContractAddress({ from, nonce: nonce + BigInt(index) })
  })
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
