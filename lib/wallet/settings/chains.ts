import { builtInChains, type Chain, nodeUrls } from '../../core/chains'
import { invalid } from '../../core/errors'
import { chainId, parse } from '../../core/schemas'
import { ask } from '../../node/chain'
import { createNode } from '../../node/node'
import { chainSchema } from '../../protocol/settings'
import { chainsOf, settingsOf, type Wallet } from '../wallet'

async function checkNode(chain: Chain, url: string): Promise<void> {
  const { host } = new URL(url)
  const reported = await ask(createNode(chain, [url]), chainId, 'eth_chainId').catch(() => {
    throw invalid(`The node at ${host} does not answer, so nothing was saved.`)
  })
  if (reported !== chain.id) throw invalid(`The node at ${host} serves chain ${reported}, not ${chain.id}.`)
}

/** Adds or edits a chain. Each node that is new to it must report its id. */
export async function saveChain(wallet: Wallet, input: Chain): Promise<void> {
  const chain = parse(chainSchema, input, 'Network')
  const chains = chainsOf(wallet)
  const clash = chains.find(({ id, shortName }) => id !== chain.id && shortName === chain.shortName)
  if (clash) throw invalid(`${clash.name} already has the prefix "${chain.shortName}".`)
  const key = settingsOf(wallet).nodeKey
  const known = chains.filter(({ id }) => id === chain.id).flatMap((previous) => nodeUrls(previous, key))
  await Promise.all(
    nodeUrls(chain, key)
      .filter((url) => !known.includes(url))
      .map((url) => checkNode(chain, url)),
  )
  await wallet.store.chains.put(chain)
}

/** Removes one of the user's chains, or gives a built-in one its defaults back. */
export async function resetChain({ store }: Wallet, { id }: { id: number }): Promise<void> {
  const isOwn = !builtInChains.some((chain) => chain.id === id)
  if (isOwn && store.safes.all().some((safe) => safe.chainId === id))
    throw invalid('Remove the Safes on this network first.')
  await store.chains.remove(id)
}
