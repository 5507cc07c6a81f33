import { readFileSync, statSync } from 'node:fs'
import { usesGateway, usesService } from '../../lib/core/chains'
import { unique } from '../../lib/core/lists'
import { count } from '../../lib/core/text'
import { sleep } from '../../lib/core/time'
import { assertFileSize } from '../../lib/formats/input'
import { parseTeamJson, readTeamFile } from '../../lib/formats/teamFile'
import { decodeText } from '../../lib/formats/text'
import { type Engine, enabledChains, settingsOf } from '../../lib/wallet/engine'
import { type Command, type Status, statuses } from '../command'
import { openHeadless } from '../scratchEngine'
import { complain } from '../terminal'
import { checkRound } from './checkRound'
import { postAlarms } from './postAlarms'
import { printAlarms } from './printAlarms'
import { readOptions, type WatchOptions } from './readOptions'
import { openStateFile, type StateFile } from './stateFile'
import { setUpNetworks, takeTeamFile } from './takeTeamFile'

function hostsOf(engine: Engine): string {
  const urls = enabledChains(engine).flatMap((chain) => [
    ...chain.rpcUrls,
    ...(usesGateway(chain) ? [settingsOf(engine).gatewayUrl] : []),
    ...(usesService(chain) ? [chain.serviceUrl] : []),
  ])
  return unique(urls.map((url) => new URL(url).host)).join(', ')
}

async function round(
  engine: Engine,
  state: StateFile,
  { webhook }: WatchOptions,
): Promise<{ alarms: number; problems: string[] }> {
  let alarms = 0
  let refusal: string | undefined
  const problems = await checkRound(engine, async () => {
    const printed = await printAlarms(engine, state, { isPosted: webhook !== undefined })
    alarms += printed
    // A webhook that has failed in this round is asked again only for a new alarm.
    if (webhook && (printed > 0 || !refusal)) refusal = await postAlarms(state, webhook)
  })
  return { alarms, problems: refusal ? [...problems, refusal] : problems }
}

async function run(args: string[]): Promise<Status> {
  const options = readOptions(args)
  assertFileSize(statSync(options.file).size)
  const text = decodeText(readFileSync(options.file))
  const file = readTeamFile(parseTeamJson(text))
  const state = openStateFile(options.state)
  const engine = await openHeadless(state.area)
  await setUpNetworks(engine, file.team, options, state)
  await takeTeamFile(engine, text, file)
  complain([`Watching ${count(file.team.safes.length, 'Safe')} through ${hostsOf(engine)}.`])

  for (let told: string[] = []; ; await sleep(options.pause ?? 0)) {
    const { alarms, problems } = await round(engine, state, options)
    // An outage is told when it begins and when it ends, and not in each round.
    complain(problems.filter((problem) => !told.includes(problem)))
    if (told.length > 0 && problems.length === 0) complain(['Everything works again.'])
    told = problems
    if (options.pause !== undefined) continue
    if (alarms > 0) return statuses.risky
    return problems.length > 0 ? statuses.refused : statuses.done
  }
}

export const watchCommand: Command = {
  summary: "Watch a team file's Safes, and print one line of JSON for each alarm.",
  usage: '[--node URL]... [--webhook URL] [--state FILE] [--every SECONDS | --once] [--no-server] TEAM-FILE',
  options: [
    ['--node URL', "Read this node's chain through it alone. Give it once for each node."],
    ['--webhook URL', 'Also post each alarm there, as JSON.'],
    ['--state FILE', 'Where to remember what has been told. By default, TEAM-FILE.state.'],
    ['--every SECONDS', 'The pause between two rounds of checks. By default, 60.'],
    ['--once', 'Make one round. Exit with status 3 after an alarm, and else 1 if a check failed.'],
    ['--no-server', 'Ask no gateway or Transaction Service, and so see no proposal.'],
  ],
  run,
}
