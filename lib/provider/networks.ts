import * as z from 'zod/mini'
import { copiedId } from '../core/chains'
import { codes, failure, invalid } from '../core/errors'
import { address, chainId, orElse, parse } from '../core/schemas'
import { texts } from '../core/texts'
import type { AddedSafe } from '../domain/safes'
import { safeIdOf } from '../safe/state'
import { chainsOf, copiedIdOf, type Engine, enabledChains, isRehearsal } from '../wallet/engine'
import { askUser } from '../wallet/requests/askUser'
import { describeTokens } from '../wallet/review/describeTokens'
import { addSafe } from '../wallet/safes/addSafe'
import { lookForSafe } from '../wallet/safes/findSafes'
import { connectSite, editSite, safeOfSite } from '../wallet/sites/sites'
import { readAddedChain } from './addedChain'
import { type Context, connectedSafe, type Handlers } from './context'

/** The same address can have other owners on another chain, and is then another Safe. */
async function twinOn(
  engine: Engine,
  { safe, state, name }: AddedSafe,
  chainId: number,
): Promise<AddedSafe | undefined> {
  const added = engine.store.safes.get(safeIdOf({ chainId, safe }))
  if (added) return added
  const there = await lookForSafe(engine, { chainId, safe })
  const isSame =
    there.found === 'safe' &&
    there.state.threshold === state.threshold &&
    there.state.owners.toSorted().join() === state.owners.toSorted().join()
  return isSame ? addSafe(engine, { chainId, safe, name }) : undefined
}

async function switchTo(context: Context, wanted: number): Promise<null> {
  const { engine, id, asker, site } = context
  if (copiedIdOf(engine, site().chainId) === wanted) return null
  if (!enabledChains(engine).some((chain) => chain.id === wanted))
    throw failure('not-possible', texts.chainNotConfigured, { code: codes.unknownChain })
  if (context.isHosted)
    throw failure('not-possible', 'An app runs on the network of its Safe. Pick another Safe in Shards.', {
      code: codes.rejected,
    })
  const safe = safeOfSite(engine, site())
  // Only the user takes a site into a rehearsal or out of one.
  const crosses = [site().chainId, wanted].some((each) => isRehearsal(engine, each))
  const twin = safe && !crosses && (await twinOn(engine, safe, wanted))
  if (!safe) await editSite(engine, { origin: asker.origin, chainId: wanted })
  else if (twin) await connectSite(engine, { origin: asker.origin, safe: twin.id })
  else await askUser(engine, { id: `${id}:switch`, asker }, { kind: 'switch-chain', chainId: wanted })
  return null
}

const namedChain = orElse(chainId, undefined)
const assetSchema = z.object({
  type: z.string(),
  chainId: namedChain,
  options: z.object({ address, chainId: namedChain }),
})

export const networkHandlers: Handlers = {
  wallet_switchEthereumChain: (context, [input]) =>
    switchTo(context, parse(z.object({ chainId }), input, 'Switch').chainId),

  // A site never changes the nodes of a chain that Shards already has.
  async wallet_addEthereumChain(context, [input]) {
    const id = parse(z.object({ chainId }), input, 'Network').chainId
    const isCurrent = copiedIdOf(context.engine, context.site().chainId) === id
    if (chainsOf(context.engine).some((chain) => chain.id === id || (isCurrent && copiedId(chain) === id)))
      return switchTo(context, id)
    await askUser(context.engine, context, { kind: 'add-chain', chain: readAddedChain(input) })
    return null
  },

  async wallet_watchAsset(context, [input]) {
    const { chainId: id } = connectedSafe(context)
    const { type, options, ...asset } = parse(assetSchema, input, 'Asset')
    const other = [options.chainId, asset.chainId].find(
      (named) => named && named !== copiedIdOf(context.engine, id),
    )
    if (other) throw invalid(`The token is on chain ${other}, but the Safe is on chain ${id}.`)
    // The symbol and decimals are the token's own, whatever the site says.
    const facts =
      type === 'ERC20'
        ? (await describeTokens(context.engine, { chainId: id, tokens: [options.address] }))[options.address]
        : undefined
    if (facts?.standard !== 'erc20') throw invalid('Only an ERC-20 token on this network can be watched.')
    await askUser(context.engine, context, {
      kind: 'watch-asset',
      chainId: id,
      token: { address: options.address, symbol: facts.symbol, decimals: facts.decimals },
    })
    return true
  },
}
