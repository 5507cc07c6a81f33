// npm run bench [-- [--runs N] GROUP...]
import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { startSandbox } from '../../sandbox/sandbox'
import { firefoxInjection, firefoxPages } from './firefox'
import { history } from './history'
import { home } from './home'
import { injection } from './injection'
import { payouts, safeState } from './node'
import { apps, reads } from './pages'
import { polls } from './polls'
import { reading } from './reading'
import { recording } from './recording'
import { lists, opening } from './screens'
import { simulation } from './simulation'
import { finishedWork } from './storage'
import { header, type Line, rowOf, summarise } from './summary'

const groups = {
  injection,
  opening,
  safeState,
  reads,
  recording,
  lists,
  apps,
  payouts,
  simulation,
  reading,
  polls,
  history,
  home,
  finishedWork,
  firefoxInjection,
  firefoxPages,
}

const { values, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
})
const unknown = wanted.find((group) => !Object.hasOwn(groups, group))
if (unknown) throw new Error(`There is no group "${unknown}". Choose from ${Object.keys(groups).join(', ')}.`)
if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number, from 1.')

const lines = []
console.log(header)
for (const [group, measure] of Object.entries(groups)) {
  if (wanted.length > 0 && !wanted.includes(group)) continue
  const runs: Line[][] = []
  while (runs.length < Number(values.runs)) {
    const sandbox = await startSandbox()
    runs.push(await measure(sandbox))
    sandbox.close()
  }
  const summary = summarise(runs)
  lines.push(...summary)
  console.log(summary.map(rowOf).join('\n'))
  writeFileSync('.output/bench.json', `${JSON.stringify(lines, null, 2)}\n`)
}
process.exit(0)
