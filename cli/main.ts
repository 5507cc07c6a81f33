import { messageOf } from '../lib/core/errors'
import { lookUp } from '../lib/core/json'
import { quote } from '../lib/core/text'
import { version } from '../package.json'
import { type Command, type Status, statuses, UsageError } from './command'
import { devCommand } from './dev/devCommand'
import { inspectCommand } from './inspect/inspectCommand'
import { linkCommand } from './link/linkCommand'
import { columns, complain, flush, print } from './terminal'
import { watchCommand } from './watch/watchCommand'

const commands: Record<string, Command> = {
  inspect: inspectCommand,
  link: linkCommand,
  watch: watchCommand,
  dev: devCommand,
}

const overview = (): string[] => [
  'Usage: shards COMMAND [--help]',
  '',
  ...columns(Object.entries(commands).map(([name, { summary }]) => [name, summary])),
]

const helpOf = (name: string, { summary, usage, options }: Command): string[] => [
  `Usage: shards ${name} ${usage}`,
  '',
  summary,
  '',
  ...columns(options),
]

function asksForHelp(args: string[]): boolean {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  return options.includes('--help') || options.includes('-h')
}

function answer(lines: string[]): Status {
  print(lines)
  return statuses.done
}

async function dispatch(args: string[]): Promise<Status> {
  const [name = '', ...rest] = args
  const command = lookUp(commands, name)
  const help = command ? helpOf(name, command) : overview()
  if (name === '--version') return answer([version])
  if (asksForHelp(args)) return answer(help)
  try {
    if (!command) throw new UsageError(name ? `There is no command ${quote(name)}.` : 'Name a command.')
    return await command.run(rest)
  } catch (error) {
    const isUsage = error instanceof UsageError
    complain([messageOf(error), ...(isUsage ? ['', ...help] : [])])
    return isUsage ? statuses.usage : statuses.refused
  }
}

/** Runs one command line, and ends the process. */
export async function main(args: string[]): Promise<never> {
  const status = await dispatch(args)
  await flush()
  // A socket to a node would keep the process alive.
  process.exit(status)
}
