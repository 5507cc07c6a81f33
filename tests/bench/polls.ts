// What waiting costs a node. The use cases and the scheduler run in Node, on a clock of their own.
import { getAddress, numberToHex } from 'viem'
import { builtInChains } from '../../lib/core/chains'
import { second } from '../../lib/core/constants'
import { domainOf } from '../../lib/domain/safes'
import { call, toTransaction } from '../../lib/safe/transactions'
import { jsonRpcSigner } from '../../lib/signers/jsonRpc'
import { createCache } from '../../lib/storage/cache'
import { openStore } from '../../lib/storage/store'
import { createEngine } from '../../lib/wallet/createEngine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { newProposal } from '../../lib/wallet/proposals/propose'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { pollSafe } from '../../lib/wallet/safes/pollSafe'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { accounts, alice, bob, type SafeOptions } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import type { Sandbox } from '../../sandbox/sandbox'
import { scheduleOnFakeClock } from '../support/fakeClock'
import { memoryArea } from '../support/memoryArea'
import { startNodeProxy } from '../support/nodeProxy'
import type { Line } from './measure'

export async function engineOn(chainId: number, nodeUrl: string, signerUrl = '') {
  const engine = createEngine(await openStore(memoryArea(), memoryArea()), {
    builtInProjectId: '',
    origin: 'chrome-extension://shards',
    show: async () => {},
    cache: createCache({ get: async () => undefined, set: async () => {} }),
    bridge: () => ({ request: () => Promise.reject(new Error('There is no browser here.')) }),
    signerOf: () => jsonRpcSigner(signerUrl),
  })
  for (const builtIn of builtInChains) await engine.store.chains.put({ ...builtIn, enabled: false })
  await engine.store.chains.put(chainSettings(chainId, nodeUrl, { backend: 'none' }) as any)
  return engine
}

async function engineWith({ chain, signer }: Sandbox, queued: number, options?: SafeOptions) {
  const node = await startNodeProxy(chain.url)
  const engine = await engineOn(chain.id, node.url, signer.url)
  const safe = await addSafe(engine, { chainId: chain.id, safe: await chain.createSafe(options) })
  for (let nonce = 0n; nonce < queued; nonce++) {
    const transaction = toTransaction(call(accounts[4], '0x', 1n), nonce)
    await engine.store.proposals.put(
      newProposal({ ...domainOf(safe), payload: { kind: 'transaction', transaction } }),
    )
  }
  return { engine, node, safe }
}

async function bytesOfQuietPoll(sandbox: Sandbox, owners: number, queued: number) {
  const { engine, node, safe } = await engineWith(sandbox, queued, {
    owners: Array.from({ length: owners }, (_, index) =>
      getAddress(numberToHex(0x20000 + index, { size: 20 })),
    ),
  })
  await pollSafe(engine, safe.id)
  await sandbox.chain.client.mine({ blocks: 1 })
  node.calls.length = 0
  await pollSafe(engine, safe.id)
  node.close()
  if (engine.store.safes.get(safe.id)?.state.block === safe.state.block)
    throw new Error('The poll read nothing.')
  return JSON.stringify(node.calls).length
}

async function requestsWhileWaiting(sandbox: Sandbox, blocks: number) {
  const { client } = sandbox.chain
  const { engine, node } = await engineWith(sandbox, 1)
  const [{ id }] = engine.store.proposals.all()
  await connectWallet(engine, { wallet: 'rpc', url: sandbox.signer.url })
  const connection = `rpc:${sandbox.signer.url}`
  await signProposal(engine, { id, signer: { connection, account: alice } })
  await client.setAutomine(false)
  await executeProposals(engine, { ids: [id], signer: { connection, account: bob } })
  // Blocks with no room for it leave it waiting.
  const { gasLimit } = await client.getBlock()
  await client.setBlockGasLimit({ gasLimit: 21_000n })
  node.calls.length = 0
  const { scheduler, pass } = scheduleOnFakeClock(engine)
  for (let block = 0; block < blocks; block++) {
    await pass(12 * second)
    await client.mine({ blocks: 1 })
  }
  const requests = node.calls.length
  const stepOf = () => engine.store.proposals.get(id)?.status.step
  const waited = stepOf()
  await client.setBlockGasLimit({ gasLimit })
  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
  await pass(13 * second)
  scheduler.stop()
  node.close()
  if (waited !== 'sent' || stepOf() !== 'executed') throw new Error(`It was ${waited}, and then ${stepOf()}.`)
  return requests
}

export async function polls(sandbox: Sandbox): Promise<Line[]> {
  return [
    {
      name: 'bytes to the node in a poll that finds no change, 50 owners and 500 queued',
      ours: await bytesOfQuietPoll(sandbox, 50, 500),
      baseline: await bytesOfQuietPoll(sandbox, 5, 50),
      target: 2,
    },
    {
      name: 'node requests while a transaction waits 5 minutes',
      ours: await requestsWhileWaiting(sandbox, 25),
      baseline: 25,
      target: 3,
    },
  ]
}
