// EIP-5792

import { numberToHex } from 'viem'
import * as z from 'zod/mini'
import { sameAddress } from '../core/addresses'
import { CodedError, codes } from '../core/errors'
import { asText } from '../core/json'
import { limits } from '../core/limits'
import { address, chainId, orElse, parse } from '../core/schemas'
import { texts } from '../core/texts'
import { isPending, type TransactionProposal } from '../protocol/proposals'
import { askUser } from '../wallet/requests/askUser'
import { findProposal, receiptOf } from '../wallet/sites/lookUpTransaction'
import { type Context, connectedSafe, type Handlers } from './context'
import { dappCallSchema, toCall } from './transactions'

const capabilities = orElse(z.record(z.string(), z.unknown()), {})

const bundleSchema = z.object({
  id: z.optional(z.string().check(z.maxLength(8194))),
  from: z.optional(address),
  chainId,
  calls: z.array(z.extend(dappCallSchema, { capabilities })),
  capabilities,
})

const statusCodes = { pending: 100, executed: 200, dropped: 400, failed: 500 }

function assertOwn(context: Context, account: unknown): void {
  if (account !== undefined && !sameAddress(asText(account), connectedSafe(context).safe))
    throw new CodedError(codes.unauthorized, texts.addressInvalid)
}

async function bundleOf(
  { wallet, asker }: Context,
  id: unknown,
): Promise<{ chainId: number; proposal?: TransactionProposal }> {
  const bundle = wallet.store.bundles.get(`${asker.origin} ${asText(id)}`)
  if (!bundle) throw new CodedError(codes.unknownBundle, 'This site has sent no calls with this id.')
  return { chainId: bundle.chainId, proposal: await findProposal(wallet, bundle.chainId, bundle.hash) }
}

export const bundleHandlers: Handlers = {
  wallet_getCapabilities(context, [account, wanted]) {
    const { safe } = connectedSafe(context)
    assertOwn(context, account ?? undefined)
    const chainIds = context.wallet.store.safes
      .all()
      .filter((each) => each.safe === safe)
      .map((each) => each.chainId)
    const asked = chainIds.filter(
      (id) => !Array.isArray(wanted) || wanted.some((each) => chainId.safeParse(each).data === id),
    )
    return Object.fromEntries(asked.map((id) => [numberToHex(id), { atomic: { status: 'supported' } }]))
  },

  async wallet_sendCalls(context, [input]) {
    const { wallet, asker } = context
    const safe = connectedSafe(context)
    const { calls } = Object(input)
    if (Array.isArray(calls) && calls.length > limits.calls)
      throw new CodedError(codes.bundleTooLarge, `A batch may hold at most ${limits.calls} calls.`)
    const bundle = parse(bundleSchema, input, 'Calls')
    assertOwn(context, bundle.from)
    if (bundle.chainId !== safe.chainId)
      throw new CodedError(
        codes.unsupportedChain,
        `The calls are for chain ${bundle.chainId}, but the Safe is on chain ${safe.chainId}.`,
      )
    const [required] =
      [bundle, ...bundle.calls]
        .flatMap((each) => Object.entries(each.capabilities))
        .find(([, value]) => Object(value).optional !== true) ?? []
    if (required)
      throw new CodedError(
        codes.unsupportedCapability,
        `The capability "${required.slice(0, 60)}" is not supported.`,
      )
    // A call that is sent again after the worker died is no duplicate of itself.
    if (
      bundle.id &&
      wallet.store.bundles.get(`${asker.origin} ${bundle.id}`) &&
      !wallet.store.requests.get(context.id)
    )
      throw new CodedError(codes.duplicateId, 'This id has been used.')
    const hash = String(
      await askUser(wallet, context, {
        kind: 'transaction',
        safe: safe.id,
        calls: bundle.calls.map((each) => toCall(each, safe)),
        reply: 'id',
      }),
    )
    const id = bundle.id ?? hash
    await wallet.store.bundles.put({ id: `${asker.origin} ${id}`, chainId: safe.chainId, hash })
    return { id }
  },

  async wallet_getCallsStatus(context, [id]) {
    const { chainId: chain, proposal } = await bundleOf(context, id)
    const common = { version: '2.0.0', id, chainId: numberToHex(chain), atomic: true }
    const step = proposal?.status.step
    if (!proposal || (step !== 'executed' && step !== 'failed'))
      return {
        ...common,
        status: proposal && isPending(proposal) ? statusCodes.pending : statusCodes.dropped,
      }
    const receipt = await receiptOf(context.wallet, proposal)
    if (!receipt) return { ...common, status: statusCodes.pending }
    const { logs, status, blockHash, blockNumber, gasUsed, transactionHash } = receipt
    return {
      ...common,
      status: statusCodes[step],
      receipts: [{ logs, status, blockHash, blockNumber, gasUsed, transactionHash }],
    }
  },

  async wallet_showCallsStatus(context, [id]) {
    const { proposal } = await bundleOf(context, id)
    if (!proposal) throw new CodedError(codes.unknownBundle, 'These calls were discarded.')
    await context.wallet.show(`/proposals/${proposal.id}`)
  },
}
