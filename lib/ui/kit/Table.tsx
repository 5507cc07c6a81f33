import type { ReactNode } from 'react'

export type Column<Row> = {
  title: string
  /** `figure` stands at the right, and `index` is as narrow as it can be. */
  kind?: 'figure' | 'index'
  cell(row: Row): ReactNode
  /** What stands under the column, such as its sum. */
  footer?: ReactNode
}

type Props<Row> = {
  label: string
  caption?: ReactNode
  columns: Column<Row>[]
  rows: readonly Row[]
  /** A second line for each row, across all but the first column. */
  detail?(row: Row): ReactNode
}

export function Table<Row>({ label, caption, columns, rows, detail }: Props<Row>): ReactNode {
  const cells = (content: (column: Column<Row>) => ReactNode): ReactNode =>
    columns.map((column) => (
      <td key={column.title} data-kind={column.kind}>
        {content(column)}
      </td>
    ))
  return (
    <table className="table" aria-label={label}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {columns.map(({ title, kind }) => (
            <th key={title} scope="col" data-kind={kind}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      {rows.map((row, index) => (
        <tbody key={index}>
          <tr>{cells(({ cell }) => cell(row))}</tr>
          {detail && (
            <tr className="detail">
              <td />
              <td colSpan={columns.length - 1}>{detail(row)}</td>
            </tr>
          )}
        </tbody>
      ))}
      {columns.some(({ footer }) => footer) && (
        <tfoot>
          <tr>{cells(({ footer }) => footer)}</tr>
        </tfoot>
      )}
    </table>
  )
}
