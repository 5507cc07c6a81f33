import fc from 'fast-check'
import { bytesToHex, encodeFunctionData, getAddress, hashMessage, parseEther, zeroAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import { createNode } from '../../lib/node/node'
import { readSafe } from '../../lib/node/readSafe'
import { hashesOf } from '../../lib/safe/hashes'
import { decodeMultiSend, encodeMultiSend } from '../../lib/safe/multiSend'
import { approval, fromContract, fromWallet, pack, recover, split } from '../../lib/safe/signatures'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { allVersions, artifact, currentVersions, published } from '../../sandbox/artifacts'
import { accounts, alice, bob, owners, stranger } from '../../sandbox/chain'
import { executeOutside, hashOnChain, keyOf } from '../../sandbox/coOwner'
import { useChain } from './harness'

const chain = useChain()
const seeded = { seed: 20261225, numRuns: 25 }

const bytes = fc.uint8Array({ maxLength: 100 }).map((array) => bytesToHex(array))
const address = fc.uint8Array({ minLength: 20, maxLength: 20 }).map((array) => getAddress(bytesToHex(array)))
const uint = fc.bigInt(0n, 2n ** 256n - 1n)
const calls = { to: address, value: uint, data: bytes, operation: fc.constantFrom(0, 1) }
const transaction = fc.record({
  ...calls,
  safeTxGas: uint,
  baseGas: uint,
  gasPrice: uint,
  gasToken: address,
  refundReceiver: address,
  nonce: uint,
})

const stateOf = async (safe) =>
  ((await readSafe(createNode({ id: chain.id, name: 'Sandbox' }, [chain.url]), safe)) as any).state

describe.each(allVersions)('Safe %s', (version) => {
  test("hashes a transaction as the contract's getTransactionHash does", async () => {
    const safe = await chain.createSafe({ version })
    const property = fc.asyncProperty(transaction, async (fields) => {
      expect(
        hashesOf({
          chainId: chain.id,
          safe,
          safeVersion: version,
          payload: { kind: 'transaction', transaction: fields },
        }).hash,
      ).toBe(await hashOnChain(chain, safe, fields))
    })
    await fc.assert(property, seeded)
  })

  test('reads its state from the node', async () => {
    const safe = await chain.createSafe({ version })
    await executeOutside(chain, safe, {
      to: safe,
      data: encodeFunctionData({
        abi: artifact(version, 'Safe').abi,
        functionName: 'enableModule',
        args: [stranger],
      }),
    })
    const fallbackHandler =
      version < '1.3' ? undefined : published(version, 'CompatibilityFallbackHandler').address
    expect(await stateOf(safe)).toMatchObject({
      version,
      owners,
      threshold: 2,
      nonce: 1n,
      modules: [stranger],
      fallbackHandler,
      guard: undefined,
      balance: parseEther('100'),
      block: await chain.client.getBlockNumber(),
    })
  })
})

describe.each(currentVersions)('Safe %s', (version) => {
  test('packs any mix and order of the four kinds of signature so that checkSignatures accepts it', async () => {
    const parents = [await chain.createSafe({ threshold: 1 }), await chain.createSafe({ threshold: 2 })]
    const keyOwners = accounts.slice(0, 4)
    const safe = await chain.createSafe({ version, owners: [...keyOwners, ...parents], threshold: 6 })
    const { abi } = artifact(version, 'Safe')
    const handlerAbi = artifact('1.4.1', 'CompatibilityFallbackHandler').abi
    const kinds = fc.array(fc.constantFrom('typed', 'text', 'approved'), { minLength: 4, maxLength: 4 })
    const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 })

    const property = fc.asyncProperty(transaction, kinds, order, async (fields, kindOf, places) => {
      const { hash, preimage } = hashesOf({
        chainId: chain.id,
        safe,
        safeVersion: version,
        payload: { kind: 'transaction', transaction: fields },
      })
      const signatures = []
      for (const [index, owner] of keyOwners.entries()) {
        if (kindOf[index] === 'approved') await chain.write(safe, abi, 'approveHash', [hash], owner)
        const signed = kindOf[index] === 'text' ? hashMessage({ raw: hash }) : hash
        signatures.push(
          kindOf[index] === 'approved'
            ? approval(owner)
            : await fromWallet(hash, await keyOf(owner).sign({ hash: signed }), owner),
        )
      }
      for (const [index, parent] of parents.entries()) {
        const inner: any = await chain.client.readContract({
          address: parent,
          abi: handlerAbi,
          functionName: 'getMessageHash',
          args: [version === '1.5.0' ? hash : preimage],
        })
        const parts = await Promise.all(
          [alice, bob]
            .slice(0, index + 1)
            .map(async (owner) => ({ owner, data: await keyOf(owner).sign({ hash: inner }) })),
        )
        signatures.push(fromContract(parent, pack(parts)))
      }

      const packed = pack(places.map((place) => signatures[place]))
      const check = (signed) =>
        chain.client.readContract({
          address: safe,
          abi,
          functionName: 'checkSignatures',
          args: version === '1.5.0' ? [zeroAddress, hash, signed] : [hash, preimage, signed],
        })
      await check(packed)
      await expect(check(pack(signatures.slice(1)))).rejects.toThrow(/GS02/)
      expect(await Promise.all(split(packed).map((part) => recover(hash, part)))).toEqual(
        signatures.toSorted((a, b) => Number(BigInt(a.owner) - BigInt(b.owner))),
      )
    })
    await fc.assert(property, { ...seeded, numRuns: 8 })
  })

  test('makes every call of a batch', async () => {
    const safe = await chain.createSafe({ version })
    const { libraries } = await stateOf(safe)
    const property = fc.asyncProperty(
      fc.array(fc.record({ value: fc.bigInt(0n, 10n ** 15n), data: bytes }), { minLength: 2, maxLength: 8 }),
      async (parts) => {
        const recipients = parts.map((_, index) => getAddress(`0x${'ab'.repeat(19)}0${index}`))
        const balances = () =>
          Promise.all(recipients.map((each) => chain.client.getBalance({ address: each })))
        const before = await balances()
        const { nonce: _, ...fields } = toTransaction(
          batch(
            parts.map(({ value, data }, index) => call(recipients[index], data, value)),
            libraries,
          ),
          0n,
        )
        await executeOutside(chain, safe, fields)
        expect(await balances()).toEqual(before.map((balance, index) => balance + parts[index].value))
      },
    )
    await fc.assert(property, { ...seeded, numRuns: 6 })
  })
})

test('reads a batch back, and refuses one that is cut short or padded', () => {
  const property = fc.property(fc.array(fc.record(calls), { minLength: 1, maxLength: 5 }), (list) => {
    const data = encodeMultiSend(list)
    expect(decodeMultiSend(data)).toEqual(list)
    expect([decodeMultiSend(data.slice(0, -64) as any), decodeMultiSend(`${data}00`)]).toEqual([
      undefined,
      undefined,
    ])
  })
  fc.assert(property, seeded)
})

test('never batches through a library that is not on the chain', () => {
  expect(() => batch([call(alice), call(bob)], [])).toThrow(
    'MultiSendCallOnly contract, which is not deployed',
  )
})
