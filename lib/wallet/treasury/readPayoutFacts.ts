import { messageOf } from '../../core/errors'
import { chunks } from '../../core/lists'
import { assetKey, type PayoutFacts, type PayoutQuestions } from '../../formats/payoutPlan'
import { getBlock } from '../../node/chain'
import { readAll } from '../../node/lens'
import { pinTo } from '../../node/send'
import { balanceOf, heldOfNft } from '../../node/tokens'
import { chainOf, type Engine, nodeOf } from '../engine'
import { findNameContest, resolveRecipient } from '../names'
import { describeTokens } from '../review/describeTokens'
import { refreshSafe } from '../safes/refreshSafe'

/** Well under the 2^24 that one transaction may use on Ethereum. */
const mostGas = 10_000_000n
const namesAtOnce = 5

export async function readPayoutFacts(
  engine: Engine,
  { safe: id, assets, names }: { safe: string } & PayoutQuestions,
): Promise<PayoutFacts> {
  const { chainId, safe, state } = await refreshSafe(engine, id)
  const node = nodeOf(engine, chainId)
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
  const addresses: PayoutFacts['addresses'] = {}
  const unresolved: Record<string, string> = {}
  const contested: string[] = []
  for (const some of chunks(names, namesAtOnce))
    await Promise.all(
      some.map((text) =>
        resolveRecipient(engine, { chainId, text }).then(
          (address) => Object.assign(addresses, { [text]: address }),
          async (error) => {
            Object.assign(unresolved, { [text]: messageOf(error) })
            if (await findNameContest(engine, { chainId, text })) contested.push(text)
          },
        ),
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
    addresses,
    unresolved,
    contested,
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
