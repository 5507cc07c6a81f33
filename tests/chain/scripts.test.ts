// Files from the released forge, and commands for the released cast.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { getAddress, keccak256, parseAbi } from 'viem'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { readBatch, writeBatch } from '../../lib/formats/batch'
import { castCommand } from '../../lib/safe/castCommand'
import { batch, call, deployment } from '../../lib/safe/transactions'
import { safeOf } from '../../lib/wallet/engine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { readContract } from '../../lib/wallet/treasury/readContract'
import { accounts, bob, stranger } from '../../sandbox/chain'
import { fn } from '../support/calls'
import { foundryFolder, offline, runScript } from '../support/foundry'
import { noSimulation } from '../support/nodeProxy'
import { folderWith, inspectFiles, runIn, shards } from '../support/shards'
import { setUp, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const folder = mkdtempSync(join(tmpdir(), 'shards-forge-'))
afterAll(() => rmSync(folder, { recursive: true }))

const fieldsOf = ({ fields }) =>
  Object.fromEntries(fields.map(({ label, value }) => [label.split(',')[0], value]))

describe('a script that forge has run', () => {
  let safe: `0x${string}`
  let script: Awaited<ReturnType<typeof runScript>>
  beforeAll(async () => {
    safe = await chain.createSafe()
    script = await runScript(
      folder,
      chain,
      safe,
      `Oracle first = new Oracle();
       first.set(7);
       Oracle second = new Oracle();
       Oracle salted = new Oracle{salt: bytes32(uint256(1))}();
       Token(${chain.usdc}).transfer(address(second), 5);
       salted.set(9);
       second.set(8);`,
    )
  })
  const predicted = (index: number) => getAddress(script.run.transactions[index].contractAddress)
  const edited = (change: (run: any) => unknown) => {
    const run = structuredClone(script.run)
    change(run)
    return run
  }

  test.each([
    [
      'two senders',
      (run) => Object.assign(run.transactions[1].transaction, { from: stranger }),
      'sends from both',
    ],
    [
      'a call for another chain',
      (run) => Object.assign(run.transactions[1].transaction, { chainId: '0x1' }),
      'Call 2, it is for chain 1',
    ],
    ['no transactions', (run) => run.transactions.splice(0), 'No transactions'],
    [
      'a call without its data',
      (run) => delete run.transactions[1].transaction.input,
      'Call 2, it has no "input"',
    ],
    ['several chains', (run) => Object.assign(run, { deployments: [script.run] }), 'several chains'],
  ])('is refused with %s', (_, change, reason) => expect(() => readBatch(edited(change))).toThrow(reason))

  test('reads the same with "data" for "input", and cannot be exported as a batch file', () => {
    const older = edited((run) => {
      for (const { transaction } of run.transactions)
        Object.assign(transaction, { data: transaction.input, input: undefined })
    })
    const { calls } = readBatch(older)
    expect(calls).toEqual(readBatch(script.run).calls)
    expect(() => writeBatch({ chainId: chain.id, safe }, '', calls, 0)).toThrow('Call 1 is a deployment')
  })

  test('is refused for another Safe or chain, by inspect and by link', async () => {
    const other = await inspectFiles({ 'run.json': script.run }, '--safe', stranger)
    expect([other.status, other.lines[0].error]).toEqual([1, expect.stringContaining(`was run as ${safe}`)])
    const elsewhere = edited((run) => {
      run.chain = 5
      for (const { transaction } of run.transactions) delete transaction.chainId
    })
    const link = (...args: string[]) =>
      shards(folderWith({ 'run.json': elsewhere }), ['link', 'run.json', ...args])
    expect(await link('--safe', safe, '--node', chain.url)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('for chain 5'),
    })
    expect(await link('--safe', stranger, '--nonce', '0', '--safe-version', '1.4.1')).toMatchObject({
      status: 1,
      stdout: '',
    })
    expect(await link('--safe', safe)).toMatchObject({ status: 2, stdout: '' })
  })

  test('goes by a link to the owners, and deploys where its warning and its review say', async () => {
    const { stdout, stderr } = await shards(folder, [
      'link',
      script.path,
      '--safe',
      safe,
      '--node',
      chain.url,
      '--note',
      'Release 2',
    ])
    const withoutNode = await shards(folder, [
      'link',
      script.path,
      '--safe',
      safe,
      '--nonce',
      '0',
      '--safe-version',
      '1.4.1',
      '--note',
      'Release 2',
    ])
    expect(withoutNode.stdout).toBe(stdout)
    expect(stderr).toContain(
      `at ${predicted(0)} only if the Safe deploys nothing else first. Call 2 uses that address.`,
    )
    const [, moved] = new RegExp(
      `Call 3 deploys .Oracle. at (0x\\w+), and not at ${predicted(2)}.* Calls 5, 7 use Forge's address`,
    ).exec(stderr)

    const { engine, signer, proposal, node } = await setUp(chain, { safe })
    node.intercept = noSimulation
    await openShared(engine, { text: stdout })
    const [{ id }] = engine.store.proposals.all()
    const { calls } = await reviewSignable(engine, { signable: proposal(id), depth: 'checks' })
    expect(calls[1].text).toContain('set')
    await signProposal(engine, { id, signer: signer() })
    await executeProposals(engine, { ids: [id], signer: signer(bob) })
    await chain.client.waitForTransactionReceipt({ hash: proposal(id).status.hash, pollingInterval: 20 })

    const deployed = [0, 2, 3].map((index) => fieldsOf(calls[index]))
    expect(deployed.map((fields) => fields['New address'])).toEqual([predicted(0), moved, predicted(3)])
    for (const fields of deployed)
      expect(keccak256(await chain.client.getCode({ address: fields['New address'] }))).toBe(
        fields['Hash of the deployed code'],
      )
    const price = (address) =>
      chain.client.readContract({
        address,
        abi: parseAbi(['function price() view returns (uint256)']),
        functionName: 'price',
      })
    expect(await Promise.all([predicted(0), moved, predicted(3)].map(price))).toEqual([7n, 0n, 9n])
  })
})

test('link says in words that its file is missing or is a folder', async () => {
  const link = (file: string) =>
    shards(folder, ['link', file, '--safe', to, '--nonce', '0', '--safe-version', '1.4.1'])
  expect(await link('run.json')).toMatchObject({ status: 1, stderr: 'There is no file run.json.\n' })
  expect(await link('.')).toMatchObject({ status: 1, stderr: expect.stringContaining('is a folder') })
})

test('the ETH that goes to a salted deployment is said once', async () => {
  const world = await setUp(chain)
  const factory = '0x4e59b44847b379578588920cA78FbF26c0B4956C'
  const id = await world.propose([call(factory, `0x${'00'.repeat(32)}60016000f3`, 10n ** 18n)])
  const { calls } = await reviewSignable(world.engine, { signable: world.proposal(id), depth: 'checks' })
  expect(calls[0].text).toBe('Deploy a contract with 1 ETH')
})

test('a deployment behind a queued one is foreseen at the next address', async () => {
  const world = await setUp(chain)
  const { libraries } = safeOf(world.engine, world.safeId).state
  const ids = []
  for (const code of ['0x60016000f3', '0x60026000f3'] as const)
    ids.push(await world.propose([deployment(code, 0n, libraries)]))
  const { calls } = await reviewSignable(world.engine, { signable: world.proposal(ids[1]), depth: 'checks' })
  for (const id of ids) await signProposal(world.engine, { id, signer: world.signer(bob) })
  await executeProposals(world.engine, { ids, signer: world.signer(bob) })
  await chain.client.waitForTransactionReceipt({
    hash: world.proposal(ids[1]).status.hash,
    pollingInterval: 20,
  })
  expect(await chain.client.getCode({ address: fieldsOf(calls[0])['New address'] })).toBe('0x0000')
})

test.each(['1.1.1', '1.4.1'] as const)(
  'cast traces a failing call and a failing batch of a Safe %s to their reason',
  async (version) => {
    const { engine, safe, safeId } = await setUp(chain, { version })
    const failing = fn(chain.usdc, 'transfer(address,uint256)', to, 2n ** 200n)
    const reason = await chain.client.call({ account: safe, ...failing }).catch((error) => error.walk().data)
    for (const calls of [[failing], [call(to, '0x', 1n), failing]]) {
      const command = castCommand(
        { chainId: chain.id, safe, safeVersion: version },
        batch(calls, safeOf(engine, safeId).state.libraries),
      )
      const env = {
        ...offline(folder),
        ETH_RPC_URL: chain.url,
        PATH: `${foundryFolder('cast')}:${process.env.PATH}`,
      }
      const { stdout } = await runIn(folder, ['sh', '-c', command], env)
      expect(stdout).toMatch(new RegExp(`${chain.usdc}::.*\\n.*Revert.*${reason.slice(0, 10)}`))
    }
  },
)

test('a view function is read as the Safe, and a failure or an empty address says so', async () => {
  const { engine, safe, safeId } = await setUp(chain)
  const read = ({ to, data }, type = 'uint256') =>
    readContract(engine, { safe: safeId, to, data, outputs: [{ type }] })
  expect(JSON.parse((await read(fn(safe, 'getOwners()'), 'address[]'))[0])).toEqual(
    await chain.readSafe(safe, 'getOwners'),
  )
  await expect(read(fn(chain.usdc, 'transfer(address,uint256)', to, 2n ** 200n))).rejects.toThrow(
    'The call fails',
  )
  await expect(read(fn(to, 'price()'))).rejects.toThrow('no contract at that address')
})
