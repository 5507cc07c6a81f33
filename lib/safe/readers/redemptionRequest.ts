import { parseAbi } from 'viem'
import { functionReader, standard } from './functionReader'
import { amountOf, party, say } from './reader'

const abi = parseAbi(['function requestRedeem(uint256 shares)'])

/** The figure can be taken for shares only where the contract is itself their token. */
export const redemptionRequest = functionReader(
  standard('of vaults that redeem on request'),
  abi,
  ({ args: [shares] }, { to }, scene) =>
    scene.tokenAt(to)?.standard === 'erc20'
      ? {
          sentence: say`Ask to redeem ${amountOf(to, shares)}`,
          fields: [
            ['Amount', amountOf(to, shares)],
            ['Vault', party(to)],
          ],
        }
      : undefined,
)
