import { type Address, decodeFunctionData, erc20Abi, size, zeroAddress } from 'viem'
import { artifact } from '../artifacts'
import { type Ledger, packed, type Stored } from './ledger'

export const party = (value: string) => ({ value, name: null, logoUri: null })

export function decodeWith(abi, data) {
  try {
    const { functionName, args = [] } = decodeFunctionData({ abi, data }) as any
    const { inputs } = abi.find(({ name, inputs }) => name === functionName && inputs.length === args.length)
    return {
      method: functionName,
      parameters: inputs.map(({ name, type }, index) => ({
        name,
        type,
        value: String(args[index]),
        valueDecoded: null,
      })),
    }
  } catch {
    return undefined
  }
}

const transfer = (from: string, to: string, direction: string, transferInfo: unknown) => ({
  type: 'Transfer',
  humanDescription: null,
  sender: party(from),
  recipient: party(to),
  direction,
  transferInfo,
})

function assetOf({ token, value, tokenId }: any) {
  if (!token) return { type: 'NATIVE_COIN', value }
  const common = {
    tokenAddress: token.address,
    tokenName: token.name,
    tokenSymbol: token.symbol,
    logoUri: null,
    trusted: true,
  }
  return tokenId === undefined
    ? { type: 'ERC20', ...common, value, decimals: token.decimals, imitation: false }
    : { type: 'ERC721', ...common, tokenId }
}

const settingsInfos = {
  addOwnerWithThreshold: ([owner, threshold]) => ({
    type: 'ADD_OWNER',
    owner: party(owner),
    threshold: Number(threshold),
  }),
  removeOwner: ([, owner, threshold]) => ({
    type: 'REMOVE_OWNER',
    owner: party(owner),
    threshold: Number(threshold),
  }),
  swapOwner: ([, oldOwner, newOwner]) => ({
    type: 'SWAP_OWNER',
    oldOwner: party(oldOwner),
    newOwner: party(newOwner),
  }),
  changeThreshold: ([threshold]) => ({ type: 'CHANGE_THRESHOLD', threshold: Number(threshold) }),
  enableModule: ([module]) => ({ type: 'ENABLE_MODULE', module: party(module) }),
}

export function gatewayShapes(ledger: Ledger) {
  async function infoOf(safe: Address, { to, value, data }) {
    if (data === '0x' && to !== safe) return transfer(safe, to, 'OUTGOING', assetOf({ value }))
    const decoded = decodeWith(to === safe ? artifact('1.4.1', 'Safe').abi : erc20Abi, data)
    const values = decoded?.parameters.map((parameter) => parameter.value)
    if (decoded?.method === 'transfer')
      return transfer(
        safe,
        values[0],
        'OUTGOING',
        assetOf({ token: await ledger.tokenInfo(to), value: values[1] }),
      )
    if (settingsInfos[decoded?.method])
      return {
        type: 'SettingsChange',
        humanDescription: null,
        dataDecoded: decoded,
        settingsInfo: settingsInfos[decoded.method](values),
      }
    return {
      type: 'Custom',
      humanDescription: null,
      to: party(to),
      dataSize: String(size(data)),
      value,
      methodName: decoded?.method ?? null,
      isCancellation: to === safe && data === '0x',
    }
  }

  /** A proposal, or an execution, or both. */
  async function summaryOf(
    safe: Address,
    { hash, fields, at, confirmations = [], succeeded, txHash = null }: any,
  ) {
    const { threshold, owners } = await ledger.stateOf(safe)
    const waiting = confirmations.length < threshold ? 'AWAITING_CONFIRMATIONS' : 'AWAITING_EXECUTION'
    const missingSigners = txHash
      ? null
      : owners.filter((owner) => !confirmations.some((each) => each.owner === owner)).map(party)
    return {
      id: `multisig_${safe}_${hash}`,
      timestamp: at,
      txHash,
      safeAppInfo: null,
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

  async function activitySummary(safe: Address, activity: any) {
    if (activity.kind === 'execution')
      return summaryOf(safe, { ...activity, ...ledger.transactions.get(activity.hash), at: activity.at })
    const common = {
      id: `${activity.kind}_${safe}_${activity.id}`,
      timestamp: activity.at,
      txStatus: 'SUCCESS',
      txHash: activity.txHash,
      executionInfo: null,
      safeAppInfo: null,
    }
    if (activity.kind === 'incoming')
      return { ...common, txInfo: transfer(activity.from, safe, 'INCOMING', assetOf(activity)) }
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
      executionInfo: { type: 'MODULE', address: party(activity.module) },
      txInfo: await infoOf(safe, { to: activity.module, value: 0n, data: '0x00' }),
    }
  }

  async function detailsOf(safe: Address, item: any) {
    const { id, txInfo, txStatus, txHash } = await (item.kind
      ? activitySummary(safe, item)
      : summaryOf(safe, item))
    const common = {
      safeAddress: safe,
      txId: id,
      txInfo,
      txStatus,
      txHash,
      executedAt: txHash ? item.at : null,
      safeAppInfo: null,
    }
    if (!item.fields) return { ...common, txData: null, detailedExecutionInfo: null }
    const { to, value, data, operation, nonce, refundReceiver, ...gas } = item.fields
    const { owners, threshold } = await ledger.stateOf(safe)
    return {
      ...common,
      txData: { hexData: data === '0x' ? null : data, dataDecoded: null, to: party(to), value, operation },
      detailedExecutionInfo: {
        type: 'MULTISIG',
        submittedAt: item.at,
        nonce: Number(nonce),
        ...gas,
        fee: '0',
        payment: '0',
        refundReceiver: party(refundReceiver ?? zeroAddress),
        safeTxHash: item.hash,
        executor: null,
        signers: owners.map(party),
        confirmationsRequired: threshold,
        rejectors: [],
        trusted: true,
        confirmations: (item.confirmations ?? []).map(({ owner, signature, at }) => ({
          signer: party(owner),
          signature,
          submittedAt: at,
        })),
      },
    }
  }

  async function messageOf(stored: Stored) {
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
      proposedBy: party(confirmations[0].owner),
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
