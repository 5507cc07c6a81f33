import { type Address, keccak256, parseEther, stringToHex } from 'viem'
import { addressInWord } from '../../lib/core/addresses'
import { rehearsalSender } from '../../lib/domain/rehearsal'
import { getCode } from '../../lib/node/chain'
import { runAs, setBalance } from '../../lib/node/impersonate'
import { read, readAll } from '../../lib/node/lens'
import type { Node } from '../../lib/node/node'
import { addressOf, creationAbi, encodeCreation, recipeFor } from '../../lib/safe/creation'
import { type InstallableVersion, installSafe } from './installSafe'

/** Nobody has their keys. The node's own accounts would not do: each approval would move the developer's nonces. */
export const playedOwners: { name: string; address: Address }[] = ['Alice', 'Bob', 'Carol'].map((name) => ({
  name,
  address: addressInWord(keccak256(stringToHex(`Shards rehearsal: ${name}`))),
}))

/** A 2-of-3 Safe with 100 ether. It has the same address each time, and one that is there is left as it is. */
export async function makeSafe(node: Node, version: InstallableVersion): Promise<Address> {
  const ownership = { owners: playedOwners.map(({ address }) => address), threshold: 2 }
  const recipe = recipeFor(ownership, 0n, [node.chainId], await installSafe(node, version))
  const [proxyCode] = await readAll(node, [read(recipe.factory, creationAbi, 'proxyCreationCode')])
  if (!proxyCode) throw new Error("The factory's code could not be read.")
  const safe = addressOf(recipe, proxyCode)
  if ((await getCode(node, safe)) !== '0x') return safe
  await setBalance(node, safe, parseEther('100'))
  await runAs(node, { from: rehearsalSender, to: recipe.factory, data: encodeCreation(recipe) })
  return safe
}
