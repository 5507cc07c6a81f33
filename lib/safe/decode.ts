import { type Address, type Hex, size, slice, zeroAddress } from 'viem'
import { includesAddress } from '../core/addresses'
import { libraryAbi, safeAbi } from './abi'
import { type Deployment, deploymentAt } from './deployments'
import { decodeMultiSend } from './multiSend'
import type { Decoded } from './readCall'
import { readCall } from './readCall'
import type { InnerCall, Lookups, Reader, Reading } from './readers/reader'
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
  // With a `factory`, that creates the contract and the account does not.
  | { kind: 'deploy'; value: bigint; code: Hex; salt?: Hex; factory?: Address }
  | { kind: 'upgrade'; version: string }
  | { kind: 'read'; source: string; reading: Reading; actions: Action[] }
  // `isOpaque` marks what holds further calls that could not be read.
  | { kind: 'unknown'; isOpaque?: boolean }

/** What one call does. `account` makes it; `isOdd` marks data that is not exactly its arguments' encoding. */
export type Action = Meaning & { call: Call; isOdd?: boolean } & Maker

/** `isByContract` marks an account that is no Safe, such as a timelock. */
type Maker = { account: Address; isByContract?: boolean; isLater?: boolean }

/** `libraries` are those of Safe's whose code was verified. `readers` are in order of trust. */
export type ReadContext = { libraries: readonly Address[]; readers: readonly Reader[]; lookups: Lookups }

const deepest = 10

/** The keyless factory that Foundry and most other tools use. It takes a salt and then the code, with no selector. */
const create2Factory: Address = '0x4e59b44847b379578588920cA78FbF26c0B4956C'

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
    case 'increaseApproval':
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

type Inner = (inner: InnerCall) => Action

function libraryMeaning({ name, version }: Deployment, data: Hex, account: Address, inner: Inner): Meaning {
  if (name === 'MultiSend' || name === 'MultiSendCallOnly') {
    // From 1.5.0 on, MultiSend sends a call for the zero address to the Safe itself.
    const calls = decodeMultiSend(data)?.map((call) =>
      version === '1.5.0' && call.to === zeroAddress ? { ...call, to: account } : call,
    )
    return calls
      ? { kind: 'batch', actions: calls.map((call) => inner({ call, account })) }
      : { kind: 'unknown', isOpaque: true }
  }
  const decoded = readCall(libraryAbi, data)
  if (name === 'SignMessageLib' && decoded?.functionName === 'signMessage')
    return { kind: 'sign-message', digest: decoded.args[0] }
  if (
    name === 'CreateCall' &&
    (decoded?.functionName === 'performCreate' || decoded?.functionName === 'performCreate2')
  )
    return {
      kind: 'deploy',
      value: decoded.args[0],
      code: decoded.args[1],
      ...(decoded.args[2] && { salt: decoded.args[2] }),
    }
  return name === 'SafeMigration' && decoded?.functionName.startsWith('migrate')
    ? { kind: 'upgrade', version }
    : { kind: 'unknown', isOpaque: true }
}

function callMeaning(call: Call, account: Address, inner: Inner): Meaning & { isOdd?: boolean } {
  if (call.data === '0x') return { kind: call.to === account && call.value === 0n ? 'rejection' : 'coin' }
  if (call.to === create2Factory && size(call.data) > 32)
    return {
      kind: 'deploy',
      value: call.value,
      salt: slice(call.data, 0, 32),
      code: slice(call.data, 32),
      factory: call.to,
    }
  const decoded = readCall(safeAbi, call.data)
  if (decoded?.functionName === 'execTransaction') {
    const [to, value, data, operation, , , gasPrice] = decoded.args
    return {
      kind: 'execute',
      action: inner({
        call: { to, value, data, operation: operation === 0 ? 0 : 1 },
        account: call.to,
        isSafe: true,
      }),
      gasPrice,
    }
  }
  if (decoded?.functionName === 'approveHash')
    return { kind: 'approve-hash', hash: decoded.args[0], isOdd: decoded.isOdd }
  if (call.to !== account) return tokenMeaning(call, account) ?? { kind: 'unknown' }
  const setting = decoded && settingOf(decoded)
  return setting ? { kind: 'setting', setting, isOdd: decoded.isOdd } : { kind: 'unknown' }
}

function readersMeaning(
  call: Call,
  account: Address,
  { readers, lookups }: ReadContext,
  inner: Inner,
): Meaning & { isOdd?: boolean } {
  for (const reader of readers) {
    const reading = reader.readCall?.(call, { ...lookups, account })
    if (reading === 'opaque') return { kind: 'unknown', isOpaque: true }
    if (reading)
      return {
        kind: 'read',
        source: reading.source ?? reader.source,
        reading,
        actions: (reading.calls ?? []).map(inner),
        isOdd: reading.isOdd,
      }
  }
  return { kind: 'unknown' }
}

function meaningOf(
  call: Call,
  maker: Maker,
  context: ReadContext,
  depth: number,
): Meaning & { isOdd?: boolean } {
  if (depth > deepest) return { kind: 'unknown', isOpaque: true }
  const { account } = maker
  const inner: Inner = (next) => {
    const isByContract = !next.isSafe && (next.account !== account || maker.isByContract)
    const isLater = next.isLater || maker.isLater
    const by = { account: next.account, ...(isByContract && { isByContract }), ...(isLater && { isLater }) }
    return actionOf(next.call, by, context, depth + 1)
  }
  if (call.operation === 1) {
    const library = includesAddress(context.libraries, call.to) ? deploymentAt(call.to) : undefined
    return library ? libraryMeaning(library, call.data, account, inner) : { kind: 'unknown' }
  }
  const own = callMeaning(call, account, inner)
  // What a Safe asks of itself goes to its fallback handler, where no other contract's function means anything.
  const isForReaders = own.kind === 'unknown' && (call.to !== account || maker.isByContract)
  return isForReaders ? readersMeaning(call, account, context, inner) : own
}

function actionOf(
  { to, value, data, operation }: Call,
  maker: Maker,
  context: ReadContext,
  depth: number,
): Action {
  const call = { to, value, data: data.toLowerCase() as Hex, operation }
  return { ...meaningOf(call, maker, context, depth), call, ...maker }
}

/**
 * Reads a call that the Safe `account` makes. A delegate call is read only when its target is a verified library:
 * anywhere else, a function's name says nothing of what it does.
 */
export const readAction = (call: Call, account: Address, context: ReadContext): Action =>
  actionOf(call, { account }, context, 0)

/** Knows Safe's own calls and those of tokens, and needs nothing from the chain. */
export const bareContext = (libraries: readonly Address[]): ReadContext => ({
  libraries,
  readers: [],
  lookups: { chainId: 0, tokenAt: () => undefined, addressFrom: () => undefined },
})

export const decodeCall = (call: Call, account: Address, libraries: readonly Address[], depth = 0): Action =>
  actionOf(call, { account }, bareContext(libraries), depth)

export function innerActions(action: Action): Action[] {
  if (action.kind === 'execute') return [action.action]
  return action.kind === 'batch' || action.kind === 'read' ? action.actions : []
}

/** An action and all those within it, in the order in which they run. */
export const flatten = (action: Action): Action[] => [action, ...innerActions(action).flatMap(flatten)]

/** Whether any of these runs code whose effects only a simulation can tell. */
export const callsContracts = (actions: readonly Action[]): boolean =>
  actions.some(({ kind }) => kind === 'unknown' || kind === 'read' || kind === 'deploy')

export function recipientOf(action: Action): Address | undefined {
  if (action.kind === 'coin') return action.call.to
  return action.kind === 'transfer' || action.kind === 'nft' ? action.to : undefined
}

export function tokenOf(action: Action): Address | undefined {
  if (action.kind === 'grant') return action.grant.token
  return action.kind === 'transfer' || action.kind === 'nft' ? action.call.to : undefined
}
