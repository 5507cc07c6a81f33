// A button that was pressed twice, too late or in a second window moves nothing.
import { expect, test } from 'vitest'
import { call } from '../../lib/safe/transactions'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { propose } from '../../lib/wallet/proposals/propose'
import { draftRequest } from '../../lib/wallet/requests/draftRequest'
import { rejectRequests } from '../../lib/wallet/requests/rejectRequests'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { readBackupFile, writeBackupFile } from '../../lib/wallet/treasury/backupFile'
import { deploySafe, planCreation } from '../../lib/wallet/treasury/createSafe'
import { look } from '../../lib/wallet/watch'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { openEngine, pauseMining, setUp, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]

async function asked() {
  const world = await setUp(chain)
  const reply = world.call('eth_sendTransaction', [{ from: world.safe, to, value: '0x1' }])
  const { id: request } = await world.nextRequest()
  const { signable } = draftRequest(world.engine, { request, choices: {} })
  const sign = (changes = {}) =>
    propose(world.engine, {
      request,
      signable: { ...signable, ...changes },
      action: { kind: 'sign', signer: world.signer() },
    })
  const execute = (id: string) => executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  return { ...world, reply, request, sign, execute }
}

test('a request that was rejected in one window is not signed from another', async () => {
  const { engine, request, sign, reply, holder } = await asked()
  await rejectRequests(engine, { ids: [request] })
  await expect(sign()).rejects.toThrow('no longer waiting for review')
  expect(await reply).toMatchObject({ code: 4001 })
  expect([engine.store.proposals.all(), holder.count('eth_signTypedData_v4')]).toEqual([[], 0])
})

test("a site's request is not signed for another Safe than its own", async () => {
  const { engine, sign } = await asked()
  await expect(sign({ safe: await chain.createSafe() })).rejects.toThrow('for another Safe')
  expect(engine.store.proposals.all()).toEqual([])
})

test('a site that the user stops from waiting is told so, and the signature stays', async () => {
  const { engine, request, sign, reply, proposal } = await asked()
  const id = await sign()
  await rejectRequests(engine, { ids: [request] })
  expect(engine.store.requests.get(request).state.step).toBe('signed')
  await rejectRequests(engine, { ids: [request], evenIfSigned: true })
  expect(await reply).toMatchObject({ code: 4001 })
  expect(proposal(id)).toMatchObject({ status: { step: 'open' }, signatures: [{ owner: alice }] })
})

test('a transaction that waits for the chain is neither sent again nor discarded', async () => {
  const { engine, sign, execute, holder, proposal } = await asked()
  const id = await sign()
  await pauseMining(chain)
  await execute(id)
  await expect(execute(id)).rejects.toThrow()
  await expect(discardProposal(engine, { id })).rejects.toThrow('cannot be discarded')
  expect([proposal(id).status.step, holder.count('eth_sendTransaction')]).toEqual(['sent', 1])
  await chain.client.mine({ blocks: 1 })
})

test('an execution that reverts on the chain fails for the site, and keeps its place in the queue', async () => {
  const { engine, safe, sign, execute, reply, proposal } = await asked()
  const id = await sign()
  await pauseMining(chain)
  await execute(id)
  await chain.client.setBalance({ address: safe, value: 0n })
  await chain.client.mine({ blocks: 1 })
  await until(async () => (await look(engine), proposal(id).status.step === 'open'))
  expect(proposal(id).status.setback).toContain('reverted on the chain')
  expect(await chain.readSafe(safe, 'nonce')).toBe(0n)
  expect(await reply).toMatchObject({
    code: -32003,
    message: expect.stringContaining("stays in the Safe's queue"),
  })
})

test('a transaction whose nonce a co-owner has just used does not reach the wallet', async () => {
  const { safe, sign, execute, holder } = await asked()
  const id = await sign()
  await executeOutside(chain, safe, { to })
  await expect(execute(id)).rejects.toThrow('nonce has been used')
  expect(holder.count('eth_sendTransaction')).toBe(0)
})

test('a Safe is not created again, nor where it would get another address than the one shown', async () => {
  const { engine, signer, holder } = await setUp(chain)
  const plan = (salt: bigint) =>
    planCreation(engine, { chainIds: [chain.id], salt, owners: [alice], threshold: 1 })
  const deploy = (creation) => deploySafe(engine, { ...creation, chainId: chain.id, signer: signer() })
  const [first, second] = [await plan(1n), await plan(2n)]
  await expect(deploy({ ...first, address: second.address })).rejects.toThrow('would get another address')
  await deploy(first)
  await until(async () => (await look(engine), engine.store.safes.get(`${chain.id}:${first.address}`)))
  await expect(deploy(first)).rejects.toThrow('already on the chain')
  expect(holder.count('eth_sendTransaction')).toBe(1)
})

test('a backup whose payment was changed restores nothing, though its checksum was put right', async () => {
  const world = await setUp(chain)
  await world.propose([call(to, '0x', 1n)])
  const tables = readBackupFile(await createBackup(world.engine))
  tables.proposals[0].payload.transaction.to = bob
  const fresh = await openEngine()
  await expect(restoreBackup(fresh, { text: writeBackupFile(tables) })).rejects.toThrow(
    'does not match its fields',
  )
  expect(fresh.store.safes.all()).toEqual([])
})
