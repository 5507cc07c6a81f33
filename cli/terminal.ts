// All output passes through here, since a file, its name and a token's symbol can each hold a terminal's escape codes.
import { toJson } from '../lib/core/json'
import { hasHiddenCharacters, reveal } from '../lib/core/text'

const spelt: Record<string, string> = { '\t': '⟨U+0009⟩', '\n': '⟨U+000A⟩', '\r': '⟨U+000D⟩' }

/** A line break is spelt out too, or outside text could pass for a line of the review. */
const inert = (line: string): string => reveal(line).replace(/[\t\n\r]/g, (found) => spelt[found] ?? '')

let hasReaderLeft = false

// A reader that has seen enough, such as `head`, closes the pipe. The exit status still has to tell the risks.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  hasReaderLeft = true
})

export const isOutputClosed = (): boolean => hasReaderLeft

const textOf = (lines: readonly string[]): string => lines.map((line) => `${inert(line)}\n`).join('')

export const print = (lines: readonly string[]): void => void process.stdout.write(textOf(lines))
export const complain = (lines: readonly string[]): void => void process.stderr.write(textOf(lines))

const escaped = (character: string): string =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('')

/** JSON escapes only the first 32 control characters. The line still parses to the same value. */
export function printJson(value: unknown): void {
  const line = toJson(value).replace(/[^ -~]/gu, (found) =>
    hasHiddenCharacters(found) ? escaped(found) : found,
  )
  process.stdout.write(`${line}\n`)
}

export function columns(rows: readonly (readonly [string, string])[]): string[] {
  const width = rows.reduce((widest, [label]) => Math.max(widest, label.length), 0)
  return rows.map(([label, value]) => `  ${label.padEnd(width)}  ${value}`)
}

/** Writes to a pipe are not finished when they return. */
export async function flush(): Promise<void> {
  for (const stream of [process.stdout, process.stderr])
    await new Promise((resolve) => stream.write('', resolve))
}
