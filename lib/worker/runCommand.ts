import type * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { parse } from '../core/schemas'
import { quote } from '../core/text'
import type { Engine } from '../wallet/engine'
import { commandInputs } from './commandInputs'
import { type Commands, commands } from './commands'

const isCommand = (name: string): name is keyof Commands => Object.hasOwn(commands, name)

export function runCommand(engine: Engine, name: string, input: unknown): unknown {
  if (!isCommand(name)) throw invalid(`There is no command ${quote(name)}.`)
  const schema: z.ZodMiniType = commandInputs[name]
  // The two tables agree name by name, which the checker cannot see through a union.
  const run = commands[name] as (engine: Engine, input: unknown) => unknown
  return run(engine, parse(schema, input, name))
}
