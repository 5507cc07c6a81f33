// What the three stand-in devices share. They derive, hash and sign with ethers and their own code, never with Shards'.
import { getBytes, HDNodeWallet, keccak256, Mnemonic, toUtf8Bytes, zeroPadValue } from 'ethers'

/** anvil's published phrase, so the standard path gives the sandbox's owners. */
const sandboxPhrase = 'test test test test test test test test test test test junk'

export type Shown = [label: string, value: string]
export type Member = { name: string; type: string }

const roots = new Map<string, HDNodeWallet>()

export function keyAt(path: string, passphrase = '') {
  const root =
    roots.get(passphrase) ?? HDNodeWallet.fromMnemonic(Mnemonic.fromPhrase(sandboxPhrase, passphrase), 'm')
  roots.set(passphrase, root)
  return path === 'm' ? root : root.derivePath(path.slice(2))
}

export const pathOf = (indexes: number[]) =>
  ['m', ...indexes.map((index) => (index >= 2 ** 31 ? `${index - 2 ** 31}'` : index))].join('/')

export const bytesOf = (hex: string) => Buffer.from(getBytes(hex))
export const numberIn = (bytes: Uint8Array) => BigInt(`0x0${Buffer.from(bytes).toString('hex')}`)
export const keccak = (...parts: Uint8Array[]) => bytesOf(keccak256(Buffer.concat(parts)))

export function signDigest(key: HDNodeWallet, digest: Uint8Array) {
  const { r, s, yParity } = key.signingKey.sign(digest)
  return { r: bytesOf(r), s: bytesOf(s), parity: yParity }
}

/** EIP-712's `hashStruct` for a struct without structs or lists in it. */
export const hashStruct = (name: string, members: Member[], values: Buffer[]) =>
  keccak(
    keccak(toUtf8Bytes(`${name}(${members.map(({ type, name }) => `${type} ${name}`).join(',')})`)),
    ...members.map(({ type }, index) =>
      type === 'bytes' || type === 'string'
        ? keccak(values[index])
        : bytesOf(zeroPadValue(values[index], 32)),
    ),
  )

export const typedDigest = (domain: Uint8Array, message: Uint8Array) =>
  keccak(Buffer.of(0x19, 1), domain, message)

export const messageDigest = (message: Buffer) =>
  keccak(Buffer.from(`\x19Ethereum Signed Message:\n${message.length}`), message)

export const inEther = (wei: bigint) =>
  `${wei / 10n ** 18n}.${String(wei % 10n ** 18n).padStart(18, '0')}`.replace(/\.?0*$/, '')

/** Whoever holds the device. They agree at once unless `isAttentive` is set, and then the test presses the buttons. */
export function createHolder() {
  let pending: Request | undefined
  type Request = { screens: Shown[]; decide(agrees: boolean): void }
  const holder = {
    isAttentive: false,
    /** All that they were asked to agree to. */
    seen: [] as Shown[][],
    ask(screens: Shown[]): Promise<boolean> {
      holder.seen.push(screens)
      if (!holder.isAttentive) return Promise.resolve(true)
      return new Promise((decide) => {
        pending = { screens, decide }
      })
    },
    /** What the device displays, once it waits for them. */
    async look(): Promise<Shown[]> {
      for (const start = Date.now(); !pending; await new Promise((resolve) => setTimeout(resolve, 10)))
        if (Date.now() - start > 25_000) throw new Error('The device shows no request.')
      return pending.screens
    },
    async press(agrees: boolean) {
      await holder.look()
      holder.dismiss(agrees)
    },
    dismiss(agrees = false) {
      pending?.decide(agrees)
      pending = undefined
    },
  }
  return holder
}

/** The device's end of a cable. */
export type Cable = { send(report: Buffer): void; reconnect(): void }

export type Wired = {
  bus: 'hid' | 'usb'
  ids(): { vendorId: number; productId: number }
  /** Powers it up, and gives what takes the host's reports. */
  start(cable: Cable): (report: Buffer) => void
}
