// Payouts with no header: "address amount" as Disperse takes it, or the five columns of CSV Airdrop.
import { namesSomeone, readRecord } from './csvRecords'
import { bare, delimiters, type Header, linesOf } from './table'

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

function readAs(text: string, row: string): { text: string; header: Header } | undefined {
  const isLoose = row.search(looseGap) === 0
  // A semicolon in the gap's place leaves a comma in the amount alone.
  const delimiter = isLoose ? ';' : [...row].find((character) => delimiters.includes(character))
  if (!delimiter) return undefined
  const parted = (lines: string): string =>
    (isLoose ? lines.replace(commaGap, '$1;') : lines).replace(looseGap, `$1${delimiter}`)
  const keys = keysOf(readRecord(parted(row), delimiter).values.map(bare))
  return keys && { text: keys.length === 2 ? parted(text) : text, header: { index: -1, delimiter, keys } }
}

/** The first line that reads as a row gives the columns. Those above it are rows too, since one may be mistyped. */
export function withoutHeader(text: string): { text: string; header: Header } | undefined {
  for (const line of linesOf(text, linesAboveFirstRow)) {
    const found = readAs(text, line.slice(0, 10_000))
    if (found) return found
  }
  return undefined
}
