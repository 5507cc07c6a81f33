import { functionReader, standard } from './functionReader'
import { amountOf, party, say } from './reader'

const signatures = ['function deposit() payable', 'function withdraw(uint256 amount)'] as const

export const wrappedSymbol = /^W(ETH|BNB|XDAI|POL|MATIC|AVAX)$/

/** Countless other contracts have these two functions, so the token's own facts have to fit. */
export const wrappedCoin = functionReader(
  standard('WETH'),
  signatures,
  ({ functionName, args }, { to, value }, scene) => {
    const facts = scene.tokenAt(to)
    if (facts?.standard !== 'erc20' || !wrappedSymbol.test(facts.symbol)) return undefined
    const amount = amountOf(to, functionName === 'deposit' ? value : args[0])
    return {
      sentence: functionName === 'deposit' ? say`Wrap into ${amount}` : say`Unwrap ${amount}`,
      fields: [
        ['Amount', amount],
        ['Token', party(to)],
      ],
    }
  },
)
