// What Shards asks of a wallet, over any transport. Replies are parsed, and errors get the texts that users know.
import { type Address, type Hex, numberToHex, stringToHex } from 'viem'
import * as z from 'zod/mini'
import type { Chain } from '../core/chains'
import { CodedError, codes, invalid, toErrorData, userRejected } from '../core/errors'
import { address, chainId, hash, hex, parse } from '../core/schemas'
import { texts } from '../core/texts'
import type { Token } from '../protocol/safes'
import type { TypedData } from '../safe/typedData'
import { lostContact, type Signer, type WalletCall } from './signer'

type CallContext = Pick<WalletCall, 'id' | 'resume' | 'chainId'>

const walletConnectRejection = 5000

export function isUnsupported(error: unknown): boolean {
  const { code, message } = toErrorData(error)
  return (
    code === codes.methodNotFound ||
    code === codes.unsupportedMethod ||
    /method.*not (found|supported|available)/i.test(message)
  )
}

async function ask(signer: Signer, call: WalletCall): Promise<unknown> {
  try {
    return await signer.request(call)
  } catch (error) {
    const { code, message } = toErrorData(error)
    if (code === codes.alreadyPending) throw new CodedError(code, texts.alreadyPending)
    if (
      code === codes.rejected ||
      code === walletConnectRejection ||
      /user (rejected|denied|cancel)/i.test(message)
    )
      throw userRejected()
    throw error
  }
}

const reply = "The wallet's reply"

export const getAccounts = async (signer: Signer): Promise<Address[]> =>
  parse(z.array(address), await ask(signer, { method: 'eth_accounts' }), reply)

export const getChainId = async (signer: Signer): Promise<number> =>
  parse(chainId, await ask(signer, { method: 'eth_chainId' }), reply)

export async function requestAccounts(signer: Signer, context: CallContext = {}): Promise<Address[]> {
  const accounts = await ask(signer, { ...context, method: 'eth_requestAccounts' }).then(
    (result) => parse(z.array(address), result, reply),
    (error) => (isUnsupported(error) ? getAccounts(signer) : Promise.reject(error)),
  )
  if (accounts.length === 0) throw userRejected()
  return accounts
}

/** Has the wallet show its account picker again. */
export async function requestPermissions(signer: Signer): Promise<void> {
  await ask(signer, { method: 'wallet_requestPermissions', params: [{ eth_accounts: {} }] })
}

export async function signTypedData(
  signer: Signer,
  account: Address,
  typedData: TypedData,
  context: CallContext,
): Promise<Hex> {
  return parse(
    hex,
    await ask(signer, {
      ...context,
      method: 'eth_signTypedData_v4',
      params: [account, JSON.stringify(typedData)],
    }),
    reply,
  )
}

export async function signBytes(signer: Signer, account: Address, bytes: Hex): Promise<Hex> {
  return parse(hex, await ask(signer, { method: 'personal_sign', params: [bytes, account] }), reply)
}

export const signText = (signer: Signer, account: Address, text: string): Promise<Hex> =>
  signBytes(signer, account, stringToHex(text))

export async function sendTransaction(
  signer: Signer,
  transaction: Record<string, Hex> | undefined,
  context: CallContext,
): Promise<Hex> {
  const sent = hash.safeParse(
    await ask(signer, { ...context, method: 'eth_sendTransaction', params: [transaction] }),
  )
  // The wallet said yes in some form, so the transaction may well be on its way.
  if (!sent.success) throw lostContact(`${texts.invalidTransactionHash} from the wallet.`)
  return sent.data
}

export async function addChain(signer: Signer, chain: Chain): Promise<void> {
  // Public URLs only: the keyed one holds the user's key.
  const rpcUrls = chain.rpcUrls.filter((url) => url.startsWith('http'))
  const blockExplorerUrls = chain.explorerUrl ? [chain.explorerUrl] : undefined
  await ask(signer, {
    method: 'wallet_addEthereumChain',
    params: [
      {
        chainId: numberToHex(chain.id),
        chainName: chain.name,
        nativeCurrency: chain.currency,
        rpcUrls,
        blockExplorerUrls,
      },
    ],
  })
}

function lacksChain(error: unknown): boolean {
  const { code, data } = toErrorData(error)
  // MetaMask on phones wraps the code.
  return code === codes.unknownChain || Object(data).originalError?.code === codes.unknownChain
}

export async function switchChain(signer: Signer, chain: Chain): Promise<void> {
  const change = (): Promise<unknown> =>
    ask(signer, { method: 'wallet_switchEthereumChain', params: [{ chainId: numberToHex(chain.id) }] })
  try {
    await change()
  } catch (error) {
    if (isUnsupported(error)) throw new CodedError(codes.unsupportedMethod, texts.cannotSwitch)
    if (!lacksChain(error)) throw error
    await addChain(signer, chain)
    await change()
  }
  if ((await getChainId(signer)) !== chain.id)
    throw invalid(`The wallet did not switch to ${chain.name}. Switch it there and try again.`)
}

export async function watchAsset(signer: Signer, { address, symbol, decimals }: Token): Promise<boolean> {
  return (
    (await ask(signer, {
      method: 'wallet_watchAsset',
      params: { type: 'ERC20', options: { address, symbol, decimals } },
    })) === true
  )
}
