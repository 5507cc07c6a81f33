import { type Address, getAddress } from 'viem'
import { hex } from '../core/schemas'
import { ask } from './chain'
import { readAll } from './lens'
import type { Node } from './node'
import { addressFrom } from './parties'
import { readSlot } from './readSafe'
import { blockTagOf } from './send'

/** EIP-1967 */
const slots = {
  implementation: 0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbcn,
  beacon: 0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50n,
}

/** EIP-1167, and ERC-7511's form of it with PUSH0. */
const minimalProxy = /^0x(?:363d3d373d3d3d363d|365f5f375f5f365f)73([0-9a-f]{40})5af43d/

const mostHops = 3

async function nextOf(node: Node, contract: Address): Promise<Address | undefined> {
  const [implementation, beacon, code] = await Promise.all([
    readSlot(node, contract, slots.implementation),
    readSlot(node, contract, slots.beacon),
    ask(node, hex, 'eth_getCode', contract, blockTagOf(node)),
  ])
  const cloned = minimalProxy.exec(code)?.[1]
  if (cloned) return getAddress(`0x${cloned}`)
  return implementation ?? (beacon && (await readAll(node, [addressFrom(beacon, 'implementation')]))[0])
}

/** The contract whose code answers calls to `contract`: itself, unless it is an EIP-1967, beacon or minimal proxy. */
export async function implementationOf(node: Node, contract: Address, hops = 0): Promise<Address> {
  const next = hops < mostHops ? await nextOf(node, contract) : undefined
  return next ? implementationOf(node, next, hops + 1) : contract
}
