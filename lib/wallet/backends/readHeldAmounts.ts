import { assetKey, type PayoutQuestions } from '../../formats/payoutPlan'
import { readAll } from '../../node/lens'
import { balanceOf, heldOfNft } from '../../node/tokens'
import { type Engine, nodeOf, safeOf } from '../engine'
import { describeTokens } from '../review/describeTokens'

/** How much the Safe holds of each asset now, by `assetKey`. One whose contract does not say is left out. */
export async function readHeldAmounts(
  engine: Engine,
  { safe: id, assets }: { safe: string; assets: PayoutQuestions['assets'] },
): Promise<Record<string, bigint>> {
  const { chainId, safe } = safeOf(engine, id)
  const tokens = await describeTokens(engine, { chainId, tokens: assets.map(({ token }) => token) })
  const amounts = await readAll(
    nodeOf(engine, chainId),
    assets.map(({ token, id: tokenId }) =>
      tokenId === undefined
        ? balanceOf(token, safe)
        : heldOfNft(token, tokens[token]?.standard === 'erc1155' ? 'erc1155' : 'erc721', tokenId, safe),
    ),
  )
  return Object.fromEntries(
    assets.flatMap((asset, index) =>
      amounts[index] === undefined ? [] : [[assetKey(asset), amounts[index]]],
    ),
  )
}
