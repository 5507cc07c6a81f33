import { functionReader, standard } from './functionReader'
import { amountOf, party, say } from './reader'

const signatures = ['function requestRedeem(uint256 shares)'] as const

/** The figure can be taken for shares only where the contract is itself their token. */
export const redemptionRequest = functionReader(
  standard('of vaults that redeem on request'),
  signatures,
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
