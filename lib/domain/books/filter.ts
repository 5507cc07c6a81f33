import type { Address } from 'viem'
import type { Vocabulary } from '../../safe/describe'
import type { HistoryFilter } from '../backend'
import type { AddedSafe } from '../safes'
import { isEmpty, standingOf } from './doubts'
import { type LedgerEntry, partyOf } from './ledger'
import { amountOf, figureOf, titleOf, totalsOf } from './words'

export function isOfKind(safe: Address, { cause, movements }: LedgerEntry, kind: HistoryFilter): boolean {
  if (kind === 'incoming') return movements.some(({ to }) => to === safe)
  return kind === 'all' || cause === (kind === 'multisig' ? 'owners' : 'module')
}

/** `from` and `until` are times, and `until` is the first that is left out. `token` is an address, or 'coin'. */
export type LedgerFilter = {
  kind: HistoryFilter
  showSpam: boolean
  from?: number
  until?: number
  token?: string
  party?: string
  search?: string
}

/** A short word is in nearly every hash, and a digit in nearly every amount. So a number has to be one, or one's whole part. */
function hasEveryWord(texts: (string | undefined)[], wanted: string): boolean {
  const all = texts.join('\n').toLowerCase()
  const prose = all.replace(/0x[\da-f…]+/g, '')
  const numbers = (prose.match(/\d[\d,]*(\.\d+)?/g) ?? []).map((number) => number.replaceAll(',', ''))
  return wanted
    .toLowerCase()
    .split(/\s+/)
    .every((word) => {
      if (/^0x|^(?=.*[a-f])[\da-f]{6,}$/.test(word)) return all.includes(word)
      if (!/^\d[\d,]*(\.\d*)?$/.test(word)) return prose.includes(word)
      const figure = word.replaceAll(',', '')
      return numbers.some(
        (number) => number === figure || number.startsWith(figure.includes('.') ? figure : `${figure}.`),
      )
    })
}

const namesOf = ({ nameOf }: Vocabulary, address: Address): (string | undefined)[] => [
  address,
  nameOf(address),
]

function textsOf(words: Vocabulary, safe: AddedSafe, entry: LedgerEntry): (string | undefined)[] {
  const { txHash, safeTxHash, movements, signers = [], beneficiary, call } = entry
  const parties = [...signers, beneficiary, call?.to, ...movements.map((each) => partyOf(safe.safe, each))]
  return [
    ...[titleOf(words, entry, safe), txHash, safeTxHash, entry.note?.text],
    ...totalsOf(safe.safe, entry).map(({ asset, change }) => figureOf(words.currency, asset, change)),
    ...parties.flatMap((address) => (address ? namesOf(words, address) : [])),
    ...movements.flatMap((each) => [
      amountOf(words.currency, each, each.amount),
      figureOf(words.currency, each, each.amount),
      each.token,
      each.memo,
    ]),
  ]
}

/** A token and a party have to meet in one movement. */
export function matches(
  words: Vocabulary,
  safe: AddedSafe,
  entry: LedgerEntry,
  filter: LedgerFilter,
): boolean {
  const { kind, showSpam, from, until, token, party = '', search = '' } = filter
  const { timestamp, movements } = entry
  if (!isOfKind(safe.safe, entry, kind) || (!showSpam && isEmpty(entry))) return false
  if (timestamp !== undefined && (timestamp < (from ?? timestamp) || timestamp >= (until ?? timestamp + 1)))
    return false
  const hasMovement =
    (!token && !party.trim()) ||
    movements.some(
      (each) =>
        (!token || token === (each.token ?? 'coin')) &&
        (!party.trim() ||
          (standingOf(safe.safe, entry, each) !== 'claimed' &&
            hasEveryWord(namesOf(words, partyOf(safe.safe, each)), party))),
    )
  const [phrase = '', nonce] = /\bnonce\s+(\d+)/i.exec(search) ?? []
  const rest = search.replace(phrase, '').trim()
  if (nonce !== undefined && entry.nonce !== BigInt(nonce)) return false
  return hasMovement && (!rest || hasEveryWord(textsOf(words, safe, entry), rest))
}
