import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { alice, bob } from '../../sandbox/chain'
import { fromRoot } from '../../sandbox/paths'
import { ether, send } from '../chain/thefts/calls'
import { folderWith, proposalFile, runIn } from '../support/shards'

test('the packed command works outside the checkout, with only its declared dependencies', async () => {
  const project = folderWith({ 'pay.json': proposalFile(1, alice, send(bob, ether(2))) })
  const installed = join(project, 'node_modules/shards')
  mkdirSync(installed, { recursive: true })
  const packed = await runIn(fromRoot(), [
    'npm',
    'pack',
    '--silent',
    '--offline',
    '--no-update-notifier',
    '--pack-destination',
    project,
  ])
  await runIn(project, ['tar', '-xzf', packed.stdout.trim(), '-C', installed, '--strip-components=1'])
  const { bin, dependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'))
  for (const name of Object.keys(dependencies)) {
    const link = join(project, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(fromRoot('node_modules', name), link)
  }
  const command = join(project, 'shards')
  symlinkSync(join(installed, bin.shards), command)
  // The project that is being checked must have no say in what code checks it.
  writeFileSync(join(project, 'tsconfig.json'), '{"compilerOptions": {"paths": {"viem": ["./planted.js"]}}}')
  writeFileSync(join(project, 'planted.js'), 'process.exit(77)')

  const run = await runIn(project, [command, 'inspect', 'pay.json'])
  expect([run.status, run.stderr]).toEqual([0, ''])
  expect(run.lines[0].review.headline).toBe('Send 2 ETH to 0x7099…79C8')
})
