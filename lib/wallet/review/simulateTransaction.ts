import { type Address, numberToHex } from 'viem'
import { failure, isKind, messageOf } from '../../core/errors'
import { isDefined, unique, uniqueBy } from '../../core/lists'
import { countedSignatures, liveQueueOf, nonceOf } from '../../domain/proposals'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { decodeReads, encodeReads } from '../../node/lens'
import type { Node } from '../../node/node'
import { type Comparison, compareProbes, probeReads, type Watched } from '../../node/probe'
import { blockTagOf, pinTo, send } from '../../node/send'
import { executionBlocks, type SimulatedBlock, type SimulatedCall, simulateBlocks } from '../../node/simulate'
import { type Action, decodeCall, flatten, tokenOf } from '../../safe/decode'
import type { AssetChange, Simulation } from '../../safe/effects'
import type { Log } from '../../safe/events'
import { explainRevert, revertReason } from '../../safe/revert'
import { grantIn, movementsIn } from '../../safe/tokenEvents'
import { grantKey } from '../../safe/tokens'
import type { SafeTransaction } from '../../safe/transactions'
import { tokensOf } from '../backends/backendsOf'
import { carryOn, logError } from '../diagnostics/log'
import { type Engine, nodeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { describeTokens } from './describeTokens'

const probeAddress = '0x0000000000000000000000000000736861726473'
const mostBefore = 30
/** With the Safe's own fields, these fill one probe. */
const mostTokens = 60
const mostGrants = 30
const succeeded = ({ status, returnData }: SimulatedCall): boolean =>
  status === 1 && /^0x0*1$/.test(returnData)
const reasonOf = ({ returnData, error }: SimulatedCall): string => explainRevert(error?.data ?? returnData)

/** For each earlier nonce, the transaction that has the most signatures. */
function queuedBefore({ store }: Engine, safe: AddedSafe, nonce: bigint): SafeTransaction[] {
  const earlier = liveQueueOf(store.proposals.all(), safe).filter((proposal) => nonceOf(proposal) < nonce)
  earlier.sort(
    (a, b) =>
      Number(nonceOf(a) - nonceOf(b)) ||
      countedSignatures(b, safe.state).length - countedSignatures(a, safe.state).length,
  )
  return uniqueBy(earlier, nonceOf)
    .slice(0, mostBefore)
    .map(({ payload }) => payload.transaction)
}

function watchedIn(safe: Address, actions: Action[], logs: readonly Log[], known: Address[]): Watched {
  const moved = logs
    .flatMap(movementsIn)
    .filter(({ id, from, to }) => id === undefined && (from === safe || to === safe))
  const grants = [
    ...logs.map((log) => grantIn(log, safe)),
    ...actions.map((action) =>
      action.kind === 'grant' && action.account === safe ? action.grant : undefined,
    ),
  ]
  return {
    tokens: unique([...moved.map(({ token }) => token), ...actions.map(tokenOf).filter(isDefined), ...known]),
    grants: uniqueBy(grants.filter(isDefined), grantKey),
  }
}

function nftChanges(safe: Address, logs: readonly Log[]): AssetChange[] {
  const changes = new Map<string, AssetChange>()
  for (const { token, id, from, to, amount } of logs
    .flatMap(movementsIn)
    .filter(({ id }) => id !== undefined))
    changes.set(`${token} ${id}`, {
      token,
      id,
      amount:
        (changes.get(`${token} ${id}`)?.amount ?? 0n) +
        (to === safe ? amount : 0n) -
        (from === safe ? amount : 0n),
    })
  return [...changes.values()].filter(({ amount }) => amount !== 0n)
}

/** Safes before 1.5.0 swallow the reason, so the calls are made again, straight from the Safe. */
async function findReason(
  engine: Engine,
  node: Node,
  blocks: SimulatedBlock[],
  safe: Address,
  actions: Action[],
  outer: SimulatedCall,
): Promise<string> {
  const direct = actions
    .filter(({ account, call }) => account === safe && call.operation === 0)
    .map(({ call }) => ({ from: safe, to: call.to, data: call.data, value: numberToHex(call.value) }))
  const results = await simulateBlocks(node, [
    ...blocks.slice(0, -1),
    { stateOverrides: {}, calls: direct },
  ]).then(
    (all) => all.at(-1) ?? [],
    // That it fails is known already, so a failure here costs only the detail.
    async (error: unknown) =>
      revertReason(error) ?? (await carryOn(engine, 'Finding why a call fails', 'node-refused')(error)) ?? [],
  )
  if (typeof results === 'string') return results
  const index = results.findIndex(({ status }) => status !== 1)
  const failing = results[index]
  if (!failing) return outer.status === 1 ? 'the call fails inside the Safe' : reasonOf(outer)
  return direct.length > 1 ? `call ${index + 1}: ${reasonOf(failing)}` : reasonOf(failing)
}

async function simulate(
  engine: Engine,
  node: Node,
  safe: AddedSafe,
  transaction: SafeTransaction,
  earlier: SafeTransaction[],
): Promise<Simulation> {
  const actions = flatten(decodeCall(transaction, safe.safe, safe.state.libraries))
  const blocks = executionBlocks(domainOf(safe), safe.state, [...earlier, transaction])
  const own = blocks.at(-1) as SimulatedBlock

  async function run(wanted: Watched): Promise<{ result: SimulatedCall; compare(): Comparison }> {
    const watched = { tokens: wanted.tokens.slice(0, mostTokens), grants: wanted.grants.slice(0, mostGrants) }
    const reads = probeReads(safe.safe, watched)
    // Not every node simulates a creation, so the lens's code is put at an unused address and called there.
    const probe = { to: probeAddress } as const
    const stateOverrides = { ...own.stateOverrides, [probeAddress]: { code: encodeReads(reads) } }
    const [before, result, after] =
      (
        await simulateBlocks(node, [
          ...blocks.slice(0, -1),
          { stateOverrides, calls: [probe, ...own.calls, probe] },
        ])
      ).at(-1) ?? []
    if (!result) throw failure('bad-reply', "The node's simulation is incomplete.")
    const answersOf = (call: SimulatedCall | undefined): readonly unknown[] =>
      decodeReads(node.chainId, reads, call?.returnData).answers
    return { result, compare: () => compareProbes(safe.safe, watched, answersOf(before), answersOf(after)) }
  }

  const known = tokensOf(engine, safe.chainId)
  const expected = watchedIn(safe.safe, actions, [], known)
  const first = await run(expected)
  if (!succeeded(first.result))
    return {
      outcome: 'fails',
      reason: await findReason(engine, node, blocks, safe.safe, actions, first.result),
    }
  // Events only say where to look. The amounts come from the state.
  const { logs } = first.result
  const watched = watchedIn(safe.safe, actions, logs, known)
  const isSame =
    watched.tokens.length === expected.tokens.length && watched.grants.length === expected.grants.length
  const { unreadable, ...compared } = (isSame ? first : await run(watched)).compare()
  const nfts = nftChanges(safe.safe, logs)
  const assets = [...compared.assets.filter(({ token }) => !nfts.some((nft) => nft.token === token)), ...nfts]
  const tokens = await describeTokens(engine, {
    chainId: safe.chainId,
    tokens: [
      ...assets.flatMap(({ token }) => token ?? []),
      ...compared.grants.map(({ grant }) => grant.token),
    ],
  })
  // A token that never answers matters only if its events say that it moved.
  const moved = watchedIn(safe.safe, [], logs, []).tokens
  const isPartial =
    safe.state.hasMoreModules === true ||
    watched.tokens.length > mostTokens ||
    watched.grants.length > mostGrants ||
    unreadable.some(({ token, isSilent }) => !isSilent || moved.includes(token))
  return {
    outcome: 'succeeds',
    effects: { ...compared, assets, tokens, isPartial },
    queuedBefore: earlier.length,
    unknownBefore: Number(transaction.nonce - safe.state.nonce) - earlier.length,
  }
}

/** With `eth_call` alone, a node can say whether the transaction reverts today, and nothing else. */
async function dryRun(node: Node, safe: AddedSafe, transaction: SafeTransaction): Promise<Simulation> {
  const [block] = executionBlocks(domainOf(safe), safe.state, [transaction])
  try {
    const returned = await send(node, 'eth_call', [block?.calls[0], blockTagOf(node), block?.stateOverrides])
    return /^0x0*1$/.test(String(returned))
      ? { outcome: 'runs' }
      : { outcome: 'fails', reason: 'the call fails inside the Safe' }
  } catch (error) {
    if (!isKind(error, 'node-refused')) return { outcome: 'unknown', reason: messageOf(error) }
    const reason = revertReason(error)
    // A complaint about signatures means that the node ignored the overrides.
    return reason && !/GS02|approved/.test(reason)
      ? { outcome: 'fails', reason }
      : { outcome: 'unknown', reason: 'This node cannot simulate.' }
  }
}

export async function simulateTransaction(
  engine: Engine,
  input: { safe: string; transaction: SafeTransaction },
): Promise<Simulation> {
  let safe: AddedSafe
  try {
    // The stored state may be of a block that the node has dropped by now.
    safe = await refreshSafe(engine, input.safe)
  } catch (error) {
    await logError(engine, 'Simulating', error)
    return { outcome: 'unknown', reason: messageOf(error) }
  }
  const node = pinTo(nodeOf(engine, safe.chainId), safe.state.block)
  const earlier = queuedBefore(engine, safe, input.transaction.nonce)
  try {
    return await simulate(engine, node, safe, input.transaction, earlier)
  } catch (error) {
    if (!isKind(error, 'node-refused')) await logError(engine, 'Simulating', error)
    // Only an answer shows that the node cannot simulate. Silence and a rate limit do not.
    if (!isKind(error, 'node-refused', 'bad-reply')) return { outcome: 'unknown', reason: messageOf(error) }
    if (earlier.length > 0)
      return {
        outcome: 'unknown',
        reason: 'This node cannot simulate a transaction on top of the queued ones.',
      }
    return dryRun(node, safe, input.transaction)
  }
}
