// What `forge script` writes to run-latest.json, for a dry run too.
import { type Address, getContractAddress, parseAbiItem } from 'viem'
import * as z from 'zod/mini'
import { invalid, messageOf } from '../core/errors'
import { asRecord, toJson } from '../core/json'
import { limits } from '../core/limits'
import { unique, uniqueBy } from '../core/lists'
import { address, chainId, hex, orElse, parse, uint } from '../core/schemas'
import { quote } from '../core/text'
import { texts } from '../core/texts'
import { libraries } from '../safe/deployments'
import { type Method, readMethods } from '../safe/methods'
import { type Call, call, deployment } from '../safe/transactions'
import type { Batch } from './batchContent'

const entrySchema = z.object({
  contractName: orElse(z.string(), undefined),
  contractAddress: orElse(address, undefined),
  function: orElse(z.string(), undefined),
  additionalContracts: orElse(
    z.array(z.object({ address })).check(z.maxLength(limits.deployments)),
    [] as { address: Address }[],
  ),
  transaction: z.object({
    from: address,
    to: orElse(address, undefined),
    value: orElse(uint, 0n),
    input: orElse(hex, undefined),
    // Older releases' name.
    data: orElse(hex, undefined),
    nonce: orElse(uint, undefined),
    chainId: orElse(chainId, undefined),
    authorizationList: orElse(z.array(z.unknown()), [] as unknown[]),
  }),
})

type Entry = z.infer<typeof entrySchema>

export function isFoundryRun(json: unknown): boolean {
  const { transactions, deployments, chain } = asRecord(json)
  const isOneChain = Array.isArray(transactions) && chain !== undefined && !('chainId' in asRecord(json))
  return isOneChain || (Array.isArray(deployments) && 'transactions' in asRecord(deployments[0]))
}

function callOf({ transaction: { to, value, input, data, authorizationList } }: Entry): Call {
  if (input && data && input !== data) throw invalid('it has both "input" and "data", and they differ.')
  if (authorizationList.length > 0) throw invalid('it is an EIP-7702 transaction, which a Safe cannot send.')
  const bytes = input ?? data
  if (bytes === undefined) throw invalid('it has no "input".')
  if (to) return call(to, bytes, value)
  if (bytes === '0x') throw invalid('it has neither a target nor any code to deploy.')
  return deployment(
    bytes,
    value,
    libraries.map(({ address }) => address),
  )
}

function methodOf({ function: signature, transaction: { to } }: Entry): Method[] {
  try {
    return signature && signature.length <= limits.typesLength
      ? readMethods([{ ...parseAbiItem(`function ${signature}` as string), to }])
      : []
  } catch {
    // A name is only a hint, and the call stands without it.
    return []
  }
}

/** Forge raises the sender's nonce at every transaction, but a Safe's rises only when it creates a contract. */
function addressWarnings(entries: Entry[], calls: Call[], safe: Address): string[] {
  const contents = calls.map(({ to, data }) => (to + data).toLowerCase())
  // A contract's nonce starts at 1. Forge has 0 if it ran without a node.
  const first = entries[0]?.transaction.nonce || 1n
  const creations = [...entries.entries()].filter(([, { transaction }]) => !transaction.to)
  return creations.flatMap(
    ([index, { contractName, contractAddress: predicted, additionalContracts }], earlier) => {
      if (!predicted) return []
      const real = getContractAddress({ from: safe, nonce: first + BigInt(earlier) })
      const moving = [predicted, ...additionalContracts.map(({ address }) => address)].map((each) =>
        each.slice(2).toLowerCase(),
      )
      const users = contents.flatMap((text, at) =>
        at > index && moving.some((each) => text.includes(each)) ? at + 1 : [],
      )
      const lead = `Call ${index + 1} deploys ${contractName ? quote(contractName) : 'a contract'}`
      const used =
        users.length > 0 &&
        `${users.length === 1 ? 'Call' : 'Calls'} ${users.join(', ')} ${users.length === 1 ? 'uses' : 'use'}`
      if (real === predicted)
        return used
          ? `${lead} at ${real} only if the Safe deploys nothing else first. ${used} that address.`
          : []
      const harm = used
        ? ` ${used} Forge's address, and will miss the contract. Deploy it first in the script, or with a salt.`
        : ''
      return `${lead} at ${real}, and not at ${predicted} as Forge predicts, because a Safe's calls do not raise its nonce.${harm}`
    },
  )
}

export function readFoundryRun(json: unknown): Batch {
  if ('deployments' in asRecord(json))
    throw invalid(
      "This script sends on several chains, and a batch runs on one. Run it for the Safe's chain alone.",
    )
  const file = parse(z.object({ chain: chainId, transactions: z.array(z.unknown()) }), json, 'The script')
  if (file.transactions.length > limits.calls)
    throw invalid(`The script has more calls than the limit of ${limits.calls}.`)
  const read = file.transactions.map((each, index) => {
    try {
      const entry = parse(entrySchema, each, 'its entry')
      const { chainId: own = file.chain } = entry.transaction
      if (own !== file.chain) throw invalid(`it is for chain ${own}, and the file for chain ${file.chain}.`)
      return { entry, call: callOf(entry) }
    } catch (error) {
      throw invalid(`Call ${index + 1}, ${messageOf(error)}`, error)
    }
  })
  const [entries, calls] = [read.map(({ entry }) => entry), read.map(({ call }) => call)]
  const [safe, other] = unique(entries.map(({ transaction }) => transaction.from))
  if (!safe) throw invalid(texts.noTransactions)
  if (other)
    throw invalid(
      `This script sends from both ${safe} and ${other}, and a batch has one sender. Broadcast all of it as the Safe.`,
    )
  if (calls.filter(({ operation }) => operation === 1).length > limits.deployments)
    throw invalid(`The script has more deployments than the limit of ${limits.deployments}.`)
  return {
    chainId: file.chain,
    safe,
    isScript: true,
    calls,
    methods: uniqueBy(entries.flatMap(methodOf), (method) => toJson(method)),
    warnings: addressWarnings(entries, calls, safe),
  }
}
