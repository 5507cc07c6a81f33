/** A cell that a workbook holds as a number has no decimal mark to ask about. */
export type NumberKind = 'exact' | 'rounded'

/** One table as text. A workbook's has a name, and tells by row and column which cells are numbers. */
export type Worksheet = { text: string; name?: string; numbers?: (NumberKind | undefined)[][] }
