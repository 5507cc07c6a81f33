import type { Address } from 'viem'
import { unique } from '../../core/lists'
import { type Cell, type CsvStyle, decimal, writeCsv } from '../../formats/writeCsv'
import { assetKey } from '../../safe/flows'
import { noteSources } from '../notes'
import { doubtOf, standingOf } from './doubts'
import { type Asset, changeOf, isUnlisted, type Movement, partyOf } from './ledger'
import type { AssetLine, Statement } from './statement'
import { decimalsOf, figureOf, symbolOf } from './words'

const columns = [
  ...['network', 'safe', 'safe_name', 'time_utc', 'type', 'description', 'party', 'party_name', 'own_safe'],
  ...['asset', 'token_address', 'token_id', 'amount', 'balance', 'memo', 'remark', 'nonce', 'signers'],
  ...['fee', 'fee_asset', 'fee_paid_by', 'transaction_hash', 'safe_tx_hash', 'note', 'note_source'],
] as const

type Row = Partial<Record<(typeof columns)[number], Cell>>
type Entry = Statement['entries'][number]

/** As spreadsheets read a date and time in any language. */
const timeOf = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : new Date(time).toISOString().slice(0, 19).replace('T', ' ')

const remarks = (...all: (string | false | undefined)[]): string => unique(all.filter(Boolean)).join('. ')

function rowsOf(statement: Statement, charged: Set<string>): Row[] {
  const { safe, currency, lines, names, ownSafes } = statement
  const balances = new Map(lines.map((line) => [assetKey(line), line.opening]))
  const named = (address: Address): string => (names[address] ? `${names[address]} (${address})` : address)
  const figure = (asset: Asset, amount: bigint): Cell => decimal(figureOf(currency, asset, amount))
  const notesOn = (asset: Asset): (string | false)[] => [
    isUnlisted(asset) && 'Unlisted token',
    decimalsOf(currency, asset) === undefined && 'In raw units',
  ]
  const ofAsset = (asset: Asset): Row => ({
    asset: symbolOf(currency, asset),
    token_address: asset.token,
    // A spreadsheet would round a long number.
    token_id: asset.id === undefined ? undefined : `#${asset.id}`,
  })

  function booked(asset: Asset, change: bigint): Row {
    const balance = (balances.get(assetKey(asset)) ?? 0n) + change
    balances.set(assetKey(asset), balance)
    return { ...ofAsset(asset), amount: figure(asset, change), balance: figure(asset, balance) }
  }

  function ofMovement(entry: Entry, movement: Movement): Row {
    const remark = remarks(
      doubtOf(safe, entry, movement)?.tag,
      movement.isRefund && 'Gas refund',
      (movement.isHearsay || !entry.place) && "A server's word, which the node does not show",
      ...notesOn(movement),
    )
    if (standingOf(safe, entry, movement) === 'claimed')
      return { type: 'Not counted', ...ofAsset(movement), remark }
    const [party, change] = [partyOf(safe, movement), changeOf(safe, movement)]
    return {
      type: change < 0n ? 'Out' : change > 0n ? 'In' : 'To itself',
      party,
      party_name: names[party],
      own_safe: ownSafes.includes(party) ? 'yes' : undefined,
      ...booked(movement, change),
      memo: movement.memo,
      remark,
    }
  }

  /** One chain transaction can serve several of the Safes, and its fee is paid once. */
  function feeOf({ fee, txHash }: Entry): Row {
    const key = `${statement.chainId} ${txHash}`
    if (!fee || charged.has(key)) return {}
    charged.add(key)
    return { fee: figure({}, fee.amount), fee_asset: currency.symbol, fee_paid_by: named(fee.payer) }
  }

  function ofEntry(entry: Entry): Row[] {
    const { cause, hasFailed, signers, beneficiary, module } = entry
    const moved = entry.movements.filter(({ amount }) => amount > 0n).map((each) => ofMovement(entry, each))
    const isKnown = entry.place && !entry.mayHideCoin
    const idle =
      cause === 'others' && entry.place
        ? []
        : [{ type: hasFailed ? 'Failed' : isKnown ? 'No movement' : 'Not known' }]
    const actor = beneficiary
      ? `Spending limit of ${named(beneficiary)}`
      : module && `Module ${named(module)}`
    return (moved.length > 0 ? moved : idle).map((row) => ({
      time_utc: timeOf(entry.timestamp),
      description: hasFailed ? `Failed: ${entry.title}` : entry.title,
      nonce: entry.nonce,
      signers: signers?.map(named).join(', ') ?? actor,
      transaction_hash: entry.txHash,
      safe_tx_hash: entry.safeTxHash,
      note: entry.note?.text,
      note_source: entry.note && noteSources[entry.note.source],
      ...feeOf(entry),
      ...row,
    }))
  }

  const ofBalance = (type: string, time: number | undefined, line: AssetLine, amount: bigint): Row => ({
    type,
    time_utc: timeOf(time),
    ...ofAsset(line),
    balance: figure(line, amount),
    remark: remarks(!line.isChecked && 'Not checked against the node', ...notesOn(line)),
  })

  return [
    ...statement.gaps.map((description) => ({ type: 'Notice', description })),
    ...lines.map((line) => ofBalance('Opening balance', statement.openedAt, line, line.opening)),
    ...statement.entries.flatMap(ofEntry),
    ...lines
      .filter(({ unexplained }) => unexplained !== 0n)
      .map((line) => ({
        type: 'Unexplained',
        time_utc: timeOf(statement.closedAt),
        description: 'The balance changed by this much with no transfer that Shards could find',
        ...booked(line, line.unexplained),
        remark: remarks(...notesOn(line)),
      })),
    ...lines.map((line) => ofBalance('Closing balance', statement.closedAt, line, line.closing)),
  ].map((row) => ({ network: statement.network, safe, safe_name: statement.name, ...row }))
}

/** For each asset, the opening `balance` and the sum of `amount` give the closing `balance`. */
export function booksCsv(statements: readonly Statement[], style?: CsvStyle): string {
  const charged = new Set<string>()
  const rows = statements.flatMap((statement) => rowsOf(statement, charged))
  return writeCsv(
    [...columns],
    rows.map((row) => columns.map((column) => row[column])),
    style,
  )
}
