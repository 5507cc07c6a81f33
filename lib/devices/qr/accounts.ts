// What an air-gapped device exports under ERC-4527: one extended public key, or a list of single keys.
import { CryptoAccount, CryptoHDKey } from '@keystonehq/bc-ur-registry-eth'
import { secp256k1 } from '@noble/curves/secp256k1'
import { HDKey } from '@scure/bip32'
import { type Address, bytesToHex } from 'viem'
import { publicKeyToAddress } from 'viem/accounts'
import { asText } from '../../core/json'
import { readPath, type Scheme, schemeOf } from '../../domain/derivationPaths'
import type { AccountSource } from '../device'
import { createReader, type Reading, unreadable } from './codes'

const pathOf = (key: CryptoHDKey): string => `m/${key.getOrigin()?.getPath()}`

function addressAt(keys: CryptoHDKey[], path: string): Address {
  const key = keys.find((each) => `${path}/`.startsWith(`${pathOf(each)}/`))
  const below = key ? path.slice(pathOf(key).length) : ''
  if (!key || below.includes("'") || (below && !key.getChainCode()))
    throw unreadable(`The device's export does not reach ${path}. Export that account from the device.`)
  const parent = new HDKey({ publicKey: key.getKey(), chainCode: key.getChainCode() })
  const publicKey = parent.derive(`m${below}`).publicKey ?? new Uint8Array()
  return publicKeyToAddress(bytesToHex(secp256k1.ProjectivePoint.fromHex(publicKey).toRawBytes(false)))
}

function schemesOf(keys: CryptoHDKey[]): Scheme[] {
  const [only, second] = keys
  // A key at the depth of an account stands for its children. A deeper one is itself the account.
  const children =
    only?.getChildren()?.getPath() ?? (only?.getOrigin()?.getComponents().length === 3 ? '0/*' : '')
  if (only && !second && children.includes('*') && only.getChainCode())
    return [schemeOf('Exported', `${pathOf(only)}/${children}`)]
  return [{ name: 'Exported accounts', pathAt: (index) => keys[index] && pathOf(keys[index]) }]
}

function sourceOf(
  keys: CryptoHDKey[],
  fingerprint = keys[0]?.getOrigin()?.getSourceFingerprint(),
): AccountSource {
  if (keys.some((key) => key.isPrivateKey() || key.isMaster()))
    throw unreadable(
      'This code holds a private key, and Shards takes none. Show the public export for MetaMask.',
    )
  if (!fingerprint || keys.length === 0 || !keys.every((key) => pathOf(key).startsWith("m/44'/60'/")))
    throw unreadable('This export has no Ethereum account. Choose MetaMask as the wallet on the device.')
  const schemes = schemesOf(keys)
  // A key or a path that is no good fails here, while the code can still be shown again.
  for (const index of keys.keys()) addressAt(keys, readPath(schemes[0]?.pathAt(index) ?? ''))
  return {
    name: asText(keys[0]?.getName()) || 'QR device',
    fingerprint: bytesToHex(fingerprint),
    schemes,
    address: async (path) => addressAt(keys, path),
  }
}

export const createAccountsReader = (): ((text: string) => Reading<AccountSource>) =>
  createReader(
    {
      'crypto-hdkey': (cbor) => sourceOf([CryptoHDKey.fromCBOR(cbor)]),
      'crypto-account'(cbor) {
        const account = CryptoAccount.fromCBOR(cbor)
        const keys = account.getOutputDescriptors().flatMap((output) => output.getHDKey() ?? [])
        return sourceOf(keys, account.getMasterFingerprint())
      },
    },
    "a device's export of its accounts. Choose MetaMask as the wallet on the device",
  )
