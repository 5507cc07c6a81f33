import { assetKey, type PayoutFacts, type PayoutQuestions } from '../../formats/payoutPlan'
import { getBlock } from '../../node/chain'
import { readAll } from '../../node/lens'
import { pinTo } from '../../node/send'
import { balanceOf, heldOfNft } from '../../node/tokens'
import { chainOf, type Engine, nodeOf } from '../engine'
import { describeTokens } from '../review/describeTokens'
import { refreshSafe } from '../safes/refreshSafe'
import { resolvePayees } from './resolvePayees'
import { resolveSymbols } from './resolveSymbols'

/** Well under the 2^24 that one transaction may use on Ethereum. */
const mostGas = 10_000_000n

export async function readPayoutFacts(
  engine: Engine,
  { safe: id, assets: given, names, symbols: wanted = [] }: { safe: string } & PayoutQuestions,
): Promise<PayoutFacts> {
  const { chainId, safe, state } = await refreshSafe(engine, id)
  const node = nodeOf(engine, chainId)
  const symbols = await resolveSymbols(engine, { safe: id, symbols: wanted })
  const assets: PayoutQuestions['assets'] = [
    ...given,
    ...Object.values(symbols).flatMap((fits) => fits.flatMap(({ token }) => (token ? [{ token }] : []))),
  ]
  const [tokens, { gasLimit }] = await Promise.all([
    describeTokens(engine, { chainId, tokens: assets.map(({ token }) => token) }),
    getBlock(node),
  ])
  const balances = await readAll(
    pinTo(node, state.block),
    assets.map(({ token, id: tokenId }) =>
      tokenId === undefined
        ? balanceOf(token, safe)
        : heldOfNft(token, tokens[token]?.standard === 'erc1155' ? 'erc1155' : 'erc721', tokenId, safe),
    ),
  )
  // An ERC-721 reverts when it is asked who owns an id that does not exist, which does mean none.
  const figures = assets.map((asset, index) => ({
    key: assetKey(asset),
    amount: balances[index] ?? (tokens[asset.token]?.standard === 'erc721' ? 0n : undefined),
  }))
  const { currency, shortName, name } = chainOf(engine, chainId)
  return {
    tokens,
    symbols,
    ...(await resolvePayees(engine, { chainId, names })),
    held: {
      [assetKey({})]: state.balance,
      ...Object.fromEntries(
        figures.flatMap(({ key, amount }) => (amount === undefined ? [] : [[key, amount]])),
      ),
    },
    unreadable: figures.filter(({ amount }) => amount === undefined).map(({ key }) => key),
    network: { shortName, name },
    coinDecimals: currency.decimals,
    gasBudget: gasLimit / 2n < mostGas ? gasLimit / 2n : mostGas,
  }
}
