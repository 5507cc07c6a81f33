import { type Command, type Status, statuses } from '../command'
import { print, printJson } from '../terminal'
import { asJson } from './asJson'
import { asText } from './asText'
import { inspectFiles } from './inspectFiles'
import { readOptions } from './readOptions'

async function run(args: string[]): Promise<Status> {
  const options = readOptions(args)
  const failing = options.failOn ? ['grave', options.failOn] : []
  let [isFirst, isRefused, isRisky] = [true, false, false]
  for await (const outcome of inspectFiles(options)) {
    if (options.isText) print([...(isFirst ? [] : ['', '']), ...asText(outcome)])
    else printJson(asJson(outcome))
    isFirst = false
    if ('error' in outcome) isRefused = true
    else if (outcome.review?.risks.some(({ level }) => failing.includes(level))) isRisky = true
  }
  // A refused file comes first: the others were judged without it.
  if (isRefused) return statuses.refused
  return isRisky ? statuses.risky : statuses.done
}

export const inspectCommand: Command = {
  summary: 'Read proposals, batches, payouts and address books, and review what would be signed.',
  usage: '[--node URL] [--text] [--fail-on grave|caution] [--safe ADDRESS] [--service URL] FILE...',
  options: [
    ['--node URL', 'Add all that this node can tell. No other host is contacted.'],
    ['--text', 'Print for people, and not one line of JSON for each file.'],
    ['--fail-on LEVEL', 'Exit with status 3 if a review has a risk of this level or a worse one.'],
    ['--safe ADDRESS', 'The Safe of the batch files that name none.'],
    ['--service URL', 'Fetch what a Safe{Wallet} link points to from this Transaction Service.'],
  ],
  run,
}
