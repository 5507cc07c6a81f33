import { type Address, type Hex, zeroAddress } from 'viem'
import { includesAddress } from '../core/addresses'
import { libraryAbi, safeAbi } from './abi'
import { type Deployment, deploymentAt } from './deployments'
import { decodeMultiSend } from './multiSend'
import type { Decoded } from './readCall'
import { readCall } from './readCall'
import { erc721Abi, erc1155Abi, type Grant, permit2, permit2Abi, tokenAbi } from './tokens'
import type { Call } from './transactions'

export type Setting =
  | { change: 'add-owner' | 'remove-owner'; owner: Address; threshold: bigint }
  | { change: 'swap-owner'; from: Address; owner: Address }
  | { change: 'threshold'; threshold: bigint }
  | {
      change: 'singleton' | 'enable-module' | 'disable-module' | 'fallback-handler' | 'guard' | 'module-guard'
      target: Address
    }

type Meaning =
  | { kind: 'coin' }
  | { kind: 'rejection' }
  // An ERC-721 `transferFrom` has the same bytes, with the id as `amount`. The token's standard tells them apart.
  | { kind: 'transfer'; from: Address; to: Address; amount: bigint }
  | { kind: 'nft'; from: Address; to: Address; items: { id: bigint; amount?: bigint }[] }
  | { kind: 'grant'; grant: Grant; amount: bigint; adds?: boolean; expiration?: number }
  | { kind: 'setting'; setting: Setting }
  | { kind: 'batch'; actions: Action[] }
  | { kind: 'execute'; action: Action; gasPrice: bigint }
  | { kind: 'approve-hash'; hash: Hex }
  | { kind: 'sign-message'; digest: Hex }
  | { kind: 'deploy'; value: bigint; code: Hex }
  | { kind: 'upgrade'; version: string }
  // `isOpaque` marks what holds further calls that could not be read.
  | { kind: 'unknown'; isOpaque?: boolean }

/** What one call does. `account` makes it; `isOdd` marks data that is not exactly its arguments' encoding. */
export type Action = Meaning & { call: Call; account: Address; isOdd?: boolean }

const deepest = 10

function settingOf({ functionName, args }: Decoded<typeof safeAbi>): Setting | undefined {
  switch (functionName) {
    case 'addOwnerWithThreshold':
      return { change: 'add-owner', owner: args[0], threshold: args[1] }
    case 'removeOwner':
      return { change: 'remove-owner', owner: args[1], threshold: args[2] }
    case 'swapOwner':
      return { change: 'swap-owner', from: args[1], owner: args[2] }
    case 'changeThreshold':
      return { change: 'threshold', threshold: args[0] }
    case 'changeMasterCopy':
      return { change: 'singleton', target: args[0] }
    case 'enableModule':
      return { change: 'enable-module', target: args[0] }
    case 'disableModule':
      return { change: 'disable-module', target: args[1] }
    case 'setFallbackHandler':
      return { change: 'fallback-handler', target: args[0] }
    case 'setGuard':
      return { change: 'guard', target: args[0] }
    case 'setModuleGuard':
      return { change: 'module-guard', target: args[0] }
    default:
      return undefined
  }
}

function tokenMeaning(
  { to: token, data }: Call,
  account: Address,
): (Meaning & { isOdd: boolean }) | undefined {
  const plain = readCall(tokenAbi, data)
  switch (plain?.functionName) {
    case 'transfer':
      return { kind: 'transfer', from: account, to: plain.args[0], amount: plain.args[1], isOdd: plain.isOdd }
    case 'transferFrom':
      return {
        kind: 'transfer',
        from: plain.args[0],
        to: plain.args[1],
        amount: plain.args[2],
        isOdd: plain.isOdd,
      }
    case 'approve':
    case 'increaseAllowance':
      return {
        kind: 'grant',
        grant: { kind: 'erc20', token, spender: plain.args[0] },
        amount: plain.args[1],
        adds: plain.functionName !== 'approve',
        isOdd: plain.isOdd,
      }
    case 'setApprovalForAll':
      return {
        kind: 'grant',
        grant: { kind: 'collection', token, spender: plain.args[0] },
        amount: BigInt(plain.args[1]),
        isOdd: plain.isOdd,
      }
  }
  const single = readCall(erc721Abi, data)
  if (single)
    return {
      kind: 'nft',
      from: single.args[0],
      to: single.args[1],
      items: [{ id: single.args[2] }],
      isOdd: single.isOdd,
    }
  const many = readCall(erc1155Abi, data)
  if (many && many.functionName !== 'balanceOf') {
    const amounts = [many.args[3]].flat()
    return {
      kind: 'nft',
      from: many.args[0],
      to: many.args[1],
      items: [many.args[2]].flat().map((id, index) => ({ id, amount: amounts[index] })),
      isOdd: many.isOdd,
    }
  }
  const permit = token === permit2 ? readCall(permit2Abi, data) : undefined
  if (permit?.functionName !== 'approve') return undefined
  return {
    kind: 'grant',
    grant: { kind: 'permit2', token: permit.args[0], spender: permit.args[1] },
    amount: permit.args[2],
    expiration: permit.args[3],
    isOdd: permit.isOdd,
  }
}

type Inner = (call: Call, account: Address) => Action

function libraryMeaning({ name, version }: Deployment, data: Hex, account: Address, inner: Inner): Meaning {
  if (name === 'MultiSend' || name === 'MultiSendCallOnly') {
    // From 1.5.0 on, MultiSend sends a call for the zero address to the Safe itself.
    const calls = decodeMultiSend(data)?.map((call) =>
      version === '1.5.0' && call.to === zeroAddress ? { ...call, to: account } : call,
    )
    return calls
      ? { kind: 'batch', actions: calls.map((call) => inner(call, account)) }
      : { kind: 'unknown', isOpaque: true }
  }
  const decoded = readCall(libraryAbi, data)
  if (name === 'SignMessageLib' && decoded?.functionName === 'signMessage')
    return { kind: 'sign-message', digest: decoded.args[0] }
  if (
    name === 'CreateCall' &&
    (decoded?.functionName === 'performCreate' || decoded?.functionName === 'performCreate2')
  )
    return { kind: 'deploy', value: decoded.args[0], code: decoded.args[1] }
  return name === 'SafeMigration' && decoded?.functionName.startsWith('migrate')
    ? { kind: 'upgrade', version }
    : { kind: 'unknown', isOpaque: true }
}

function callMeaning(call: Call, account: Address, inner: Inner): Meaning & { isOdd?: boolean } {
  if (call.data === '0x') return { kind: call.to === account && call.value === 0n ? 'rejection' : 'coin' }
  const decoded = readCall(safeAbi, call.data)
  if (decoded?.functionName === 'execTransaction') {
    const [to, value, data, operation, , , gasPrice] = decoded.args
    return {
      kind: 'execute',
      action: inner({ to, value, data, operation: operation === 0 ? 0 : 1 }, call.to),
      gasPrice,
    }
  }
  if (decoded?.functionName === 'approveHash')
    return { kind: 'approve-hash', hash: decoded.args[0], isOdd: decoded.isOdd }
  if (call.to !== account) return tokenMeaning(call, account) ?? { kind: 'unknown' }
  const setting = decoded && settingOf(decoded)
  return setting ? { kind: 'setting', setting, isOdd: decoded.isOdd } : { kind: 'unknown' }
}

/**
 * Reads a call that `account` makes. A delegate call is read only when its target is one of `libraries`,
 * whose code was verified: anywhere else, a function's name says nothing of what it does.
 */
export function decodeCall(
  { to, value, data, operation }: Call,
  account: Address,
  libraries: readonly Address[],
  depth = 0,
): Action {
  const call = { to, value, data: data.toLowerCase() as Hex, operation }
  if (depth > deepest) return { kind: 'unknown', isOpaque: true, call, account }
  const inner: Inner = (next, by) => decodeCall(next, by, libraries, depth + 1)
  if (operation === 0) return { ...callMeaning(call, account, inner), call, account }
  const library = includesAddress(libraries, to) ? deploymentAt(to) : undefined
  return {
    ...(library ? libraryMeaning(library, call.data, account, inner) : { kind: 'unknown' }),
    call,
    account,
  }
}

/** An action and all those within it, in the order in which they run. */
export function flatten(action: Action): Action[] {
  if (action.kind === 'batch') return [action, ...action.actions.flatMap(flatten)]
  return action.kind === 'execute' ? [action, ...flatten(action.action)] : [action]
}

export function recipientOf(action: Action): Address | undefined {
  if (action.kind === 'coin') return action.call.to
  return action.kind === 'transfer' || action.kind === 'nft' ? action.to : undefined
}

export function tokenOf(action: Action): Address | undefined {
  if (action.kind === 'grant') return action.grant.token
  return action.kind === 'transfer' || action.kind === 'nft' ? action.call.to : undefined
}
