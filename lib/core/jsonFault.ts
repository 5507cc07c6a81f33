// Each engine words a syntax error in its own way, and V8 gives no position for the commonest ones.
import { quote } from './text'

export type JsonFault = { line: number; column: number; problem: string }

type Wanted = 'value' | 'name' | 'colon' | 'comma' | 'end'
type Fault = { at: number; problem: string }

const cutOff = 'the text ends too soon, so a part may be cut off'
const scalar = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|true|false|null)$/

/** The end of the quoted text that begins at `start`. */
function skipString(text: string, start: number): number | Fault {
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at] as string
    if (character === '"') return at + 1
    if (character === '\n' || character === '\r')
      return { at: start, problem: 'the quotation mark that opens here is not closed on its line' }
    if (character < ' ') return { at, problem: 'a tab or a control character stands inside quotation marks' }
    if (character !== '\\') continue
    if (!/^(["\\/bfnrt]|u[0-9a-fA-F]{4}|$)/.test(text.slice(at + 1, at + 6)))
      return { at, problem: 'a backslash inside quotation marks has to be written twice' }
    at++
  }
  return {
    at: start,
    problem: 'the quotation mark that opens here is never closed, so a part may be cut off',
  }
}

function unexpected(found: string, wanted: Wanted, closer: string | undefined, previous: string): string {
  if (previous === ',' && found === closer) return `no comma may stand before ${quote(found)}`
  const expected: Record<Wanted, string> = {
    value: 'a value, such as a number or text in double quotation marks,',
    name: 'a name in double quotation marks',
    colon: 'a colon',
    comma: `a comma or '${closer}'`,
    end: 'nothing more',
  }
  return `${expected[wanted]} should come here, not ${quote(found)}`
}

function scan(text: string): Fault | undefined {
  const token = /[[\]{}:,"]|[^[\]{}:," \t\r\n]+/g
  const closers: string[] = []
  const afterValue = (): Wanted => (closers.length > 0 ? 'comma' : 'end')
  let wanted: Wanted = 'value'
  let previous = ''
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match
    const closer = closers.at(-1)
    if (found === '"' && (wanted === 'value' || wanted === 'name')) {
      const end = skipString(text, match.index)
      if (typeof end !== 'number') return end
      token.lastIndex = end
      wanted = wanted === 'name' ? 'colon' : afterValue()
    } else if (found === closer && (wanted === 'comma' || previous === '[' || previous === '{')) {
      closers.pop()
      wanted = afterValue()
    } else if (wanted === 'value' && (found === '[' || found === '{')) {
      closers.push(found === '[' ? ']' : '}')
      wanted = found === '[' ? 'value' : 'name'
    } else if (wanted === 'value' && scalar.test(found)) wanted = afterValue()
    else if (wanted === 'colon' && found === ':') wanted = 'value'
    else if (wanted === 'comma' && found === ',') wanted = closer === ']' ? 'value' : 'name'
    else return { at: match.index, problem: unexpected(found, wanted, closer, previous) }
    previous = found
  }
  return wanted === 'end'
    ? undefined
    : { at: text.trimEnd().length, problem: previous ? cutOff : 'it is empty' }
}

/** The first thing that keeps `text` from being JSON. */
export function findJsonFault(text: string): JsonFault | undefined {
  const fault = scan(text)
  if (!fault) return undefined
  let [line, start] = [1, 0]
  for (let end = text.indexOf('\n'); end >= 0 && end < fault.at; end = text.indexOf('\n', start)) {
    line++
    start = end + 1
  }
  return { line, column: fault.at - start + 1, problem: fault.problem }
}
