import { CodedError, codes, failure, invalid } from './errors'
import { findJsonFault } from './jsonFault'
import { limits } from './limits'

/** JSON with each bigint as a decimal string. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, (_, entry) => (typeof entry === 'bigint' ? entry.toString() : entry), indent)

/** `String` throws on an outside object that has a field named "toString". */
export const asText = (value: unknown): string => (typeof value === 'object' ? toJson(value) : String(value))

function endOfString(text: string, start: number): number {
  let at = start + 1
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1
  return at + 1
}

/** The comments that people put above a file's content. */
const comments = /^(\s*(?:\/\/[^\n]*\n|#[^\n]*\n|\/\*[^*]*(?:\*(?!\/)[^*]*)*\*\/))+/

const afterComments = (text: string): string => text.slice(comments.exec(text.slice(0, 5000))?.[0].length)

/** Whether it is meant as a JSON object, even with a comment on top. */
export const isMeantAsJson = (text: string): boolean => afterComments(text).trimStart().startsWith('{')

function notJson(text: string, cause: unknown): CodedError {
  if (afterComments(text) !== text)
    return failure('invalid-input', 'This JSON has a comment on top, and JSON allows none. Remove it.', {
      spot: { line: 1 },
      cause,
    })
  const fault = findJsonFault(text)
  if (!fault) return invalid('This is not valid JSON.', cause)
  const { problem, ...spot } = fault
  const message = `This is not valid JSON. Line ${spot.line}, column ${spot.column}: ${problem}.`
  return failure('invalid-input', message, { spot, cause })
}

/**
 * Parses JSON from outside. Deep nesting is refused before anything recurses into it, and an integer
 * that a float cannot hold comes back as its digits.
 */
export function parseJson(text: string, nesting: number = limits.nesting): unknown {
  const token = /["[\]{}]|-?\d[\d.eE+-]*/g
  const parts: string[] = []
  let copied = 0
  let depth = 0
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match
    if (found === '"') token.lastIndex = endOfString(text, match.index)
    else if (found === ']' || found === '}') depth--
    else if (found === '[' || found === '{') {
      if (++depth > nesting)
        throw new CodedError(
          codes.invalidParams,
          `The JSON is nested deeper than the limit of ${nesting} levels.`,
        )
    } else if (found.length > 15 && !Number.isSafeInteger(Number(found))) {
      parts.push(text.slice(copied, match.index), `"${found}"`)
      copied = token.lastIndex
    }
  }
  try {
    return JSON.parse(parts.join('') + text.slice(copied))
  } catch (error) {
    throw notJson(text, error)
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Looks up outside text in a table without reaching "constructor" and its kin. */
export const lookUp = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined

/** The fields of an outside value, each still to be checked. Anything but an object has none. */
export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {})
