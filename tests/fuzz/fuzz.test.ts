import { fork } from 'node:child_process'
import { expect, test } from 'vitest'
import type { Report } from './child'

// Far above what any input needs. They are there to end a hang or a runaway, and not to measure speed.
const caps = { megabytes: 512, milliseconds: 10_000 }

/** Runs inputs in a process of its own, since only from outside can a loop that never ends be stopped. */
function runCapped(mode: string, { megabytes, milliseconds } = caps) {
  const child = fork('tests/fuzz/child.ts', [mode], {
    execArgv: ['--import', 'tsx', `--max-old-space-size=${megabytes}`],
    stdio: ['ignore', 'inherit', 'ignore', 'ipc'],
  })
  const outcome = { faults: [] as string[], read: new Set<string>(), refused: new Set<string>() }
  let current = 'starting'
  let timer: NodeJS.Timeout | undefined
  child.on('message', (report: Report) => {
    clearTimeout(timer)
    if ('begins' in report) {
      current = report.begins
      timer = setTimeout(() => child.kill('SIGKILL'), milliseconds)
    } else if (report.ends === 'read' || report.ends === 'refused') outcome[report.ends].add(report.reader)
    else outcome.faults.push(`${current}: ${report.ends}`)
  })
  return new Promise<typeof outcome>((resolve) =>
    child.on('close', (code, signal) => {
      clearTimeout(timer)
      if (code !== 0)
        outcome.faults.push(
          `${current}: ${signal === 'SIGKILL' ? 'out of time' : signal === 'SIGABRT' ? 'out of memory' : 'crashed'}`,
        )
      resolve(outcome)
    }),
  )
}

test('damaged input gives a result or a clear refusal, never a crash', async () => {
  const { faults, read, refused } = await runCapped('damaged')
  expect(faults.slice(0, 20)).toEqual([])
  // Or the damage would never get past a reader's first check, or never matter.
  expect([...read].sort()).toEqual([
    'app',
    'backup',
    'call data',
    'carried proofs',
    'deflated content',
    'eternal content',
    'file',
    'foreign',
    'key proof',
    'library',
    'link',
    'named proposal',
    'page',
    'team',
    'typed text',
  ])
  expect(refused.size).toBeGreaterThanOrEqual(6)
})

test('input that is built to be slow or huge stays under the caps', async () => {
  expect((await runCapped('hostile')).faults).toEqual([])
})

test("damaged and hostile input for each reader's functions and messages never throws, and stays under the caps", async () => {
  const { faults, read, refused } = await runCapped('protocols')
  expect(faults.slice(0, 20)).toEqual([])
  expect([[...read].sort(), [...refused]]).toEqual([['contract call', 'page'], ['page']])
})

test('the caps do stop a reader that hangs or hoards', async () => {
  const runs = [
    runCapped('hang', { ...caps, milliseconds: 200 }),
    runCapped('hoard', { ...caps, megabytes: 128 }),
  ]
  expect((await Promise.all(runs)).flatMap(({ faults }) => faults)).toEqual([
    'hang: out of time',
    'hoard: out of memory',
  ])
})
