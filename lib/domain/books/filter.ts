import type { Address } from 'viem'
import type { Vocabulary } from '../../safe/describe'
import type { HistoryFilter } from '../backend'
import type { AddedSafe } from '../safes'
import { isEmpty, standingOf } from './doubts'
import { type LedgerEntry, partyOf } from './ledger'
import { amountOf, figureOf, titleOf } from './words'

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

const hasEveryWord = (texts: (string | undefined)[], wanted: string): boolean => {
  const text = texts.join('\n').toLowerCase()
  return wanted
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word))
}

const namesOf = ({ nameOf }: Vocabulary, address: Address): (string | undefined)[] => [
  address,
  nameOf(address),
]

function textsOf(words: Vocabulary, safe: AddedSafe, entry: LedgerEntry): (string | undefined)[] {
  const { txHash, safeTxHash, nonce, movements, signers = [], beneficiary, call } = entry
  const parties = [...signers, beneficiary, call?.to, ...movements.map((each) => partyOf(safe.safe, each))]
  return [
    ...[titleOf(words, entry, safe), txHash, safeTxHash, nonce === undefined ? undefined : `nonce ${nonce}`],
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
  return hasMovement && (!search.trim() || hasEveryWord(textsOf(words, safe, entry), search))
}
