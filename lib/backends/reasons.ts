import { asText, isRecord } from '../core/json'
import { reveal, shorten } from '../core/text'

/** The fields that hold a whole sentence. `error_msg` is from the proxy that guards the hosted service. */
const sentences = ['error_msg', 'detail', 'exception', 'message', 'nonFieldErrors']

function textsOf(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string')
}

function reasonsOf(body: unknown): string[] {
  if (!isRecord(body)) return Array.isArray(body) ? textsOf(body) : []
  const code = body.code ?? body.statusCode
  if (code !== undefined && body.message !== undefined) return [`${asText(code)}: ${asText(body.message)}`]
  // The Transaction Service lists its objections under the name of each field.
  return Object.entries(body).flatMap(([name, value]) => {
    if (sentences.includes(name)) return textsOf(value)
    return Array.isArray(value) ? textsOf(value).map((text) => `${name}: ${text}`) : []
  })
}

/** Why a backend said no, in its own words. It is empty when the body gives no reason. */
export const reasonOf = (body: unknown): string => reveal(shorten(reasonsOf(body).join(' '), 400))
