// The review's sources away from the browser: the files that were given together, and at most one node.
import type { Address } from 'viem'
import type { Chain } from '../../lib/core/chains'
import { failure, invalid } from '../../lib/core/errors'
import { knownTokens } from '../../lib/core/knownTokens'
import type { Queued } from '../../lib/domain/review/earlier'
import type { SafeLookup } from '../../lib/domain/safes'
import type { SharedProposal } from '../../lib/formats/proposal'
import { readSafe } from '../../lib/node/readSafe'
import { readTokens } from '../../lib/node/tokens'
import { readRegistryFile } from '../../lib/safe/descriptors/registry'
import { hashesOf } from '../../lib/safe/hashes'
import type { SafeState } from '../../lib/safe/state'
import { checkRecipients } from '../../lib/wallet/review/checkRecipients'
import type { Sources, Subject } from '../../lib/wallet/review/sources'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import type { ConnectedNode } from '../connectNode'
import { currencyOf } from '../currencyOf'
import { scratchEngine } from '../scratchEngine'

/** `signers` are recovered from its signatures, and need not be owners. */
export type Given = SharedProposal & { signers: Address[] }

export const subjectOf = ({ safe, payload, context }: SharedProposal): Subject => ({
  safe,
  payload,
  signs: context?.signs,
  methods: context?.methods,
  memos: context?.memos,
  children: context?.children,
  origins: context?.site ? [context.site] : [],
})

function queueIn(given: Given[], account: Address, state: SafeState | undefined): Queued[] {
  return given.flatMap(({ safe, safeVersion, payload, signers }) => {
    if (safe !== account || payload.kind !== 'transaction') return []
    const { transaction } = payload
    if (state && (transaction.nonce < state.nonce || safeVersion !== state.version)) return []
    return [
      { transaction, signatures: signers.filter((signer) => state?.owners.includes(signer) ?? true).length },
    ]
  })
}

async function fromNode(
  { node, url }: ConnectedNode,
  given: Given[],
  currency: Chain['currency'],
): Promise<Partial<Sources>> {
  const { chainId } = node
  const engine = await scratchEngine(chainId, url, currency)
  const lookups = new Map<Address, SafeLookup>()

  async function stateOf(safe: Address): ReturnType<Sources['stateOf']> {
    const lookup = lookups.get(safe) ?? (await readSafe(node, safe))
    lookups.set(safe, lookup)
    return lookup.found === 'safe' ? { state: lookup.state } : { problem: lookup.reason }
  }

  const messages: ReturnType<NonNullable<Sources['heldMessages']>> = []
  for (const signable of given.filter(({ payload }) => payload.kind === 'message')) {
    const { state } = await stateOf(signable.safe)
    if (state) messages.push({ signable, state })
  }

  return {
    node,
    stateOf,
    heldMessages: () => messages,
    describe: (tokens) => readTokens(node, tokens),
    async checkRecipients(safe, recipients) {
      if (!(await stateOf(safe)).state) throw invalid('With no Safe there is no history to check.')
      return checkRecipients(engine, { safe: (await addSafe(engine, { chainId, safe })).id, recipients })
    },
  }
}

export function assertServes({ node }: ConnectedNode, chainId: number): void {
  if (node.chainId !== chainId)
    throw failure(
      'not-possible',
      `This file is for chain ${chainId}, but the node serves chain ${node.chainId}.`,
    )
}

export async function sourcesFor(
  chainId: number,
  files: Given[],
  connected?: ConnectedNode,
): Promise<Sources> {
  if (connected) assertServes(connected, chainId)
  const given = files.filter((each) => each.chainId === chainId)
  const byHash = new Map(given.map((each) => [hashesOf(each).hash, subjectOf(each)]))
  const currency = await currencyOf(chainId)
  return {
    chainId,
    currency,
    readRegistry: readRegistryFile,
    // A name lowers warnings, so none is taken from the files: whoever wrote a proposal could add an address book to it.
    names: {},
    mine: [],
    tokens: { trusted: knownTokens[chainId] ?? [], held: [] },
    stateOf: async () => ({}),
    queueOf: (safe, state) => queueIn(given, safe, state),
    held: async (hash) => byHash.get(hash),
    describe: async () => ({}),
    ...(connected && (await fromNode(connected, given, currency))),
  }
}
