import type { Address } from 'viem'
import { failure, invalid } from '../../core/errors'
import { shortAddress } from '../../core/text'
import { account, read, readAll } from '../../node/lens'
import type { SignerRef } from '../../protocol/requests'
import {
  addressOf,
  creationAbi,
  creationContracts,
  encodeCreation,
  type Recipe,
  recipeFor,
} from '../../safe/creation'
import type { Ownership } from '../../safe/settings'
import { completeTransaction } from '../proposals/prepareExecution'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'
import { trackTransaction } from '../transactions/trackTransaction'
import { nodeOf, type Wallet } from '../wallet'

export type Creation = { recipe: Recipe; address: Address }

export async function planCreation(
  wallet: Wallet,
  { chainIds, salt, ...ownership }: Ownership & { chainIds: number[]; salt: bigint },
): Promise<Creation> {
  const [first] = chainIds
  if (!first) throw invalid('Choose at least one network.')
  const code = await Promise.all(
    chainIds.map((id) =>
      readAll(
        nodeOf(wallet, id),
        creationContracts.map(({ address }) => account(address)),
      ),
    ),
  )
  const recipe = recipeFor(
    ownership,
    salt,
    chainIds,
    creationContracts.filter(({ codeHash }, index) =>
      code.every((chain) => chain[index]?.codeHash === codeHash),
    ),
  )
  const [proxyCode] = await readAll(nodeOf(wallet, first), [
    read(recipe.factory, creationAbi, 'proxyCreationCode'),
  ])
  if (!proxyCode) throw failure('bad-reply', "The factory's code could not be read.")
  return { recipe, address: addressOf(recipe, proxyCode) }
}

/** Returns the id of the tracked transaction. */
export async function deploySafe(
  wallet: Wallet,
  { recipe, address, chainId, signer }: Creation & { chainId: number; signer: SignerRef },
): Promise<string> {
  const from = signer.account
  const { transaction, returned } = await completeTransaction(nodeOf(wallet, chainId), {
    from,
    to: recipe.factory,
    data: encodeCreation(recipe),
  })
  if (BigInt(returned) !== BigInt(address))
    throw failure('would-fail', 'On this network the Safe would get another address, so nothing was sent.')
  return withWallet(wallet, signer, async (session) => {
    await prepareSigner(wallet, session, from, { chainId, purpose: 'send' })
    const hash = await sendTransaction(wallet, session, transaction, { chainId })
    await trackTransaction(wallet, {
      chainId,
      from,
      hash,
      description: `Create the Safe ${shortAddress(address)}`,
    })
    return `${chainId}:${hash}`
  })
}
