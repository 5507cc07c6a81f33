import type { Address } from 'viem'
import { usesGateway } from '../../core/chains'
import { minute, second } from '../../core/constants'
import { isKind, messageOf } from '../../core/errors'
import { formatFiat } from '../../core/fiat'
import { unique } from '../../core/lists'
import { sleep } from '../../core/time'
import { type Holding, worthOf } from '../../domain/backend'
import { sitesIn } from '../../domain/context'
import {
  countedSignatures,
  isIntact,
  isPending,
  liveQueueOf,
  type Proposal,
  proposalIdOf,
} from '../../domain/proposals'
import { accountsOf } from '../../domain/signers'
import type { Node } from '../../node/node'
import { readSafe } from '../../node/readSafe'
import { type SafeRef, safeIdOf } from '../../safe/state'
import { tokensOf } from '../backends/backendsOf'
import { peekQuery, runQuery } from '../backends/queries'
import { namesOn, safeNamesOn } from '../contacts'
import { logError } from '../diagnostics/log'
import { chainOf, chainsOf, copiedIdOf, type Engine, nodeOf, settingsOf } from '../engine'
import { descriptorFinder } from '../library/library'
import { refreshSafe } from '../safes/refreshSafe'
import { checkRecipients } from './checkRecipients'
import { abisOf, guessAbi } from './decodeForeign'
import { describeTokens, recallTokens } from './describeTokens'
import type { Sources, Subject } from './sources'

/**
 * How far a review asks. 'stored' asks nobody, 'words' only what a sentence needs, and 'checks' everything.
 * 'gate' is 'checks', but takes what a screen has just learnt of the recipients, for which it may have waited seconds.
 */
export type Depth = 'stored' | 'words' | 'checks' | 'gate'

/** Questions to servers for names, in one review. */
const mostAskedAbout = 40

/** Every site that is said to have asked, whoever says so. */
export function subjectOf({ safe, payload, signs, origins, context }: Proposal): Subject {
  const told = sitesIn(context).map(({ origin }) => origin)
  return {
    safe,
    payload,
    signs,
    methods: context.methods,
    memos: context.memos,
    children: context.children,
    origins: unique([...origins, ...told]),
  }
}

/** What the Safe is known to hold, with prices. With `mayAsk` the gateway is asked too, but not waited for long. */
async function holdingsOf(engine: Engine, { chainId, safe }: SafeRef, mayAsk: boolean): Promise<Holding[]> {
  const id = safeIdOf({ chainId, safe })
  const query = {
    name: 'balances',
    input: { safe: id, currency: settingsOf(engine).currency, showSpam: false },
  } as const
  const chain = chainsOf(engine).find((each) => each.id === chainId)
  if (!engine.store.safes.get(id) || !chain?.enabled) return []
  // The answer is taken from the cache, so a failure here only leaves an older one.
  if (mayAsk && usesGateway(chain))
    await Promise.race([runQuery(engine, query).catch(() => {}), sleep(second)])
  return (await peekQuery(engine, query))?.data.holdings ?? []
}

/** A review asks in several rounds, and a silent node would have each wait out its own time-out. */
function givingUp(engine: Engine, chainId: number): Node {
  let silence: unknown
  return {
    chainId,
    // It may be turned off, which the review tells as it does any other failure.
    request: async (...question) =>
      silence
        ? Promise.reject(silence)
        : nodeOf(engine, chainId)
            .request(...question)
            .catch((error: unknown) => {
              if (isKind(error, 'node-unreachable')) silence = error
              throw error
            }),
  }
}

export async function sourcesOf(engine: Engine, ref: SafeRef, depth: Depth): Promise<Sources> {
  const { store, cache } = engine
  const { chainId } = ref
  const node = depth === 'stored' ? undefined : givingUp(engine, chainId)
  const isPreview = depth === 'stored' || depth === 'words'
  const idOf = (safe: Address): string => safeIdOf({ chainId, safe })
  const mayAsk = depth === 'checks'
  const readNames = (): ReturnType<typeof namesOn> => namesOn(engine, chainId)
  const [contacts, holdings] = await Promise.all([
    // A page's rows all ask at once, and share one read of a large book.
    isPreview ? cache.fetch(['names', chainId], 0, readNames).then(({ data }) => data) : readNames(),
    holdingsOf(engine, ref, mayAsk),
  ])
  const onError = (where: string, error: unknown): void =>
    void (isKind(error, 'node-refused') || logError(engine, where, error))

  let asked = 0

  async function stateOf(safe: Address): ReturnType<Sources['stateOf']> {
    const stored = store.safes.get(idOf(safe))?.state
    if (isPreview || !node) return { state: stored }
    try {
      // The stored state may be of a block that the node has dropped by now.
      if (stored) return { state: (await refreshSafe(engine, idOf(safe))).state }
      const lookup = await readSafe(node, safe)
      return lookup.found === 'safe' ? { state: lookup.state } : { problem: lookup.reason }
    } catch (error) {
      onError('Simulating', error)
      return { state: stored, problem: messageOf(error) }
    }
  }

  return {
    chainId,
    copiedId: copiedIdOf(engine, chainId),
    currency: (chainsOf(engine).find(({ id }) => id === chainId) ?? chainOf(engine, chainId)).currency,
    node,
    isPreview,
    onError,
    stateOf,
    queueOf: (safe, state) =>
      state
        ? liveQueueOf(store.proposals.all(), { chainId, safe, state }).map((proposal) => ({
            transaction: proposal.payload.transaction,
            signatures: countedSignatures(proposal, state).length,
          }))
        : [],
    async held(hash) {
      const proposal = await store.proposals.find(proposalIdOf(chainId, hash))
      return proposal && isIntact(proposal) ? subjectOf(proposal) : undefined
    },
    heldMessages: () =>
      store.proposals.all().flatMap((signable) => {
        const state = store.safes.get(safeIdOf(signable))?.state
        return state && signable.chainId === chainId && isPending(signable) ? [{ signable, state }] : []
      }),
    names: { ...contacts, ...safeNamesOn(engine, chainId) },
    mine: accountsOf(store.connections.all()),
    tokens: { trusted: tokensOf(engine, chainId), held: holdings.flatMap(({ token }) => token ?? []) },
    readRegistry: engine.readRegistry,
    addedDescriptors: descriptorFinder(engine, copiedIdOf(engine, chainId)),
    abisOf: (address) => abisOf(engine, { chainId, address }, mayAsk && ++asked <= mostAskedAbout),
    guessAbi: (call) => guessAbi(engine, chainId, call, mayAsk && ++asked <= mostAskedAbout),
    worthOf(token, balance) {
      const holding = holdings.find((each) => each.token === token)
      const worth = holding?.price ? worthOf({ ...holding, balance }) : undefined
      return worth === undefined ? undefined : `about ${formatFiat(worth, settingsOf(engine).currency)}`
    },
    describe: (tokens) =>
      node ? describeTokens(engine, { chainId, tokens }, node) : recallTokens(engine, chainId, tokens),
    async checkRecipients(safe, recipients) {
      if (!store.safes.get(idOf(safe)))
        return {
          paidBefore: [],
          safesElsewhere: {},
          gaps: ['That Safe is not added, so its history and its recipients were not checked.'],
        }
      const load = (): ReturnType<typeof checkRecipients> =>
        checkRecipients(engine, { safe: idOf(safe), recipients })
      return (
        await cache.fetch(
          ['recipients', idOf(safe), recipients.join()],
          depth === 'gate' ? 5 * minute : 0,
          load,
        )
      ).data
    },
  }
}
