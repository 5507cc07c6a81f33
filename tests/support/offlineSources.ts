// Reviews on Ethereum's chain id with no node, so that a protocol is read at its published addresses.
import { getAddress } from 'viem'
import { toTransaction } from '../../lib/safe/transactions'
import { parseTypedData } from '../../lib/safe/typedData'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import type { Sources } from '../../lib/wallet/review/sources'

const filled = (digit: string) => getAddress(`0x${digit.repeat(40)}`)

export const [safe, friend, thief, clerk, fork, apes] = ['5', '7', '8', '9', '3', '4'].map(filled)
export const usdc = getAddress('0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48')
export const weth = '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2'
export const dai = '0x6B175474E89094C44Da98b954EedeAC495271d0F'

const tokens = {
  [usdc]: { standard: 'erc20', symbol: 'USDC', decimals: 6 },
  [weth]: { standard: 'erc20', symbol: 'WETH', decimals: 18 },
  [dai]: { standard: 'erc20', symbol: 'DAI', decimals: 18 },
  [apes]: { standard: 'erc721', symbol: 'APE' },
}

export const offlineSources = (moreTokens = {}, chainId = 1): Sources => ({
  chainId,
  currency: { symbol: 'ETH', decimals: 18 },
  stateOf: async () => ({}),
  queueOf: () => [],
  held: async () => undefined,
  names: { [safe]: 'Treasury', [friend]: 'Ann' },
  mine: [],
  tokens: { trusted: [], held: [] },
  describe: async (asked) =>
    Object.fromEntries(asked.map((token) => [token, moreTokens[token] ?? tokens[token]])),
})

const linesOf = ({ text, label, value, fields = [], calls = [] }: any): string[] => [
  text ?? `${label}: ${value}`,
  ...[...fields, ...calls].flatMap(linesOf),
]

async function review(payload, sources: Sources) {
  const found = await reviewWith(sources, { safe, payload })
  return {
    ...found,
    source: found.calls[0].source,
    /** Every sentence and field, at any depth. */
    lines: found.calls.flatMap(linesOf),
    warnings: found.risks
      .filter(({ level }) => level !== 'note')
      .map(({ level, code }) => `${level} ${code}`),
  }
}

export const reviewCall = ({ to, data, value = 0n }: any, sources = offlineSources()) =>
  review(
    {
      kind: 'transaction',
      transaction: toTransaction({ to: getAddress(to), data, value, operation: 0 }, 0n),
    },
    sources,
  )

export const reviewTyped = (typedData, sources = offlineSources()) =>
  review({ kind: 'message', message: { kind: 'typed', typedData: parseTypedData(typedData) } }, sources)
