import { type Address, numberToHex } from 'viem'
import * as z from 'zod/mini'
import type { Chain } from '../core/chains'
import { second } from '../core/constants'
import { codeOf, codes, failure, isKind, toErrorData, userRejected } from '../core/errors'
import { parseReply } from '../core/replies'
import { address, chainId, hash, hex, orElse, smallUint, uint } from '../core/schemas'
import { texts } from '../core/texts'
import { withDeadline } from '../core/time'
import { callWallet, type Provider, type ProviderCall } from './provider'
import { lostContact, type Signer } from './signer'

type Traits = { isSilent?: boolean; whyBusy?: string }

/** For a question that needs no person. It allows for a wallet that has yet to start, or a page that has to load. */
const readTimeout = 30 * second

const accountsSchema = z.array(address)
const blockSchema = orElse(z.object({ number: uint, hash, timestamp: smallUint }), undefined)
/** MetaMask on phones wraps the code. */
const wrappedSchema = z.object({ originalError: z.object({ code: z.literal(codes.unknownChain) }) })

const lacksChain = (error: unknown): boolean =>
  codeOf(error) === codes.unknownChain || wrappedSchema.safeParse(toErrorData(error).data).success

/** EIP-3085. The keyed URL stays out, since it holds the user's key. */
const chainToAdd = (chain: Chain): object => ({
  chainId: numberToHex(chain.id),
  chainName: chain.name,
  nativeCurrency: chain.currency,
  rpcUrls: chain.rpcUrls.filter((url) => url.startsWith('http')),
  blockExplorerUrls: chain.explorerUrl ? [chain.explorerUrl] : undefined,
})

/** The adapter for every wallet that speaks EIP-1193, over any transport. */
export function eip1193Signer(
  provider: Provider,
  { isSilent = true, whyBusy }: Traits = {},
): Signer & Provider {
  const request = (call: ProviderCall): Promise<unknown> => callWallet(provider, call, whyBusy)
  const ask = async <T>(schema: z.ZodMiniType<T>, call: ProviderCall): Promise<T> =>
    parseReply(schema, await request(call), "The wallet's reply")
  const read = <T>(schema: z.ZodMiniType<T>, call: ProviderCall): Promise<T> =>
    withDeadline(ask(schema, call), readTimeout, () =>
      lostContact('The wallet does not answer. Check that it is running, and try again.'),
    )
  const accounts = (): Promise<Address[]> => read(accountsSchema, { method: 'eth_accounts' })
  const currentChain = (): Promise<number> => read(chainId, { method: 'eth_chainId' })

  async function switchChain(chain: Chain): Promise<void> {
    const change = { method: 'wallet_switchEthereumChain', params: [{ chainId: numberToHex(chain.id) }] }
    await request(change).catch(async (cause) => {
      if (isKind(cause, 'unsupported')) throw failure('unsupported', texts.cannotSwitch, { cause })
      if (!lacksChain(cause)) throw cause
      await request({ method: 'wallet_addEthereumChain', params: [chainToAdd(chain)] })
      await request(change)
    })
    if ((await currentChain()) !== chain.id)
      throw failure(
        'wallet-mismatch',
        `The wallet did not switch to ${chain.name}. Switch it there and try again.`,
      )
  }

  return {
    request,
    isSilent,
    accounts,
    chainId: currentChain,
    switchChain,

    async connect(context) {
      const offered = await ask(accountsSchema, { ...context, method: 'eth_requestAccounts' }).catch(
        (error) => (isKind(error, 'unsupported') ? accounts() : Promise.reject(error)),
      )
      if (offered.length === 0) throw userRejected()
      return offered
    },

    signTypedData: (account, typedData, context) =>
      ask(hex, { ...context, method: 'eth_signTypedData_v4', params: [account, JSON.stringify(typedData)] }),

    signMessage: (account, bytes) => ask(hex, { method: 'personal_sign', params: [bytes, account] }),

    async sendTransaction(transaction, context) {
      const sent = hash.safeParse(
        await request({ ...context, method: 'eth_sendTransaction', params: [transaction] }),
      )
      // The wallet said yes in some form, so the transaction may well be on its way.
      if (!sent.success) throw lostContact(`${texts.invalidTransactionHash} from the wallet.`)
      return sent.data
    },

    block: (number) =>
      read(blockSchema, {
        method: 'eth_getBlockByNumber',
        params: [number === undefined ? 'latest' : numberToHex(number), false],
      }),

    async chooseAccounts() {
      await request({ method: 'wallet_requestPermissions', params: [{ eth_accounts: {} }] })
    },

    async watchAsset({ address, symbol, decimals }) {
      const params = { type: 'ERC20', options: { address, symbol, decimals } }
      return (await request({ method: 'wallet_watchAsset', params })) === true
    },
  }
}
