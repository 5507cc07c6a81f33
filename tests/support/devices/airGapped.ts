// An air-gapped signer after ERC-4527, with the screens of a Keystone 3. It sees only pictures, and shows only pictures.
import { UR, URDecoder, UREncoder } from '@ngraveio/bc-ur'
import { decode, encode, Tagged } from 'cborg'
import { decodeRlp, toBeArray } from 'ethers'
import jsQR from 'jsqr'
import { PNG } from 'pngjs'
import encodeQR from 'qr'
import {
  bytesOf,
  hashStruct,
  inEther,
  keccak,
  keyAt,
  messageDigest,
  numberIn,
  pathOf,
  type Shown,
  signDigest,
  typedDigest,
} from './standIn'

const [uuidTag, keyTag, keyPathTag, outputTag] = [37, 303, 304, 403]
const map = (fields: Record<number, unknown>) =>
  new Map(Object.entries(fields).map(([key, value]) => [Number(key), value]))
const hex = (bytes: Uint8Array) => `0x${Buffer.from(bytes).toString('hex')}`

/** One byte of brightness for each pixel of a square. */
function drawCode(text: string, side: number) {
  const modules = encodeQR(text, 'raw', { border: 6 })
  const at = (pixel: number) => Math.floor((pixel * modules.length) / side)
  return Buffer.from(
    Array.from({ length: side * side }, (_, index) =>
      modules[at(Math.floor(index / side))][at(index % side)] ? 30 : 220,
    ),
  )
}

export function pictureOf(text: string, side = 600) {
  const picture = new PNG({ width: side, height: side })
  for (const [index, light] of drawCode(text, side).entries())
    picture.data.set([light, light, light, 255], index * 4)
  return PNG.sync.write(picture)
}

/** A film for Chromium's fake camera, which shows the codes in turn. */
export function filmOf(codes: string[], side = 480) {
  const colours = Buffer.alloc((side * side) / 2, 128)
  const frames = codes.map((code) => [Buffer.from('FRAME\n'), drawCode(code, side), colours])
  return Buffer.concat([Buffer.from(`YUV4MPEG2 W${side} H${side} F3:1 Ip A1:1 C420jpeg\n`), ...frames.flat()])
}

function codesOf(type: string, content: unknown, bytesPerCode = 400) {
  return new UREncoder(new UR(Buffer.from(encode(content)), type), bytesPerCode)
    .encodeWhole()
    .map((code) => code.toUpperCase())
}

function reviewTypedData(json: string, signer: string): [Buffer, Shown[]] {
  const { types, domain, primaryType, message } = JSON.parse(json)
  const encoded = (type: string, value: any) =>
    type === 'string'
      ? Buffer.from(value)
      : type.startsWith('uint')
        ? Buffer.from(toBeArray(BigInt(value)))
        : bytesOf(value)
  const hash = (name: string, values: object) =>
    hashStruct(
      name,
      types[name],
      types[name].map((member) => encoded(member.type, values[member.name])),
    )
  const [domainHash, messageHash] = [hash('EIP712Domain', domain), hash(primaryType, message)]
  const isSafeTx = primaryType === 'SafeTx'
  // The firmware works out the SafeTxHash apart, and takes a value that is no decimal text for 0.
  const shownHash = () =>
    hash('SafeTx', {
      ...message,
      value: /^\d+$/.test(message.value) && typeof message.value === 'string' ? message.value : 0,
    })
  const sorted = Object.fromEntries(Object.entries(message).sort(([a], [b]) => (a < b ? -1 : 1)))
  const screens = [
    domain.name && ['DomainName', domain.name],
    isSafeTx && ['Signer', signer],
    domain.version && ['Version', `v${domain.version}`],
    domain.chainId && ['chainId', `${domain.chainId} (Unknown Network)`],
    domain.verifyingContract && ['VerifyingContract', hex(bytesOf(domain.verifyingContract))],
    ['PrimaryType', primaryType],
    isSafeTx && ['DomainHash', hex(domainHash)],
    isSafeTx && ['MessageHash', hex(messageHash)],
    isSafeTx && ['SafeTxHash', hex(typedDigest(domainHash, shownHash()))],
    ['Message', JSON.stringify(sorted, null, 2)],
  ]
  return [typedDigest(domainHash, messageHash), screens.filter(Boolean)]
}

function reviewTransaction(bytes: Buffer, isLegacy: boolean, signer: string): [Buffer, Shown[]] {
  const items = decodeRlp(bytes.subarray(isLegacy ? 0 : 1)) as string[]
  const [price, gas, to, value] = items
    .slice(isLegacy ? 1 : 3)
    .slice(0, 4)
    .map(bytesOf)
  const fee = numberIn(price) * numberIn(gas)
  return [
    keccak(bytes),
    [
      ['Value', `${inEther(numberIn(value))} ETH`],
      ['MaxTxnFee', `${inEther(fee)} ETH`],
      ['Network', 'Unknown Network'],
      ['From', signer],
      ['To', hex(to)],
    ],
  ]
}

export function createAirGapped(passphrase = '') {
  const fingerprint = Number(keyAt('m', passphrase).fingerprint)
  const keyPath = (steps: unknown[], more = {}) => new Tagged(keyPathTag, map({ 1: steps, ...more }))
  const origin = (steps: unknown[]) => keyPath(steps, { 2: fingerprint })
  let decoder = new URDecoder()

  return {
    /** The key of `m/44'/60'/0'`, as for MetaMask. */
    exportKey() {
      const { publicKey, chainCode } = keyAt("m/44'/60'/0'", passphrase)
      const children = keyPath([0, false, [], false])
      const fields = {
        3: bytesOf(publicKey),
        4: bytesOf(chainCode),
        6: origin([44, true, 60, true, 0, true]),
        7: children,
      }
      return codesOf('crypto-hdkey', map({ ...fields, 9: 'Keystone' }))
    },

    /** Ten single keys on Ledger Live's paths, as a series of codes. */
    exportAccounts() {
      const outputs = Array.from({ length: 10 }, (_, index) => {
        const key = bytesOf(keyAt(`m/44'/60'/${index}'/0/0`, passphrase).publicKey)
        const fields = map({
          3: key,
          6: origin([44, true, 60, true, index, true, 0, false, 0, false]),
          9: 'Keystone',
        })
        return new Tagged(outputTag, new Tagged(keyTag, fields))
      })
      return codesOf('crypto-account', map({ 1: fingerprint, 2: outputs }), 200)
    },

    /** Takes one code. Once it has the whole request, it gives its screens and the code of its signature. */
    read(code: string) {
      decoder.receivePart(code.toLowerCase())
      if (!decoder.isSuccess()) return undefined
      const { type, cbor } = decoder.resultUR()
      decoder = new URDecoder()
      if (type !== 'eth-sign-request') throw new Error(`The device cannot read ${type}.`)
      const request = decode(cbor, { useMaps: true, tags: Tagged.preserve(uuidTag, keyPathTag) })
      const where = request.get(5).value
      if (where.get(2) !== fingerprint) throw new Error('The request is for another wallet.')
      const steps: any[] = where.get(1)
      const key = keyAt(
        pathOf(steps.flatMap((step, at) => (at % 2 ? [] : step + (steps[at + 1] ? 2 ** 31 : 0)))),
        passphrase,
      )
      const [data, dataType] = [Buffer.from(request.get(2)), request.get(3)]
      const [digest, screens] =
        dataType === 2
          ? reviewTypedData(data.toString(), key.address)
          : dataType === 3
            ? [messageDigest(data), [['Message', data.toString()]] as Shown[]]
            : reviewTransaction(data, dataType === 1, key.address)
      const { r, s, parity } = signDigest(key, digest)
      const v = parity + { 1: 35 + 2 * request.get(4), 2: 27, 3: 27, 4: 0 }[dataType]
      const signature = Buffer.concat([r, s, v === 0 ? Buffer.of(0) : toBeArray(v)])
      const [answer] = codesOf('eth-signature', map({ 1: request.get(1), 2: signature }))
      return { screens, answer }
    },

    /** Looks at pictures until it has read a whole request. */
    async scan(takePicture: () => Promise<Buffer>) {
      for (let pictures = 1; pictures < 200; pictures++) {
        const { data, width, height } = PNG.sync.read(await takePicture())
        const code = jsQR(new Uint8ClampedArray(data), width, height)?.data
        const read = code && this.read(code)
        if (read) return { ...read, pictures }
      }
      throw new Error('The device could not read the codes.')
    },
  }
}
