import { type ParseArgsConfig, parseArgs } from 'node:util'
import { messageOf } from '../lib/core/errors'

export const statuses = { done: 0, refused: 1, usage: 2, risky: 3 } as const

export type Status = (typeof statuses)[keyof typeof statuses]

export type Command = {
  /** One line, for the list of commands. */
  summary: string
  /** What follows the command's name. */
  usage: string
  options: [option: string, meaning: string][]
  run(args: string[]): Promise<Status>
}

/** The command line itself is wrong, so nothing was done. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>
type Config<Given extends Options> = { args: string[]; options: Given; allowPositionals: true }

export function parseOptions<const Given extends Options>(
  args: string[],
  options: Given,
): ReturnType<typeof parseArgs<Config<Given>>> {
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch (cause) {
    throw new UsageError(messageOf(cause).replaceAll('\n', ' '), { cause })
  }
}
