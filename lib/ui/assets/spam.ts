import { hasHiddenCharacters } from '../../core/text'
import type { Collectible, Holding } from '../../domain/backend'

// Spam advertises a site in its name, or hides characters to pass for another token.
const advertisement =
  /https?:|www\.|\.(com|org|net|io|xyz|app|site|top|vip|gift)\b|\b(claim|airdrop|visit|reward)s?\b/i

const isSuspect = (name: string): boolean => advertisement.test(name) || hasHiddenCharacters(name)

export const looksLikeSpam = ({ token, name, symbol, price }: Holding): boolean =>
  Boolean(token) && price === undefined && isSuspect(`${name} ${symbol}`)

export const looksLikeSpamNft = ({ collection }: Collectible): boolean => isSuspect(collection)
