import Papa from 'papaparse'

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe, and so stays text. */
export const writeCsv = (fields: string[], rows: unknown[][]): string =>
  `${Papa.unparse({ fields, data: rows }, { escapeFormulae: /^'*[=+\-@\t\r]/ })}\r\n`
