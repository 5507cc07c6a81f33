// The gateway's `txInfo`: the kind of a transaction, and its gist.
import { type Address, size, zeroAddress } from 'viem'
import { decodeCall, type Setting } from '../safe/decode'
import { decodeMultiSend } from '../safe/multiSend'
import type { TokenFacts } from '../safe/tokens'
import type { SafeTransaction } from '../safe/transactions'
import type { DataDecoded } from './decodeData'

/** `token` is what the chain says of the contract that is called. */
export type CallFacts = { dataDecoded?: DataDecoded | null; token?: TokenFacts; isTokenTrusted?: boolean }

/** An app is given no names, since those are the address book's. */
export const party = (value: string): object => ({ value, name: null, logoUri: null })

export const isCancellation = (transaction: SafeTransaction, safe: Address): boolean =>
  decodeCall(transaction, safe, []).kind === 'rejection'

function settingsInfoOf(setting: Setting): object | undefined {
  switch (setting.change) {
    case 'add-owner':
      return { type: 'ADD_OWNER', owner: party(setting.owner), threshold: Number(setting.threshold) }
    case 'remove-owner':
      return { type: 'REMOVE_OWNER', owner: party(setting.owner), threshold: Number(setting.threshold) }
    case 'swap-owner':
      return { type: 'SWAP_OWNER', oldOwner: party(setting.from), newOwner: party(setting.owner) }
    case 'threshold':
      return { type: 'CHANGE_THRESHOLD', threshold: Number(setting.threshold) }
    case 'singleton':
      return { type: 'CHANGE_MASTER_COPY', implementation: party(setting.target) }
    case 'enable-module':
      return { type: 'ENABLE_MODULE', module: party(setting.target) }
    case 'disable-module':
      return { type: 'DISABLE_MODULE', module: party(setting.target) }
    case 'fallback-handler':
      return { type: 'SET_FALLBACK_HANDLER', handler: party(setting.target) }
    case 'guard':
      return setting.target === zeroAddress
        ? { type: 'DELETE_GUARD' }
        : { type: 'SET_GUARD', guard: party(setting.target) }
    case 'module-guard':
      // The gateway has no shape for it.
      return undefined
  }
}

function transfer(safe: Address, from: Address, to: Address, transferInfo: object): object {
  return {
    type: 'Transfer',
    humanDescription: null,
    sender: party(from),
    recipient: party(to),
    direction: from === safe ? 'OUTGOING' : to === safe ? 'INCOMING' : 'UNKNOWN',
    transferInfo,
  }
}

/** As for the gateway, a delegate call is always custom, and so is a call with both data and value. */
function plainInfo(transaction: SafeTransaction, safe: Address, facts: CallFacts): object | undefined {
  const { to, value, data, operation } = transaction
  const { dataDecoded, token, isTokenTrusted = false } = facts
  if (operation !== 0) return undefined
  if (value > 0n)
    return data === '0x' ? transfer(safe, safe, to, { type: 'NATIVE_COIN', value: String(value) }) : undefined
  const action = decodeCall(transaction, safe, [])
  const settingsInfo = action.kind === 'setting' && dataDecoded && settingsInfoOf(action.setting)
  if (settingsInfo) return { type: 'SettingsChange', humanDescription: null, dataDecoded, settingsInfo }
  if (action.kind !== 'transfer' && action.kind !== 'nft') return undefined
  if (!token || token.standard === 'erc1155' || ![action.from, action.to].includes(safe)) return undefined
  const number = String(action.kind === 'transfer' ? action.amount : action.items[0]?.id)
  const asset =
    token.standard === 'erc20'
      ? { type: 'ERC20', value: number, decimals: token.decimals, imitation: false }
      : { type: 'ERC721', tokenId: number }
  return transfer(safe, action.from, action.to, {
    ...asset,
    tokenAddress: to,
    tokenName: null,
    tokenSymbol: token.symbol,
    logoUri: null,
    trusted: isTokenTrusted,
  })
}

export function transactionInfo(transaction: SafeTransaction, safe: Address, facts: CallFacts): object {
  const method = facts.dataDecoded?.method ?? null
  return (
    plainInfo(transaction, safe, facts) ?? {
      type: 'Custom',
      humanDescription: null,
      to: party(transaction.to),
      dataSize: String(size(transaction.data)),
      value: String(transaction.value),
      methodName: method,
      actionCount: method === 'multiSend' ? (decodeMultiSend(transaction.data)?.length ?? 0) : null,
      isCancellation: isCancellation(transaction, safe),
    }
  )
}
