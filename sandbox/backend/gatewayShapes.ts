import { type Abi, type Address, decodeFunctionData, erc20Abi, type Hex, size } from 'viem'
import { artifact } from '../artifacts'
import type {
  DataDecoded,
  Details,
  Message,
  Party,
  SettingsInfo,
  Summary,
  TransactionInfo,
  Transfer,
  TransferInfo,
} from './gatewayTypes'
import type { Activity, Asset } from './indexer'
import { type Ledger, type Multisig, packed, type StoredMessage } from './ledger'
import { fieldOfOrigin, noteOf } from './origin'

type Call = { to: Address; value: bigint; data: Hex }

export const party = (value: string): Party => ({ value, name: null, logoUri: null })

export function decodeWith(abi: Abi, data: Hex): DataDecoded | undefined {
  try {
    const { functionName, args = [] } = decodeFunctionData({ abi, data })
    const called = abi
      .filter((item) => item.type === 'function')
      .find(({ name, inputs }) => name === functionName && inputs.length === args.length)
    return {
      method: functionName,
      parameters: called?.inputs.map(({ name = '', type }, index) => ({
        name,
        type,
        value: String(args[index]),
        valueDecoded: null,
      })),
    }
  } catch {
    // The data is no call of this ABI.
    return undefined
  }
}

const transfer = (
  from: string,
  to: string,
  direction: Transfer['direction'],
  transferInfo: TransferInfo,
): Transfer => ({
  type: 'Transfer',
  humanDescription: null,
  sender: party(from),
  recipient: party(to),
  direction,
  transferInfo,
})

function assetOf({ token, value, tokenId }: Asset): TransferInfo {
  if (!token) return { type: 'NATIVE_COIN', value: String(value) }
  const common = {
    tokenAddress: token.address,
    tokenName: token.name,
    tokenSymbol: token.symbol,
    logoUri: null,
    trusted: token.trusted,
  }
  return tokenId === undefined
    ? { type: 'ERC20', ...common, value: String(value), decimals: token.decimals, imitation: false }
    : { type: 'ERC721', ...common, tokenId: String(tokenId) }
}

function settingsInfoOf(
  method: string,
  [first = '', second = '', third = '']: string[],
): SettingsInfo | undefined {
  switch (method) {
    case 'addOwnerWithThreshold':
      return { type: 'ADD_OWNER', owner: party(first), threshold: Number(second) }
    case 'removeOwner':
      return { type: 'REMOVE_OWNER', owner: party(second), threshold: Number(third) }
    case 'swapOwner':
      return { type: 'SWAP_OWNER', oldOwner: party(second), newOwner: party(third) }
    case 'changeThreshold':
      return { type: 'CHANGE_THRESHOLD', threshold: Number(first) }
    case 'enableModule':
      return { type: 'ENABLE_MODULE', module: party(first) }
    default:
      return undefined
  }
}

/** A batch is listed with the number of its calls, and none of their recipients. */
function batchOf(data: Hex): { methodName: 'multiSend'; actionCount: number } | undefined {
  const calls = decodeWith(artifact('1.4.1', 'MultiSendCallOnly').abi, data)?.parameters?.[0]?.value
  if (typeof calls !== 'string') return undefined
  let actionCount = 0
  // In hex digits: each call has 106 before its data's length, which takes 64.
  for (let at = 2; at < calls.length; at += 170 + 2 * Number(`0x${calls.slice(at + 106, at + 170)}`))
    actionCount++
  return { methodName: 'multiSend', actionCount }
}

const depositSelector = '0xd0e30db0'
const stakeOfValidator = 32n * 10n ** 18n

export function gatewayShapes(ledger: Ledger, apps: { name: string; url: string }[]) {
  /** A transaction's origin is never given back: only its note, and its URL if that is a listed app's. */
  function appOf(origin: Multisig['origin']): Summary['safeAppInfo'] {
    const app = apps.find(({ url }) => url === fieldOfOrigin(origin, 'url'))
    return app ? { name: app.name, url: app.url, logoUri: '' } : null
  }

  async function infoOf(safe: Address, { to, value, data }: Call): Promise<TransactionInfo> {
    if (data === '0x' && to !== safe) return transfer(safe, to, 'OUTGOING', assetOf({ value }))
    // Retyped whole, with no party and nothing that a client of today takes for a transfer.
    if (data === depositSelector && value >= stakeOfValidator)
      return { type: 'NativeStakingDeposit', humanDescription: null, value: String(value) } as TransactionInfo
    const decoded = decodeWith(to === safe ? artifact('1.4.1', 'Safe').abi : erc20Abi, data)
    const values = decoded?.parameters?.map((parameter) => String(parameter.value)) ?? []
    const [recipient, amount] = values
    if (decoded?.method === 'transfer' && recipient && amount)
      return transfer(
        safe,
        recipient,
        'OUTGOING',
        assetOf({ token: await ledger.tokenInfo(to), value: BigInt(amount) }),
      )
    const settingsInfo = decoded && settingsInfoOf(decoded.method, values)
    if (settingsInfo)
      return { type: 'SettingsChange', humanDescription: null, dataDecoded: decoded, settingsInfo }
    return {
      type: 'Custom',
      humanDescription: null,
      to: party(to),
      dataSize: String(size(data)),
      value: String(value),
      methodName: decoded?.method ?? null,
      ...batchOf(data),
      isCancellation: to === safe && data === '0x',
    }
  }

  async function summaryOf(
    safe: Address,
    { hash, fields, at, confirmations = [], succeeded, txHash, origin }: Multisig,
  ): Promise<Summary> {
    const { threshold, owners } = await ledger.stateOf(safe)
    const waiting = confirmations.length < threshold ? 'AWAITING_CONFIRMATIONS' : 'AWAITING_EXECUTION'
    const missingSigners = txHash
      ? null
      : owners.filter((owner) => !confirmations.some((each) => each.owner === owner)).map(party)
    return {
      id: `multisig_${safe}_${hash}`,
      timestamp: at,
      txHash: txHash ?? null,
      safeAppInfo: appOf(origin),
      note: noteOf(origin),
      txInfo: await infoOf(safe, fields),
      txStatus: txHash ? (succeeded ? 'SUCCESS' : 'FAILED') : waiting,
      executionInfo: {
        type: 'MULTISIG',
        nonce: Number(fields.nonce),
        confirmationsRequired: threshold,
        confirmationsSubmitted: confirmations.length,
        missingSigners,
      },
    }
  }

  async function activitySummary(safe: Address, activity: Activity): Promise<Summary> {
    if (activity.kind === 'execution')
      return summaryOf(safe, { ...activity, ...ledger.transactions.get(activity.hash), at: activity.at })
    const common = {
      id: `${activity.kind}_${safe}_${activity.id}`,
      timestamp: activity.at,
      txStatus: 'SUCCESS',
      txHash: activity.txHash,
      executionInfo: null,
      safeAppInfo: null,
    } as const
    if (activity.kind === 'incoming')
      return { ...common, txInfo: transfer(activity.from, safe, 'INCOMING', assetOf(activity)) }
    if (activity.kind === 'outgoing')
      return { ...common, txInfo: transfer(safe, activity.to, 'OUTGOING', assetOf(activity)) }
    if (activity.kind === 'creation')
      return {
        ...common,
        txInfo: {
          type: 'Creation',
          humanDescription: null,
          creator: party(activity.creator),
          transactionHash: activity.txHash,
        },
      }
    return {
      ...common,
      txStatus: activity.succeeded ? 'SUCCESS' : 'FAILED',
      executionInfo: { type: 'MODULE', address: party(activity.module) },
      txInfo: await infoOf(safe, activity.call),
    }
  }

  async function detailsOf(safe: Address, item: Activity | Multisig): Promise<Details> {
    const { id, txInfo, txStatus, txHash, safeAppInfo } = await ('kind' in item
      ? activitySummary(safe, item)
      : summaryOf(safe, item))
    const common = {
      safeAddress: safe,
      txId: id,
      txInfo,
      txStatus,
      txHash,
      executedAt: txHash ? item.at : null,
      safeAppInfo,
      note: 'origin' in item ? noteOf(item.origin) : null,
    }
    if (!('fields' in item)) return { ...common, txData: null, detailedExecutionInfo: null }
    const { fields, confirmations = [], proposer, delegate, isUntrusted }: Multisig = item
    const { to, value, data, operation, nonce, refundReceiver, gasToken } = fields
    const { owners, threshold } = await ledger.stateOf(safe)
    return {
      ...common,
      txData: {
        hexData: data === '0x' ? null : data,
        dataDecoded: null,
        to: party(to),
        value: String(value),
        operation,
      },
      detailedExecutionInfo: {
        type: 'MULTISIG',
        submittedAt: item.at,
        nonce: Number(nonce),
        safeTxGas: String(fields.safeTxGas),
        baseGas: String(fields.baseGas),
        gasPrice: String(fields.gasPrice),
        gasToken,
        fee: '0',
        payment: '0',
        refundReceiver: party(refundReceiver),
        safeTxHash: item.hash,
        executor: null,
        signers: owners.map(party),
        confirmationsRequired: threshold,
        rejectors: [],
        trusted: !isUntrusted,
        proposer: proposer ? party(proposer) : null,
        proposedByDelegate: delegate ? party(delegate) : null,
        confirmations: confirmations.map(({ owner, signature, at }) => ({
          signer: party(owner),
          signature,
          submittedAt: at,
        })),
      },
    }
  }

  async function messageOf(stored: StoredMessage): Promise<Message> {
    const { threshold } = await ledger.stateOf(stored.safe)
    const { hash, message, at, confirmations, origin = null } = stored
    const isConfirmed = confirmations.length >= threshold
    return {
      messageHash: hash,
      status: isConfirmed ? 'CONFIRMED' : 'NEEDS_CONFIRMATION',
      logoUri: null,
      name: null,
      message,
      origin,
      creationTimestamp: at,
      modifiedTimestamp: at,
      confirmationsSubmitted: confirmations.length,
      confirmationsRequired: threshold,
      proposedBy: party(stored.proposer),
      confirmations: confirmations.map(({ owner, signature }) => ({ owner: party(owner), signature })),
      preparedSignature: isConfirmed ? packed(stored) : null,
    }
  }

  return { summaryOf, activitySummary, detailsOf, messageOf }
}

export const chainShape = (chainId: number) => ({
  chainId: String(chainId),
  chainName: 'Sandbox',
  description: '',
  chainLogoUri: null,
  l2: false,
  isTestnet: true,
  zk: false,
  shortName: `box${chainId}`,
  nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18, logoUri: '' },
  transactionService: '',
  blockExplorerUriTemplate: { address: '', txHash: '', api: '' },
  beaconChainExplorerUriTemplate: { publicKey: null },
  disabledWallets: [],
  ensRegistryAddress: null,
  balancesProvider: { chainName: null, enabled: false },
  contractAddresses: {},
  features: ['ERC721', 'SAFE_APPS', 'EIP1271', 'EIP1559'],
  gasPrice: [],
  theme: { textColor: '#ffffff', backgroundColor: '#000000' },
  recommendedMasterCopyVersion: '1.4.1',
  relayer: null,
  ...Object.fromEntries(
    ['publicRpcUri', 'rpcUri', 'safeAppsRpcUri'].map((name) => [
      name,
      { authentication: 'NO_AUTHENTICATION', value: '' },
    ]),
  ),
})
