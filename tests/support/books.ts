import Papa from 'papaparse'
import { booksCsv } from '../../lib/domain/books/booksCsv'
import { runQuery } from '../../lib/wallet/backends/queries'
import { readStatement } from '../../lib/wallet/books/readStatement'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'

export const rowsOf = (csv: string) =>
  Papa.parse<any>(csv.replace(/^\ufeff/, ''), { header: true, skipEmptyLines: true }).data

/** The exported file, row by row. */
export async function exported({ engine, safeId }, period = {}, others: string[] = []) {
  const statements = []
  for (const safe of [safeId, ...others]) statements.push(await readStatement(engine, { safe, ...period }))
  return rowsOf(booksCsv(statements))
}

export const ofType = (rows: any[], ...types: string[]) => rows.filter(({ type }) => types.includes(type))

/** History's first page. */
export async function ledger({ engine, safeId }, input = {}) {
  await syncSafe(engine, { id: safeId })
  return (await runQuery(engine, { name: 'ledger', input: { safe: safeId, filter: 'all', ...input } })).data
    .items
}

/** An `intercept` for a node that does not trace, as public ones do not. */
export const noTraces = ({ method }) =>
  method.startsWith('debug_') ? { error: { code: -32601, message: 'Method not found' } } : undefined
