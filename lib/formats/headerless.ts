// Payouts with no header: "address amount" as Disperse takes it, or the five columns of CSV Airdrop.
import { namesSomeone, readRecord } from './csvRecords'
import { delimiters, type Header, linesOf } from './table'

const linesAboveFirstRow = 50

/** Disperse also parts an address from its amount by spaces or "=". */
const looseGap = /^( {0,20}[^\s,;|="#]{1,300})(?: {0,20}= {0,20}| {1,100})(?=[-+.\d])/gm
/** Its example mixes those with lines that have a comma. */
const commaGap = /^([^\s,;"#=]{1,300}),(?= ?[\d.]{1,120}$)/gm

function keysOf([first = '', second = '', third = '']: string[]): string[] | undefined {
  if (/^(native|erc-?(20|721|1155)|nft|)$/i.test(first) && namesSomeone(third))
    return ['tokentype', 'tokenaddress', 'receiver', 'amount', 'id']
  return namesSomeone(first) && /^[-+]?[.,]?\d/.test(second) && !namesSomeone(second)
    ? ['address', 'amount']
    : undefined
}

/** Only the first row is asked: a line of words above it might be a header that means something else. */
export function withoutHeader(text: string): { text: string; header: Header } | undefined {
  const first = linesOf(text, linesAboveFirstRow)
    .find((line) => /[^\s,;|]/.test(line) && !line.startsWith('#'))
    ?.slice(0, 10_000)
  if (!first) return undefined
  const isLoose = first.search(looseGap) === 0
  // A semicolon in the gap's place leaves a comma in the amount alone.
  const delimiter = isLoose ? ';' : [...first].find((character) => delimiters.includes(character))
  if (!delimiter) return undefined
  const parted = (lines: string): string =>
    (isLoose ? lines.replace(commaGap, '$1;') : lines).replace(looseGap, `$1${delimiter}`)
  const keys = keysOf(readRecord(parted(first), delimiter).values)
  return keys && { text: keys.length === 2 ? parted(text) : text, header: { index: -1, delimiter, keys } }
}
