// The makers' released libraries, and Shards' drivers on them, against stand-ins that read the wire themselves.
import { UR, URDecoder, UREncoder } from '@ngraveio/bc-ur'
import { hashMessage, recoverAddress, Transaction, TypedDataEncoder } from 'ethers'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { drivers } from '../../lib/devices/drivers'
import { deviceAccountSchema } from '../../lib/domain/devices'
import { typedDataOf } from '../../lib/safe/hashes'
import { createAirGapped } from '../support/devices/airGapped'
import { createDesk } from '../support/devices/desk'
import { expectShown } from '../support/devices/expectShown'
import { createLedger } from '../support/devices/ledger'
import { createTrezor, shuffledKeypad } from '../support/devices/trezor'

// anvil's second account, as anvil prints it.
const signer = { path: "m/44'/60'/0'/0/1", account: '0x70997970C51812dc3A010C7d01b50e0d17dc79C8' } as const
const safe = '0x5FbDB2315678afecb367f032d93F642f64180aa3'
const zero = '0x0000000000000000000000000000000000000000'

function typed(safeVersion: string, payload: any) {
  const typedData = typedDataOf({ chainId: 31337, safe, safeVersion, payload } as any)
  const { EIP712Domain: _, ...types } = typedData.types
  return {
    ask: { kind: 'typed-data', typedData },
    digest: TypedDataEncoder.hash(typedData.domain, types, typedData.message),
  }
}

const safeTx = (data: string, version = '1.4.1') =>
  typed(version, {
    kind: 'transaction',
    transaction: {
      to: signer.account,
      value: 10n ** 21n,
      data,
      operation: 0,
      safeTxGas: 0n,
      baseGas: 0n,
      gasPrice: 0n,
      gasToken: zero,
      refundReceiver: zero,
      nonce: 300n,
    },
  })

function chainTransaction(fields: object) {
  const { unsignedSerialized: unsigned, unsignedHash: digest } = Transaction.from({
    chainId: 31337,
    to: safe,
    gasLimit: 90_000,
    ...fields,
  })
  return { ask: { kind: 'transaction', unsigned }, digest }
}

const text = 'I own this key.\nSafe: 0x5FbD'
const asks: Record<string, any> = {
  'a payment': safeTx('0x'),
  'a long batch': safeTx(`0x${'ab01'.repeat(1500)}`),
  'a transaction of a Safe 1.1.1': safeTx('0xa9059cbb', '1.1.1'),
  "a Safe's message": typed('1.4.1', { kind: 'message', message: { kind: 'bytes', data: '0x68656c6c6f' } }),
  'a text': {
    ask: { kind: 'message', bytes: `0x${Buffer.from(text).toString('hex')}` },
    digest: hashMessage(text),
  },
  'an execution': chainTransaction({
    type: 2,
    nonce: 0,
    maxFeePerGas: 3e9,
    maxPriorityFeePerGas: 0,
    data: `0x${'cd02'.repeat(1300)}`,
  }),
  'a legacy execution': chainTransaction({ type: 0, nonce: 200, gasPrice: 1e9, data: '0x6a761202' }),
  'a cancellation': chainTransaction({ type: 2, nonce: 1, maxFeePerGas: 3e9, maxPriorityFeePerGas: 1e9 }),
}

const signersOf = (digest: string, signature: string) =>
  ['1b', '1c'].map((v) => recoverAddress(digest, signature.slice(0, 130) + v))

function plugIn(standIn: any, answers = {}) {
  const desk = createDesk()
  desk.attachToNode()
  desk.allow(standIn)
  desk.plug(standIn)
  const host = { prompt: vi.fn(), expect: vi.fn(), askPin: vi.fn(), askPassphrase: vi.fn(), ...answers }
  async function open() {
    const device = await drivers.open(standIn.bus === 'hid' ? 'ledger' : 'trezor', host, 0)
    onTestFinished(() => device.close().catch(() => {}))
    return device
  }
  const sign = async (name = 'a payment') => (await open()).sign(signer, asks[name].ask)
  return { desk, host, open, sign }
}

const wired = {
  'Ledger Nano S': () => createLedger({ model: 'Nano S' }),
  'Ledger Nano X': () => createLedger(),
  'Ledger Flex': () => createLedger({ model: 'Flex' }),
  'Trezor Model One': () => createTrezor({ model: '1' }),
  'Trezor Model T': () => createTrezor({ model: 'T', version: [2, 6, 0] }),
  'Trezor Safe 5': () => createTrezor(),
}

describe.each(Object.keys(wired))('a %s', (name) => {
  test.each(Object.keys(asks))('signs %s, and displays what Shards says it will', async (what) => {
    const standIn = wired[name]()
    const { host, open } = plugIn(standIn)
    const device = await open()
    expect(device.name).toBe(name)
    expect(signersOf(asks[what].digest, await device.sign(signer, asks[what].ask))).toContain(signer.account)
    expect(standIn.holder.seen).toHaveLength(1)
    expectShown(standIn.holder.seen[0], host.expect.mock.lastCall[0].screens)
  })
})

describe.each([
  ['Ledger', createLedger],
  ['Trezor', createTrezor],
])('a %s', (_, create: any) => {
  async function waiting() {
    const standIn = create()
    standIn.holder.isAttentive = true
    const plugged = plugIn(standIn)
    const outcome = plugged.sign().catch(({ fault }) => fault)
    await standIn.holder.look()
    return { ...plugged, standIn, outcome }
  }

  test('shows an address', async () => {
    const standIn = create()
    expect(await (await plugIn(standIn).open()).showAddress(signer.path)).toBe(signer.account)
    expect(standIn.holder.seen).toEqual([[['Address', signer.account]]])
  })

  test('that is unplugged, or held by another program, is told apart', async () => {
    const standIn = create()
    const { desk, open } = plugIn(standIn)
    desk.hold(standIn)
    await expect(open()).rejects.toMatchObject({ fault: 'held' })
    desk.unplug(standIn)
    await expect(open()).rejects.toMatchObject({ fault: 'absent' })
  })

  test('that refuses is asked only once', async () => {
    const { standIn, outcome } = await waiting()
    await standIn.holder.press(false)
    expect(await outcome).toBe('refused')
    expect(standIn.holder.seen).toHaveLength(1)
  })

  test('is pulled out half-way', async () => {
    const { desk, standIn, outcome } = await waiting()
    desk.unplug(standIn)
    expect(await outcome).toBe('pulled-out')
  })

  test('loses its permission half-way', async () => {
    const { desk, standIn, outcome } = await waiting()
    desk.withdraw(standIn)
    expect(await outcome).toBe('permission-withdrawn')
  })

  test('with another passphrase is not asked to sign', async () => {
    const standIn = create({ passphrase: 'other' })
    await expect(plugIn(standIn).sign()).rejects.toMatchObject({ fault: 'other-key' })
    expect(
      standIn.holder.seen
        .flat()
        .map(([label]) => label)
        .filter((label) => label !== 'Enter passphrase'),
    ).toEqual([])
  })
})

describe('a Ledger', () => {
  const prompted = (host, prompt: string) =>
    expect.poll(() => host.prompt.mock.lastCall, { timeout: 50_000 }).toEqual([prompt])

  test.each([
    ['unlock', { isLocked: true }],
    ['open-app', { app: 'BOLOS' }],
  ])('is pulled out at "%s"', async (prompt, options) => {
    const ledger = createLedger(options)
    ledger.holder.isAttentive = true
    const { desk, host, sign } = plugIn(ledger)
    const signing = sign().catch(({ fault }) => fault)
    await prompted(host, prompt)
    desk.unplug(ledger)
    expect(await signing).toBe('pulled-out')
  })

  test('is waited for while it is locked, and led from another app to the Ethereum app', async () => {
    const ledger = createLedger({ isLocked: true, app: 'Bitcoin' })
    const { host, sign } = plugIn(ledger)
    const signing = sign()
    await prompted(host, 'unlock')
    ledger.isLocked = false
    expect(signersOf(asks['a payment'].digest, await signing)).toContain(signer.account)
    expect(host.prompt.mock.calls.flat()).toContain('open-app')
  })

  test('that still shows a cancelled request is busy until that is rejected on it', async () => {
    const ledger = createLedger()
    ledger.holder.isAttentive = true
    const { open } = plugIn(ledger)
    const first = await open()
    first.sign(signer, asks['a payment'].ask).catch(() => {})
    await ledger.holder.look()
    await first.close()
    await expect(open()).rejects.toMatchObject({ fault: 'busy' })
    await ledger.holder.press(false)
    expect(await (await open()).address(signer.path)).toBe(signer.account)
  })

  test('says that the app was not opened', async () => {
    const ledger = createLedger({ app: 'BOLOS' })
    ledger.holder.isAttentive = true
    const signing = plugIn(ledger)
      .sign()
      .catch(({ fault }) => fault)
    await ledger.holder.press(false)
    expect(await signing).toBe('wrong-app')
  })

  test('says that the app is not there', async () => {
    await expect(plugIn(createLedger({ app: 'BOLOS', apps: [] })).sign()).rejects.toMatchObject({
      fault: 'no-app',
    })
  })

  test.each(['a payment', 'an execution'])('needs blind signing for %s', (what) =>
    expect(plugIn(createLedger({ blindSigning: false })).sign(what)).rejects.toMatchObject({
      fault: 'blind-signing-off',
    }),
  )
})

describe('a Trezor', () => {
  test('Model One takes the places of its PIN, and its passphrase from Shards', async () => {
    const places = (pin: string) => [...pin].map((digit) => shuffledKeypad.indexOf(digit) + 1).join('')
    const create = () => createTrezor({ model: '1', pin: '1984', passphrase: '' })
    await expect(plugIn(create(), { askPin: () => places('1985') }).sign()).rejects.toMatchObject({
      fault: 'wrong-pin',
    })
    const { open } = plugIn(create(), { askPin: () => places('1984'), askPassphrase: () => '' })
    expect(await (await open()).address(signer.path)).toBe(signer.account)
  })

  test('with a touch screen takes its PIN and its passphrase itself', async () => {
    const { host, sign } = plugIn(createTrezor({ pin: '1', passphrase: '' }))
    await sign()
    expect(host.prompt.mock.calls.flat().filter(Boolean)).toEqual(['unlock', 'passphrase', 'confirm'])
    expect(host.askPin).not.toHaveBeenCalled()
  })

  test('that Shards cannot serve says why', async () => {
    await expect(plugIn(createTrezor({ model: 'Safe 7' })).open()).rejects.toMatchObject({
      fault: 'unsupported-model',
    })
    await expect(plugIn(createTrezor({ model: '1', version: [1, 10, 4] })).open()).rejects.toMatchObject({
      fault: 'old-firmware',
    })
  })

  test('drops its request when Shards stops waiting, and can be used again', async () => {
    const trezor = createTrezor()
    trezor.holder.isAttentive = true
    const { open } = plugIn(trezor)
    const first = await open()
    first.sign(signer, asks['a payment'].ask).catch(() => {})
    await trezor.holder.look()
    await first.close()
    expect(await (await open()).address(signer.path)).toBe(signer.account)
  })
})

describe('an air-gapped device', async () => {
  const { createAccountsReader, createRequest } = await drivers.qr()
  const device = createAirGapped()
  const readAll = (codes: string[]) => codes.map(createAccountsReader()).at(-1).result
  const account = { ...signer, device: 'qr', fingerprint: readAll(device.exportKey()).fingerprint } as const

  function sign(ask: any) {
    const request = createRequest(account, ask)
    for (;;) {
      // A camera misses codes.
      request.nextCode()
      request.nextCode()
      const read = device.read(request.nextCode())
      if (read) return { ...read, request }
    }
  }

  test('exports one key for a row of accounts, or a series of single keys', async () => {
    const row = readAll(device.exportKey())
    expect(await row.address(row.schemes[0].pathAt(1))).toBe(signer.account)
    await expect(row.address("m/44'/60'/1'/0/0")).rejects.toThrow('does not reach')
    const singles = readAll(device.exportAccounts().reverse())
    expect([0, 9, 10].map(singles.schemes[0].pathAt)).toEqual([
      "m/44'/60'/0'/0/0",
      "m/44'/60'/9'/0/0",
      undefined,
    ])
    expect(await singles.address("m/44'/60'/0'/0/0")).toBe('0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266')
  })

  test.each(Object.keys(asks))('signs %s, and displays what Shards says it will', (what) => {
    const { request, screens, answer } = sign(asks[what].ask)
    expect(signersOf(asks[what].digest, request.readAnswer(answer).result)).toContain(signer.account)
    expectShown(screens, request.display.screens)
  })

  test('that shows a damaged export gets a message, or gives accounts that can be stored', async () => {
    const whole = URDecoder.decode(device.exportKey()[0].toLowerCase()).cbor
    const outcomes = new Set()
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 })
    const property = fc.asyncProperty(damage, async (changes) => {
      const cbor = Buffer.from(whole)
      for (const [at, byte] of changes) cbor[at] = byte
      const source = await (async () =>
        readAll([UREncoder.encodeSinglePart(new UR(cbor, 'crypto-hdkey'))]))().catch((error) => {
        expect(error).toMatchObject({ fault: 'unforeseen', message: expect.stringMatching(/^Th/) })
      })
      outcomes.add(source ? 'read' : 'refused')
      if (!source) return
      const path = source.schemes[0].pathAt(0)
      deviceAccountSchema.parse({
        ...account,
        path,
        account: await source.address(path),
        fingerprint: source.fingerprint,
      })
    })
    await fc.assert(property, { seed: 22, numRuns: 400 })
    expect([...outcomes].sort()).toEqual(['read', 'refused'])
  })

  test("is told when it shows an earlier request's signature, or something else", () => {
    const [earlier, { request }] = [sign(asks['a payment'].ask), sign(asks['a payment'].ask)]
    expect(() => request.readAnswer(earlier.answer)).toThrow('answers an earlier request')
    expect(() => request.readAnswer(device.exportKey()[0])).toThrow("not a device's signature")
    expect(() => request.readAnswer(`${earlier.answer.slice(0, -2)}AE`)).toThrow('damaged')
    expect(() => createAccountsReader()('https://example.test')).toThrow("not a device's export")
    expect(() => createAccountsReader()('ur:crypto-hdkey/1-999999999/lpad')).toThrow('more than 200 codes')
  })
})
