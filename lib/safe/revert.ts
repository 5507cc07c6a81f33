import { type Abi, decodeErrorResult, type Hex, toFunctionSelector } from 'viem'
import { isKind, toErrorData } from '../core/errors'
import { isRecord, lookUp } from '../core/json'
import { hex } from '../core/schemas'
import { reveal, shorten } from '../core/text'
import { valuesIn } from './readers/abiFields'
import { readError } from './signals'

const safeReasons: Record<string, string> = {
  GS010: 'too little gas was given for the call',
  GS011: 'the Safe cannot pay the gas refund in the native token',
  GS012: 'the Safe cannot pay the gas refund in the token',
  GS013: 'the call fails inside the Safe',
  GS020: 'there are too few signatures',
  GS024: "a contract owner's signature is not valid",
  GS025: 'an owner has not approved this hash',
  GS026: 'a signature is not from an owner',
}

const panics: Record<string, string> = {
  1: 'an assertion in the contract failed',
  17: 'a sum in the contract overflowed or went below zero, often for want of a balance or an approval',
  18: 'the contract divided by zero',
  33: 'the contract was given a choice that it does not have',
  49: 'the contract took from an empty list',
  50: 'the contract looked past the end of a list',
  65: 'the contract asked for too much memory',
}

/** ERC-6093 and OpenZeppelin's contracts. */
const standardErrors: Record<string, string> = {
  'ERC20InsufficientBalance(address,uint256,uint256)': 'the balance of the token is too low',
  'ERC20InsufficientAllowance(address,uint256,uint256)': 'the approval of the token is too low',
  'ERC20InvalidReceiver(address)': 'the token cannot be sent to that address',
  'ERC20InvalidSpender(address)': 'the token cannot be approved for that address',
  'ERC721NonexistentToken(uint256)': 'that NFT does not exist',
  'ERC721IncorrectOwner(address,uint256,address)': 'that NFT has another owner',
  'ERC721InsufficientApproval(address,uint256)': 'the sender neither owns that NFT nor may move it',
  'ERC721InvalidApprover(address)': 'the sender does not own that NFT',
  'ERC721InvalidReceiver(address)': 'the receiver does not take NFTs',
  'ERC1155InsufficientBalance(address,uint256,uint256,uint256)': 'the balance of that NFT is too low',
  'ERC1155MissingApprovalForAll(address,address)': 'the sender may not move those NFTs',
  'ERC1155InvalidReceiver(address)': 'the receiver does not take NFTs',
  'ERC4626ExceededMaxDeposit(address,uint256,uint256)': 'the vault does not take that much',
  'ERC4626ExceededMaxMint(address,uint256,uint256)': 'the vault does not take that much',
  'ERC4626ExceededMaxWithdraw(address,uint256,uint256)': 'that is more than can be withdrawn from the vault',
  'ERC4626ExceededMaxRedeem(address,uint256,uint256)': 'that is more than can be redeemed at the vault',
  'OwnableUnauthorizedAccount(address)': "the caller is not the contract's owner",
  'AccessControlUnauthorizedAccount(address,bytes32)': 'the caller lacks the role that this takes',
  'TimelockInsufficientDelay(uint256,uint256)': "the delay is below the timelock's least",
  'TimelockUnexpectedOperationState(bytes32,bytes32)': 'the operation is not ready, or is there already',
  'EnforcedPause()': 'the contract is paused',
  'SafeERC20FailedOperation(address)': 'a token refused a transfer',
  'InsufficientBalance(uint256,uint256)': "a contract's balance is too low",
  'FailedCall()': 'a call within it failed',
}

function standardError(data: Hex): string | undefined {
  const found = Object.entries(standardErrors).find(([signature]) =>
    data.startsWith(toFunctionSelector(signature)),
  )
  return found && `${found[1]} (${found[0].split('(')[0]})`
}

function ownError(data: Hex, abi: Abi): string {
  const error = readError(abi, data)
  if (!error) return `the contract's error ${shorten(data, 138)}`
  const values = valuesIn(error.fields).map((value) =>
    'address' in value ? value.address : 'text' in value ? value.text : '',
  )
  return `the contract's error ${error.name}(${reveal(shorten(values.join('; '), 200))})`
}

/** `abi` may name the errors of the contracts that were called. */
export function explainRevert(data: Hex, abi: Abi = []): string {
  if (data === '0x') return 'no reason was given'
  try {
    const { errorName, args } = decodeErrorResult({ data }) as { errorName: string; args: readonly unknown[] }
    const reason = String(args[0])
    if (errorName === 'Panic') return `${lookUp(panics, reason) ?? 'the contract panicked'} (panic ${reason})`
    const meaning = lookUp(safeReasons, reason)
    return meaning ? `${meaning} (${reason})` : reveal(shorten(reason, 300))
  } catch {
    return standardError(data) ?? ownError(data, abi)
  }
}

/** The reason, if `error` is a node's report of a revert and not a failure of the node itself. */
export function revertReason(error: unknown): string | undefined {
  if (isKind(error, 'rate-limited', 'node-unreachable')) return undefined
  const { code, message, data } = toErrorData(error)
  const bytes = hex.safeParse(isRecord(data) ? data.data : data)
  if (bytes.success) return explainRevert(bytes.data)
  return code === 3 || /revert|insufficient funds|out ?of ?(funds|gas)|invalid opcode/i.test(message)
    ? message
    : undefined
}
