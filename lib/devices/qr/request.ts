import { DataType, ETHSignature, EthSignRequest } from '@keystonehq/bc-ur-registry-eth'
import {
  type Address,
  bytesToHex,
  formatEther,
  type Hex,
  hexToBytes,
  hexToString,
  parseTransaction,
  stringToBytes,
} from 'viem'
import { toJson } from '../../core/json'
import type { DeviceAccount, DeviceAsk } from '../../domain/devices'
import { termsOf } from '../../domain/transactionTerms'
import { type TypedData, typedDataHashes } from '../../safe/typedData'
import type { Display, Screen } from '../device'
import { createReader, type Reading, unreadable } from './codes'

export type QrRequest = {
  /** How many codes a device needs at the least. */
  length: number
  nextCode(): string
  display: Display
  readAnswer(text: string): Reading<Hex>
}

/** Small enough for the cameras of such devices. */
const bytesPerCode = 200

function contentOf(ask: DeviceAsk): { data: Uint8Array; type: DataType; chainId?: number } {
  if (ask.kind === 'message') return { data: hexToBytes(ask.bytes), type: DataType.personalMessage }
  if (ask.kind === 'typed-data')
    return {
      data: stringToBytes(toJson(ask.typedData)),
      type: DataType.typedData,
      chainId: Number(ask.typedData.domain.chainId),
    }
  const { type, chainId } = parseTransaction(ask.unsigned)
  return {
    data: hexToBytes(ask.unsigned),
    type: type === 'legacy' ? DataType.transaction : DataType.typedTransaction,
    chainId,
  }
}

function screensOfTypedData(typedData: TypedData, account: Address): Screen[] {
  const { primaryType, domain, message } = typedData
  const { domainHash, messageHash, hash } = typedDataHashes(typedData)
  const isSafeTx = primaryType === 'SafeTx'
  const screens: [label: string, value: unknown][] = [
    ['DomainName', domain.name],
    ['Signer', isSafeTx && account],
    ['Version', domain.version && `v${domain.version}`],
    ['chainId', domain.chainId],
    ['VerifyingContract', domain.verifyingContract && String(domain.verifyingContract).toLowerCase()],
    ['PrimaryType', primaryType],
    ['DomainHash', isSafeTx && domainHash],
    ['MessageHash', isSafeTx && messageHash],
    ['SafeTxHash', isSafeTx && hash],
    ['Message', JSON.stringify(message, Object.keys(message).sort(), 2)],
  ]
  return screens
    .filter(([, value]) => value)
    .map(([label, value]) => ({
      label,
      value: String(value),
      note: label === 'chainId' ? 'and its name for that chain' : undefined,
    }))
}

/** In the order and the letter case of a Keystone 3. */
function screensOf(ask: DeviceAsk, account: Address): Screen[] {
  if (ask.kind === 'message') return [{ label: 'Message', value: hexToString(ask.bytes) }]
  if (ask.kind === 'typed-data') return screensOfTypedData(ask.typedData, account)
  const { to, value, maxFee, chainId } = termsOf(ask.unsigned)
  const note = 'and its name for the currency'
  return [
    { label: 'Value', value: formatEther(value), note },
    { label: 'MaxTxnFee', value: formatEther(maxFee), note },
    { label: 'Network', note: `its name for chain ${chainId}` },
    { label: 'From', value: account },
    { label: 'To', value: to?.toLowerCase() },
  ]
}

export function createRequest(
  { path, account, fingerprint = '0x' }: DeviceAccount,
  ask: DeviceAsk,
): QrRequest {
  const { data, type, chainId } = contentOf(ask)
  const id = crypto.randomUUID()
  const request = EthSignRequest.constructETHRequest(
    Buffer.from(data),
    type,
    path,
    fingerprint.slice(2),
    id,
    chainId,
    account,
    'Shards',
  )
  const encoder = request.toUREncoder(bytesPerCode)

  function signatureIn(cbor: Buffer): Hex {
    const answer = ETHSignature.fromCBOR(cbor)
    const answered = answer.getRequestId()?.toString('hex')
    if (answered && answered !== id.replaceAll('-', ''))
      throw unreadable('This code answers an earlier request. Go back, and have the device scan this one.')
    return bytesToHex(answer.getSignature())
  }

  return {
    length: encoder.fragmentsLength,
    // Capitals fit a QR code's denser mode.
    nextCode: () => encoder.nextPart().toUpperCase(),
    display: {
      screens: screensOf(ask, account),
      remark: 'This is the layout of a Keystone 3. Other devices differ.',
    },
    readAnswer: createReader({ 'eth-signature': signatureIn }, "a device's signature"),
  }
}
