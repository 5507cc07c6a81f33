import { limits } from './limits'

/** A scheme, the longest name that DNS takes, and a port. */
const longestOrigin = 267

/** The origin in someone's word of which site asked. Nothing if that is no web address. */
export function readOrigin(input: unknown): string | undefined {
  if (typeof input !== 'string' || input.length > limits.urlLength || !URL.canParse(input)) return undefined
  const { protocol, origin } = new URL(input)
  return ['http:', 'https:'].includes(protocol) && origin.length <= longestOrigin ? origin : undefined
}
