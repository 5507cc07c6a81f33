// Foundry's released programs, kept off the network.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Chain } from '../../sandbox/chain'
import { fromRoot } from '../../sandbox/paths'
import { runIn } from './shards'

export const foundryFolder = (tool: string) =>
  fromRoot(
    `node_modules/@foundry-rs/${tool}-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}/bin`,
  )

export const offline = (home: string) => ({
  HOME: home,
  FOUNDRY_OFFLINE: 'true',
  FOUNDRY_DISABLE_NIGHTLY_WARNING: '1',
})

const scriptWith = (body: string) => `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;
interface Vm { function startBroadcast() external; function startBroadcast(address) external; function stopBroadcast() external; }
interface Token { function transfer(address, uint256) external returns (bool); }
contract Oracle {
    address public immutable owner = msg.sender;
    uint256 public price;
    function set(uint256 to) external { price = to; }
}
contract Run {
    function run() external {
        Vm vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
        vm.startBroadcast();
        ${body}
    }
}`

/** Makes a dry run of a script as `sender`, and gives the path of the file that forge wrote, with its content. */
export async function runScript(folder: string, chain: Chain, sender: string, body: string) {
  writeFileSync(join(folder, 'Run.sol'), scriptWith(body))
  const options = [
    '--tc',
    'Run',
    '--root',
    folder,
    '--rpc-url',
    chain.url,
    '--sender',
    sender,
    '--use',
    fromRoot('tests/support/solc.cjs'),
  ]
  const { status, stdout, stderr } = await runIn(
    folder,
    [join(foundryFolder('forge'), 'forge'), 'script', 'Run.sol', ...options],
    offline(folder),
  )
  if (status !== 0) throw new Error(stdout + stderr)
  const path = join(folder, `broadcast/Run.sol/${chain.id}/dry-run/run-latest.json`)
  return { path, run: JSON.parse(readFileSync(path, 'utf8')) }
}
