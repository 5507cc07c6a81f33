import { type Address, type Hex, toEventSelector } from 'viem'
import * as z from 'zod/mini'
import { addressInWord } from '../../core/addresses'
import { isKind } from '../../core/errors'
import { largest } from '../../core/lists'
import { isConfirmed, isTransaction, missingOwners, nonceOf, type Proposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { reorganisationDepth } from '../../node/blocks'
import { getLogs } from '../../node/chain'
import { readAll, readsPerCall } from '../../node/lens'
import type { Node } from '../../node/node'
import { hasApproved } from '../../node/ownerSignatures'
import { pinTo } from '../../node/send'
import { approval } from '../../safe/signatures'
import { isAtLeast } from '../../safe/versions'
import { type Engine, nodeOf, safeOf } from '../engine'
import { addSignatures } from './addSignatures'

type Candidate = { proposal: Proposal; owner: Address }

/** As of `block`, none of `owners` had approved any of `hashes`, but for the pairs in `except`. */
const checkSchema = z.object({
  block: z.bigint(),
  owners: z.array(z.string()),
  hashes: z.array(z.string()),
  except: z.array(z.string()),
})

type Check = z.infer<typeof checkSchema>

const approveHashTopic = /* @__PURE__ */ toEventSelector('ApproveHash(bytes32,address)')

const pairOf = (hash: Hex | undefined, owner: Address | undefined): string => `${hash} ${owner}`

function lackingSignatures({ store }: Engine, { chainId, safe, state }: AddedSafe): Proposal[] {
  return store.proposals
    .all()
    .filter((proposal) => proposal.safe === safe && proposal.chainId === chainId)
    .filter((proposal) => proposal.status.step === 'open' && !isConfirmed(proposal, state))
    .filter((proposal) => !isTransaction(proposal) || nonceOf(proposal) >= state.nonce)
}

/** The candidates that are new since `last`, or that an event names. All of them, if the node refuses the logs. */
async function narrow(
  node: Node,
  { safe, state }: AddedSafe,
  candidates: Candidate[],
  last: Check,
): Promise<Candidate[]> {
  if (last.block > state.block) return candidates
  // The ranges overlap, since logs can be late or reorganised.
  const from = largest(0n, last.block - reorganisationDepth)
  const logs = await getLogs(node, { address: safe, topics: [approveHashTopic] }, from, state.block).catch(
    (error: unknown) => (isKind(error, 'node-refused') ? undefined : Promise.reject(error)),
  )
  if (!logs) return candidates
  const logged = logs.map(({ topics: [, hash, owner] }) => pairOf(hash, owner && addressInWord(owner)))
  const named = new Set([...last.except, ...logged])
  const [owners, hashes] = [new Set(last.owners), new Set(last.hashes)]
  return candidates.filter(
    ({ proposal: { hash }, owner }) =>
      !owners.has(owner) || !hashes.has(hash) || named.has(pairOf(hash, owner)),
  )
}

/** An owner can approve a hash on the chain in place of signing it. Events only say where to look. */
export async function collectApprovals(engine: Engine, safeId: string): Promise<void> {
  const safe = safeOf(engine, safeId)
  const { block, owners, version } = safe.state
  const node = pinTo(nodeOf(engine, safe.chainId), block)
  const proposals = lackingSignatures(engine, safe)
  const candidates = proposals.flatMap((proposal) =>
    missingOwners(proposal, safe.state).map((owner) => ({ proposal, owner })),
  )
  // Safe 1.0.0 logs no approvals, and what fits into one call is as cheap to ask outright.
  const usesLogs = isAtLeast(version, '1.1.1') && candidates.length > readsPerCall
  const key = ['approvals', safeId]
  const last = usesLogs ? (await engine.cache.peek(key, checkSchema))?.data : undefined
  const asked = last ? await narrow(node, safe, candidates, last) : candidates
  const answers = await readAll(
    node,
    asked.map(({ proposal, owner }) => hasApproved(safe.safe, owner, proposal.hash)),
  )
  for (const { proposal, owner } of asked.filter((_, index) => answers[index]))
    await addSignatures(engine, proposal.id, [{ ...approval(owner), shared: true }])
  if (!usesLogs) return
  const except = [
    ...asked
      .filter((_, index) => answers[index] !== false)
      .map(({ proposal, owner }) => pairOf(proposal.hash, owner)),
    // These were not asked about, and would have to be if their proposal were discarded and came back.
    ...proposals.flatMap(({ hash, signatures }) => signatures.map(({ owner }) => pairOf(hash, owner))),
  ]
  await engine.cache.put(key, {
    block,
    owners,
    hashes: proposals.map(({ hash }) => hash),
    except,
  } satisfies Check)
}
