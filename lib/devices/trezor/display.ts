// What Trezor's firmware displays with no definition from Trezor's servers, as its source has it at 2.12 and 1.14.
import { type Address, formatEther, type Hex, hexToString } from 'viem'
import type { DeviceAsk } from '../../domain/devices'
import { termsOf } from '../../domain/transactionTerms'
import { type TypedData, typedDataHashes } from '../../safe/typedData'
import type { Display, Screen } from '../device'
import { fieldsOf, inCapitals } from '../typedFields'

export type Traits = { isModelOne: boolean; showsMessageHash: boolean }

function ofTypedData(
  typedData: TypedData,
  account: Address,
  { isModelOne, showsMessageHash }: Traits,
): Display {
  const { domainHash, messageHash } = typedDataHashes(typedData)
  if (isModelOne)
    return {
      screens: [
        { label: 'Address', value: account },
        { label: 'EIP-712 domain hash', value: inCapitals(domainHash) },
        { label: 'EIP-712 message hash', value: inCapitals(messageHash) },
      ],
    }
  const fields = fieldsOf(typedData)
    .flat()
    .map(({ name, type, value }) => ({
      label: `${name} (${type})`,
      value: type.startsWith('bytes') ? value.slice(2) : value,
    }))
  return {
    screens: [
      { label: 'Signing address', value: account.toLowerCase() },
      ...fields,
      ...(showsMessageHash ? [{ label: 'Confirm message hash', value: messageHash }] : []),
    ],
    remark: `It shows the message's fields only if you choose "Show full message".`,
  }
}

function ofTransaction(unsigned: Hex, { isModelOne }: Traits): Display {
  const { to, data, value, maxFee, chainId } = termsOf(unsigned)
  const amount = (label: string, wei: bigint): Screen => ({
    label,
    value: formatEther(wei),
    note:
      chainId === 1 ? 'ETH, or the same in Wei' : 'in its name for the currency, or UNKN, or the same in Wei',
  })
  const fee = amount('Maximum fee', maxFee)
  if (isModelOne)
    return {
      screens: [
        { label: 'Send to', value: to },
        ...(data ? [{ label: 'Transaction data', value: inCapitals(data) }] : []),
        fee,
      ],
    }
  return {
    screens: [
      ...(data ? [{ label: 'Data', value: data.slice(2) }] : []),
      { label: data ? 'Interaction contract address' : 'Recipient', value: to },
      amount('Amount', value),
      fee,
    ],
  }
}

export function displayOf(ask: DeviceAsk, account: Address, traits: Traits): Display {
  if (ask.kind === 'typed-data') return ofTypedData(ask.typedData, account, traits)
  if (ask.kind === 'transaction') return ofTransaction(ask.unsigned, traits)
  const text = hexToString(ask.bytes)
  const digits = traits.isModelOne ? inCapitals(ask.bytes) : ask.bytes.slice(2)
  return {
    screens: [
      { label: 'Signing address', value: account },
      { label: 'Message', value: text.includes('\ufffd') ? digits : text },
    ],
  }
}
