// npm run bench [-- GROUP...]
import { writeFileSync } from 'node:fs'
import { startSandbox } from '../../sandbox/sandbox'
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

const wanted = process.argv.slice(2)
const sandbox = await startSandbox()
const rounded = (value: number) => Number(value.toPrecision(3))
const lines = []

console.log('| What | Ours | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|')
for (const [group, measure] of Object.entries({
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
}))
  for (const { name, ours, baseline, target } of wanted.length === 0 || wanted.includes(group)
    ? await measure(sandbox)
    : []) {
    const ratio = ours / baseline
    lines.push({ name, ours, baseline, ratio, target })
    console.log(
      `| ${[name, rounded(ours), rounded(baseline), rounded(ratio), target, ratio <= target ? 'yes' : 'no'].join(' | ')} |`,
    )
  }
writeFileSync('.output/bench.json', `${JSON.stringify(lines, null, 2)}\n`)
process.exit(0)
