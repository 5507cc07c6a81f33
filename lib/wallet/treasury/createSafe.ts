import type { Address } from 'viem'
import { failure, invalid } from '../../core/errors'
import { briefAddress } from '../../core/text'
import type { SignerRef } from '../../domain/requests'
import { newTracked } from '../../domain/signers'
import { isDevelopmentNode } from '../../node/blocks'
import { account, read, readAll } from '../../node/lens'
import {
  addressOf,
  creationAbi,
  creationContracts,
  encodeCreation,
  type Recipe,
  recipeFor,
} from '../../safe/creation'
import type { Ownership } from '../../safe/settings'
import { chainOf, type Engine, nodeOf } from '../engine'
import { completeTransaction } from '../proposals/rehearse'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'

export type Creation = { recipe: Recipe; address: Address }

export async function planCreation(
  engine: Engine,
  { chainIds, salt, ...ownership }: Ownership & { chainIds: number[]; salt: bigint },
): Promise<Creation> {
  const [first] = chainIds
  if (!first) throw invalid('Choose at least one network.')
  const code = await Promise.all(
    chainIds.map((id) =>
      readAll(
        nodeOf(engine, id),
        creationContracts.map(({ address }) => account(address)),
      ),
    ),
  )
  const bare = chainIds.find((_, index) => code[index]?.every((each) => !each?.codeHash))
  if (bare && (await isDevelopmentNode(nodeOf(engine, bare)))) {
    const { name, rpcUrls } = chainOf(engine, bare)
    throw failure(
      'not-possible',
      `No version of Safe is deployed on ${name}. It is a development node, so you can install one with "shards dev --node ${rpcUrls[0]} --no-browser" and try again.`,
    )
  }
  const recipe = recipeFor(
    ownership,
    salt,
    chainIds,
    creationContracts.filter(({ codeHash }, index) =>
      code.every((chain) => chain[index]?.codeHash === codeHash),
    ),
  )
  const [proxyCode] = await readAll(nodeOf(engine, first), [
    read(recipe.factory, creationAbi, 'proxyCreationCode'),
  ])
  if (!proxyCode) throw failure('bad-reply', "The factory's code could not be read.")
  return { recipe, address: addressOf(recipe, proxyCode) }
}

type Deployment = Creation & { chainId: number; signer: SignerRef; name?: string }

async function deploy(
  engine: Engine,
  { recipe, address, chainId, signer, name = '' }: Deployment,
): Promise<string> {
  const from = signer.account
  const isOnItsWay = engine.store.transactions
    .all()
    .some((each) => each.status === 'pending' && each.chainId === chainId && each.creates?.safe === address)
  if (isOnItsWay)
    throw failure('not-possible', 'This Safe is already being deployed, so nothing more was sent.')
  const [existing] = await readAll(nodeOf(engine, chainId), [account(address)])
  if (existing?.codeHash)
    throw failure('not-possible', 'This Safe is already on the chain, so nothing was sent.')
  const { transaction, returned } = await completeTransaction(nodeOf(engine, chainId), {
    from,
    to: recipe.factory,
    data: encodeCreation(recipe),
  })
  if (BigInt(returned) !== BigInt(address))
    throw failure('would-fail', 'On this network the Safe would get another address, so nothing was sent.')
  return withWallet(engine, signer, async (session) => {
    await prepareSigner(engine, session, from, { chainId, purpose: 'send' })
    const hash = await sendTransaction(engine, session, transaction, { chainId })
    const description = `Create the Safe ${briefAddress(address)}`
    const tracked = newTracked({ chainId, from, hash, description }, engine.clock.now())
    await engine.store.commit(
      ({ transactions }) => transactions.put({ ...tracked, creates: { safe: address, name } }),
      { keep: true },
    )
    return tracked.id
  })
}

/** Returns the id of the tracked transaction. A second call waits until the wallet has answered the first. */
export const deploySafe = (engine: Engine, input: Deployment): Promise<string> =>
  engine.locks.drafting(`${input.chainId}:${input.address}`, () => deploy(engine, input))
