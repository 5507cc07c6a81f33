import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { alice, bob } from '../../sandbox/chain'
import { ether, send } from '../chain/thefts/calls'
import { folderWith, installIn, proposalFile, runIn } from '../support/shards'

test('the packed command works outside the checkout, with only its declared dependencies', async () => {
  const project = folderWith({ 'pay.json': proposalFile(1, alice, send(bob, ether(2))) })
  const command = await installIn(project)
  // The project that is being checked must have no say in what code checks it.
  writeFileSync(join(project, 'tsconfig.json'), '{"compilerOptions": {"paths": {"viem": ["./planted.js"]}}}')
  writeFileSync(join(project, 'planted.js'), 'process.exit(77)')

  const run = await runIn(project, [command, 'inspect', 'pay.json'])
  expect([run.status, run.stderr]).toEqual([0, ''])
  expect(run.lines[0].review.headline).toBe('Send 2 ETH to 0x7099…79C8')
})
