// What Ledger's Ethereum app displays with no descriptor from Ledger's servers, as its source has it at version 1.23.
import { type Address, formatEther, type Hex, hexToString, keccak256 } from 'viem'
import { termsOf } from '../../domain/transactionTerms'
import { type TypedData, typedDataHashes } from '../../safe/typedData'
import type { Display, Screen } from '../device'
import { fieldsOf, inCapitals, type TypedField } from '../typedFields'

const capitalHex = (hex: string): string => `0x${inCapitals(hex)}`

/** A field's buffer holds 379 characters. */
const cut = (text: string): string => (text.length > 378 ? `${text.slice(0, 376)}...` : text)

const screenOf = ({ name, type, value }: TypedField): Screen => ({
  label: name,
  value: cut(type.startsWith('bytes') ? capitalHex(value) : value),
})

export function displayOfHashes(typedData: TypedData): Display {
  const { domainHash, messageHash } = typedDataHashes(typedData)
  return {
    screens: [
      { label: 'Domain hash', value: capitalHex(domainHash) },
      { label: 'Message hash', value: capitalHex(messageHash) },
    ],
  }
}

export function displayOfTypedData(typedData: TypedData, hasTouchScreen: boolean): Display {
  const [domain = [], message = []] = fieldsOf(typedData).map((fields) => fields.map(screenOf))
  const hashes = displayOfHashes(typedData).screens
  const all = [
    { label: 'Review struct', value: 'EIP712Domain' },
    ...domain,
    { label: 'Review struct', value: typedData.primaryType },
    ...message,
  ]
  if (!hasTouchScreen)
    return {
      screens: [...domain, ...hashes.slice(1)],
      otherwise: {
        when: 'With "Raw messages" or "Transaction hash" turned on',
        screens: [...all, ...hashes],
      },
    }
  const isCut = message.some(({ value }) => value?.endsWith('...'))
  return {
    screens: all,
    remark: isCut
      ? 'It cuts the data short, so the rest is unchecked. Turn on "Transaction hash" in its Ethereum app, and compare the message hash.'
      : undefined,
    otherwise: { when: 'With "Transaction hash" turned on, these follow', screens: hashes },
  }
}

export function displayOfMessage(bytes: Hex, hasTouchScreen: boolean): Display {
  const text = hexToString(bytes)
  const laidOut = hasTouchScreen ? text : text.replace(/\s/g, ' ')
  const value = /^[ -~\t-\r]*$/.test(text) ? laidOut : capitalHex(bytes)
  return { screens: [{ label: 'Message', value }] }
}

export function displayOfTransaction(unsigned: Hex, from: Address, hasTouchScreen: boolean): Display {
  const { to, data, value, maxFee, chainId } = termsOf(unsigned)
  const amount = (label: string, wei: bigint): Screen =>
    chainId === 1
      ? { label, value: `${formatEther(wei)} ETH` }
      : { label, value: formatEther(wei), note: 'and its name for the currency, or ???' }
  return {
    screens: [
      { label: 'From', value: from },
      ...(!data || value > 0n ? [amount('Amount', value)] : []),
      { label: 'To', value: to ?? 'Contract' },
      amount('Max fees', maxFee),
      ...(chainId === 1
        ? []
        : [{ label: 'Network', value: String(chainId), note: 'or its name for that chain' }]),
      ...(data
        ? [{ label: hasTouchScreen ? 'Transaction hash' : 'Tx hash', value: keccak256(unsigned) }]
        : []),
    ],
  }
}
