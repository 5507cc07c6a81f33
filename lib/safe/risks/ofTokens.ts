import type { Address } from 'viem'
import { hasHiddenCharacters } from '../../core/text'
import { symbolOf } from '../describe'
import { caution, grave, type Risk, type RiskContext } from './risk'

// Cyrillic, Greek, Lisu and Cherokee capitals, and digits, beside the Latin letters that they are drawn like.
const imitations = 'АВЕКМНОРСТУХЅІԀՍΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹꓐꓚꓓꓰꓧꓢꓔꓴꓪᎠᎬᎻᏚᎢᏟ₮01L'
const imitated = 'ABEKMHOPCTYXSIDUABEZHIKMNOPTYXCBCDEHSTUWDEHSTCTOII'

/** A symbol as the eye takes it in. */
const looksOf = (symbol: string): string =>
  Array.from(
    symbol
      .normalize('NFKD')
      .toUpperCase()
      .replace(/[\p{M}\p{C}\p{Z}]/gu, ''),
    (character) => imitated[imitations.indexOf(character)] ?? character,
  ).join('')

function copiedSymbolRisks(token: Address, { words, tokens, famous }: RiskContext): Risk[] {
  const looks = looksOf(words.tokens[token]?.symbol ?? '')
  if (!looks || !tokens || tokens.trusted.includes(token) || famous?.includes(token)) return []
  const isTwin = (other: Address): boolean =>
    other !== token && looksOf(words.tokens[other]?.symbol ?? '') === looks
  const trusted = tokens.trusted.find(isTwin)
  // Among tokens that are merely held, either may be the copy, and pools of one maker all share a symbol.
  const original = trusted ?? tokens.held.find(isTwin)
  if (!original) return []
  return [
    (trusted ? grave : caution)(
      'copied-symbol',
      `This is not the ${symbolOf(words, original)} that you ${trusted ? 'know' : 'hold'}`,
      `This token is ${token}, and the other is ${original}. Anyone can give a token any symbol.`,
      token,
    ),
  ]
}

export const tokenRisks = (token: Address, context: RiskContext): Risk[] => [
  ...(hasHiddenCharacters(context.words.tokens[token]?.symbol ?? '')
    ? [
        grave(
          'hidden-characters',
          "A token's name hides characters",
          'Hidden and direction-changing characters let a fake pass for a real token.',
          token,
        ),
      ]
    : []),
  ...copiedSymbolRisks(token, context),
]
