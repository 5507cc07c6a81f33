// The worker's side of a device: it picks nonce and fees, checks what comes back, and broadcasts.
import { keccak256, parseGwei, parseTransaction } from 'viem'
import { afterEach, describe, expect, test } from 'vitest'
import { createAccountsReader, createRequest } from '../../lib/devices/qr/qr'
import { call } from '../../lib/safe/transactions'
import { connectDevice } from '../../lib/wallet/devices/connectDevice'
import { answerDeviceCall, cancelDeviceCall } from '../../lib/wallet/devices/deviceCalls'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { reopenProposal } from '../../lib/wallet/proposals/reopenProposal'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { resume } from '../../lib/wallet/resume'
import { resendTransaction } from '../../lib/wallet/transactions/resendTransaction'
import { look } from '../../lib/wallet/watch'
import { accounts, bob, carol } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { createAirGapped } from '../support/devices/airGapped'
import { memoryArea } from '../support/memoryArea'
import { openEngine, setUp, until, useChain } from './harness'

const chain = useChain()
const device = createAirGapped()
const { fingerprint } = (createAccountsReader()(device.exportKey()[0]) as any).result
const signer = { connection: `qr:${bob}`, account: bob }
const to = accounts[5]

const nextCall = (engine) =>
  until(() => engine.store.deviceCalls.all().find(({ signature }) => signature === undefined))

function signatureFor({ signer, ask }) {
  const request = createRequest(signer, ask)
  let read = device.read(request.nextCode())
  while (!read) read = device.read(request.nextCode())
  return (request.readAnswer(read.answer) as any).result
}

/** Runs a use case, and answers the call that it makes. `meanwhile` happens while the device waits. */
async function withDevice(
  engine,
  work: Promise<unknown>,
  meanwhile = async (_: any): Promise<unknown> => undefined,
) {
  work.catch(() => {})
  const waiting = await Promise.race([nextCall(engine), work])
  await meanwhile(waiting)
  await answerDeviceCall(engine, { call: waiting.call, signature: signatureFor(waiting) })
  await work
  return waiting
}

async function proposed() {
  const world = await setUp(chain)
  const accounts = [{ device: 'qr', account: bob, path: "m/44'/60'/0'/0/1", fingerprint }] as any
  await connectDevice(world.engine, { name: 'Keystone', accounts })
  const id = await world.propose([call(to, '0x', 1n)])
  const execute = (meanwhile?) =>
    withDevice(world.engine, executeProposals(world.engine, { ids: [id], signer }), meanwhile)
  const settled = (step: string) =>
    until(async () => (await look(world.engine), world.proposal(id).status.step === step))
  return { ...world, id, execute, settled }
}

const nonceOfBob = () => chain.client.getTransactionCount({ address: bob, blockTag: 'pending' })

afterEach(() => chain.client.setAutomine(true))

describe('a signature from a device', () => {
  test('is refused if another key made it, and the right one is still taken', async () => {
    const { engine, id, proposal } = await proposed()
    await withDevice(engine, signProposal(engine, { id, signer }), async (waiting) => {
      const signature = signatureFor({
        ...waiting,
        signer: { ...waiting.signer, path: "m/44'/60'/0'/0/2", account: carol },
      })
      await expect(answerDeviceCall(engine, { call: waiting.call, signature })).rejects.toThrow(
        `not the signature of ${bob}`,
      )
    })
    expect(proposal(id).signatures.map(({ owner }) => owner)).toContain(bob)
  })

  test('that comes after Cancel is not kept', async () => {
    const { engine, id, proposal } = await proposed()
    const signing = signProposal(engine, { id, signer })
    await expect(withDevice(engine, signing, (waiting) => cancelDeviceCall(engine, waiting))).rejects.toThrow(
      'no longer waits',
    )
    await expect(signing).rejects.toMatchObject({ code: 4001 })
    expect(proposal(id).signatures).toHaveLength(1)
  })
})

describe('executing with a device', () => {
  test('stores the hash before the broadcast, and sends the very bytes that the device saw', async () => {
    const world = await proposed()
    const [nonce, { baseFeePerGas }] = [await nonceOfBob(), await chain.client.getBlock()]
    let atBroadcast: any
    world.node.intercept = async ({ method, params }) => {
      if (method === 'eth_sendRawTransaction')
        atBroadcast = [keccak256(params[0]), world.proposal(world.id).status.hash]
      return undefined
    }
    const asked = parseTransaction((await world.execute()).ask.unsigned)
    await world.settled('executed')
    expect(atBroadcast[1]).toBe(atBroadcast[0])
    const { data: input, gas, maxFeePerGas } = asked
    expect(await chain.client.getTransaction({ hash: atBroadcast[0] })).toMatchObject({
      input,
      gas,
      maxFeePerGas,
      nonce,
    })
    expect(maxFeePerGas).toBeGreaterThanOrEqual(2n * baseFeePerGas)
  })

  test('goes on in a new worker, which asks the device for nothing more', async () => {
    const world = await proposed()
    executeProposals(world.engine, { ids: [world.id], signer }).catch(() => {})
    const waiting = await nextCall(world.engine)
    const [local, session] = world.storage
      .slice(0, 2)
      .map(({ items }: any) => memoryArea(structuredClone(items)))
    const engine = await openEngine(local, session)
    void resume(engine)
    await answerDeviceCall(engine, { call: waiting.call, signature: signatureFor(waiting) })
    await until(
      async () => (await look(engine), engine.store.proposals.get(world.id).status.step === 'executed'),
    )
    expect(await chain.readSafe(world.safe, 'nonce')).toBe(1n)
  })

  test.each([
    ['open again if the device had not signed', 'open', false],
    ['in doubt once the broadcast had begun', 'sending', true],
  ])('is, after a restart of the browser, %s', async (_, step, hasSigned) => {
    const world = await proposed()
    let local: any
    const quit = () => (local = memoryArea(structuredClone((world.storage[0] as any).items)))
    world.node.intercept = async ({ method }) =>
      void (hasSigned && method === 'eth_sendRawTransaction' && quit())
    await world.execute(() => hasSigned || quit())
    const engine = await openEngine(local, memoryArea())
    await resume(engine)
    const { status, signatures } = engine.store.proposals.get(world.id)
    expect([status.step, 'doubt' in status, signatures.length]).toEqual([step, hasSigned, 1])
  })

  test('says that nothing was sent if the node goes down while the device waits', async () => {
    const world = await proposed()
    const goDown = () => (world.node.intercept = () => Promise.reject(new Error('down')))
    await expect(world.execute(goDown)).rejects.toThrow(/Nothing was sent\.$/)
    expect(world.proposal(world.id).status.step).toBe('open')
  })

  test.each([
    ['a co-owner takes the nonce', (world) => executeOutside(chain, world.safe, { to }), /nonce/],
    [
      'the account sends something else',
      () => chain.client.sendTransaction({ account: bob, to }),
      /took that account's nonce/,
    ],
    [
      'the fee outruns what was signed',
      async () => {
        await chain.client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('50') })
        await chain.client.mine({ blocks: 1 })
      },
      /fee rose/,
    ],
  ])('sends nothing if %s while the device waits', async (_, happen, reason) => {
    const world = await proposed()
    const sent = []
    world.node.intercept = async ({ method }) =>
      void (method === 'eth_sendRawTransaction' && sent.push(method))
    await expect(world.execute(() => happen(world))).rejects.toThrow(reason)
    expect(sent).toEqual([])
    expect(world.proposal(world.id).status.step).not.toMatch(/sending|sent/)
  })

  test.each([
    ['has it already', true, 'already known', 'sent'],
    ['will not pass it on', false, 'insufficient funds for gas * price + value', 'open'],
    // Another node may have it, so it is followed by its hash and cannot be sent again.
    ['gives no reason, and does not have it', false, 'internal error', 'sent'],
  ])('is judged by what is known when the node that refuses it %s', async (_, getsThrough, message, step) => {
    const world = await proposed()
    await chain.client.setAutomine(false)
    world.node.intercept = async ({ method, params }) => {
      if (method !== 'eth_sendRawTransaction') return undefined
      if (getsThrough) await chain.client.sendRawTransaction({ serializedTransaction: params[0] })
      return { error: { code: -32000, message } }
    }
    await world.execute().catch(() => {})
    expect(world.proposal(world.id).status.step).toBe(step)
    await chain.client.mine({ blocks: 1 })
  })

  test('does not ask the device if the account cannot pay the fee', async () => {
    const world = await proposed()
    const balance = await chain.client.getBalance({ address: bob })
    await chain.client.setBalance({ address: bob, value: 1n })
    const outcome = await executeProposals(world.engine, { ids: [world.id], signer }).catch(
      ({ message }) => message,
    )
    await chain.client.setBalance({ address: bob, value: balance })
    expect(outcome).toContain("to cover the network's fee")
    expect(world.engine.store.deviceCalls.all()).toEqual([])
  })
})

describe('a transaction that waits for the chain', () => {
  async function waiting() {
    const world = await proposed()
    await chain.client.setAutomine(false)
    const first = parseTransaction((await world.execute()).ask.unsigned)
    const { hash } = world.proposal(world.id).status
    const resend = async (isCancellation: boolean, meanwhile?) => {
      const resending = resendTransaction(world.engine, { id: `${chain.id}:${hash}`, isCancellation })
      return parseTransaction((await withDevice(world.engine, resending, meanwhile)).ask.unsigned)
    }
    return { ...world, first, hash, resend, mine: () => chain.client.mine({ blocks: 1 }) }
  }

  test('is sped up twice, each time by the tenth that nodes demand, and runs once', async () => {
    const world = await waiting()
    const all = [world.first, await world.resend(false), await world.resend(false)]
    for (const [before, after] of [all.slice(0, 2), all.slice(1)]) {
      expect(after).toMatchObject({ nonce: before.nonce, to: before.to, data: before.data })
      for (const fee of ['maxFeePerGas', 'maxPriorityFeePerGas'])
        expect(after[fee] * 10n).toBeGreaterThanOrEqual(before[fee] * 11n)
    }
    await expect(reopenProposal(world.engine, { id: world.id })).rejects.toThrow('can still be mined')
    await world.mine()
    await world.settled('executed')
    expect(world.proposal(world.id).status.hash).toBe((await chain.client.getBlock()).transactions[0])
    expect(await chain.readSafe(world.safe, 'nonce')).toBe(1n)
    await until(async () => (await look(world.engine), world.engine.store.broadcasts.all().length === 0))
  })

  test('is cancelled, and its proposal is open again with its signature', async () => {
    const world = await waiting()
    expect(await world.resend(true)).toMatchObject({ nonce: world.first.nonce, to: bob.toLowerCase() })
    await look(world.engine)
    expect(world.proposal(world.id).status.step).toBe('sent')
    await world.mine()
    await world.settled('open')
    expect(world.engine.store.transactions.all()).toMatchObject([
      { status: 'failed', replacement: { reason: 'cancelled' } },
    ])
    expect([await chain.readSafe(world.safe, 'nonce'), world.proposal(world.id).signatures.length]).toEqual([
      0n,
      1,
    ])
  })

  test('that was just mined is not sent again', async () => {
    const world = await waiting()
    await world.mine()
    await expect(world.resend(false)).rejects.toThrow('has just been mined, so nothing was sent')
    expect(await nonceOfBob()).toBe(world.first.nonce + 1)
  })

  test('that is mined while its cancellation is being signed ends as executed', async () => {
    const world = await waiting()
    await expect(world.resend(true, world.mine)).rejects.toThrow('not sent')
    await world.settled('executed')
    expect(world.proposal(world.id).status.hash).toBe(world.hash)
  })
})
