import { type Address, type Hex, keccak256, size } from 'viem'
import { messageOf } from '../../core/errors'
import { isDefined, unique } from '../../core/lists'
import type { Case } from '../../domain/review/case'
import { pinTo } from '../../node/send'
import { bareHashesIn, childFinder, mostChildren } from '../../safe/children'
import { questionForOwner } from '../../safe/contractOwners'
import {
  type Action,
  decodeCall,
  flatten,
  innerActions,
  type ReadContext,
  readAction,
} from '../../safe/decode'
import { readMeaning, tokensInMessage } from '../../safe/decodeMessage'
import { libraries as published } from '../../safe/deployments'
import type { Simulation } from '../../safe/effects'
import { digestOf, type Message } from '../../safe/messages'
import type { RecipientFacts } from '../../safe/risks/risk'
import { paymentsIn, rolesInMessage, rolesOf, tokensInAction } from '../../safe/roles'
import type { Spending } from '../../safe/spendingLimits'
import type { SafeState } from '../../safe/state'
import type { Gathering } from './gathering'
import { readersFor } from './readersFor'
import { simulate, simulateLater } from './simulation/simulate'
import { simulateSpending } from './simulation/simulateSpending'
import type { Sources, Subject } from './sources'

/** A hash beyond these stays a bare one, which is grave. */
const most = { depth: 3, children: mostChildren, later: 10 }

/** With `spending`, a spender has the Allowance module make the subject's call, and no owner takes part. */
export type SpendingSubject = Subject & { spending?: Spending }

type Read = Pick<Case, 'transaction' | 'signed'>

export const actionsIn = ({ transaction }: Read): Action[] => (transaction ? flatten(transaction.action) : [])

function readSubject({ safe, payload, signs }: Subject, context: ReadContext): Read {
  const signing = (message: Message): Read['signed'] => ({
    message,
    meaning: readMeaning(message, safe, context),
  })
  if (payload.kind === 'message') return { signed: signing(payload.message) }
  const transaction = { fields: payload.transaction, action: readAction(payload.transaction, safe, context) }
  // A transaction's message counts only if its call really signs that one.
  const isSigned =
    signs &&
    flatten(transaction.action).some(
      (each) => each.kind === 'sign-message' && each.digest === digestOf(signs),
    )
  return { transaction, signed: isSigned ? signing(signs) : undefined }
}

function tokensIn(read: Read): Address[] {
  const { gasPrice, gasToken } = read.transaction?.fields ?? {}
  return [
    ...actionsIn(read).flatMap(tokensInAction),
    ...(read.signed ? tokensInMessage(read.signed.meaning) : []),
    ...(gasPrice && gasToken ? [gasToken] : []),
  ]
}

/** A Safe before 1.5.0 has its owners sign the bytes that give its hash. */
const hashOf = (data: Hex): Hex => (size(data) === 32 ? data : keccak256(data))

/** The children that came with `parent`, by its bare hashes. They are hashed again here, whoever has stored them. */
function carriedBy({ chainId }: Sources, parent: Subject): Map<Hex, Subject> {
  const carried = new Map<Hex, Subject>()
  if (!parent.children?.length) return carried
  const find = childFinder(chainId, parent.children)
  for (const bare of bareHashesIn(parent)) {
    const child = find(bare)
    if (!child) continue
    const { safe, payload, signs, methods, site } = child
    carried.set(bare.hash, { safe, payload, signs, methods, origins: site ? [site] : [] })
  }
  return carried
}

async function gatherChildren(
  gathering: Gathering,
  parent: Subject,
  read: Read,
  libraries: readonly Address[],
  depth: number,
): Promise<Case['children']> {
  const { signed } = read
  const signatures = new Map<Hex, Address | undefined>(
    signed && 'typedData' in signed.message ? [[digestOf(signed.message), undefined]] : [],
  )
  for (const action of actionsIn(read)) {
    if (action.kind === 'approve-hash') signatures.set(action.hash, action.call.to)
    if (action.kind === 'sign-message' && !signatures.has(action.digest))
      signatures.set(action.digest, undefined)
  }
  if (depth >= most.depth) return []
  const carried = carriedBy(gathering.sources, parent)
  // Otherwise a few children that all approve each other would have one file ask for a thousand simulations.
  const handedDown = signatures.size === 1 ? (parent.children ?? []) : []
  const found = [...signatures].slice(0, most.children).map(async ([data, approvedAt]) => {
    const held = await gathering.sources.held(hashOf(data))
    const isHeld = held !== undefined && (approvedAt ?? held.safe) === held.safe
    const meaning = signed && digestOf(signed.message) === data ? signed.meaning : undefined
    const spelt: Subject | undefined =
      meaning?.kind === 'safe-transaction'
        ? { safe: meaning.safe, payload: { kind: 'transaction', transaction: meaning.transaction } }
        : undefined
    const subject = isHeld ? held : (spelt ?? carried.get(hashOf(data)))
    if (!subject) return undefined
    const children = [...(subject.children ?? []), ...handedDown]
    return {
      data,
      isHeld,
      child: await gatherCase(gathering, { ...subject, children }, libraries, depth + 1),
    }
  })
  return (await Promise.all(found)).filter(isDefined)
}

function alsoSignsFor({ heldMessages }: Sources, parent: Address, message: Message): Address | undefined {
  const digest = digestOf(message)
  return heldMessages?.().find(
    ({ signable, state }) =>
      signable.payload.kind === 'message' &&
      state.owners.includes(parent) &&
      digestOf(signable.payload.message) === digest &&
      questionForOwner(signable, state.fallbackHandler).data === digest,
  )?.signable.safe
}

async function forecast(
  { sources, learner, abisOf }: Gathering,
  { transaction }: Read,
  { state, problem }: { state?: SafeState; problem?: string },
  spending: Spending | undefined,
): Promise<Pick<Case, 'simulation' | 'later'>> {
  const {
    node,
    isPreview,
    tokens: { trusted, held },
  } = sources
  if (!transaction || isPreview || (state && transaction.fields.nonce < state.nonce)) return { later: [] }
  if (!node || !state || problem)
    return { simulation: { outcome: 'unknown', reason: problem ?? 'No node was asked.' }, later: [] }
  const { fields, action } = transaction
  const tokens = { known: unique([...trusted, ...held.slice(0, 20)]), describe: learner.describe }
  const schedulings = flatten(action).filter(
    (each) => !each.isLater && innerActions(each).some(({ isLater }) => isLater),
  )
  const queue = sources.queueOf(action.account, state)
  const named = flatten(action).filter((each) => each.kind === 'read' && each.reading.isOnlyNamed)
  const abis = await Promise.all(unique(named.map(({ call }) => call.to)).map(abisOf))
  const errors = abis.flat().flatMap(({ abi }) => abi.filter(({ type }) => type === 'error'))
  const simulating = spending
    ? simulateSpending(pinTo(node, state.block), spending, action, tokens)
    : simulate(node, { state, transaction: fields, action, queue, errors }, tokens)
  const [simulation, ...later] = await Promise.all([
    simulating.catch((error: unknown): Simulation => {
      sources.onError?.('Simulating', error)
      return { outcome: 'unknown', reason: messageOf(error) }
    }),
    ...schedulings.map(async (scheduling, index) => {
      const { account } = innerActions(scheduling)[0] as Action
      const tooMany = { outcome: 'unknown', reason: `Only the first ${most.later} were.` } as const
      return {
        scheduling,
        account,
        simulation: index < most.later ? await simulateLater(node, account, scheduling, tokens) : tooMany,
      }
    }),
  ])
  return { simulation, later }
}

function checkRecipients(
  { sources }: Gathering,
  safe: Address,
  read: Read,
): Promise<RecipientFacts> | undefined {
  const roles = [
    ...actionsIn(read).flatMap((action) => rolesOf(action, {})),
    ...(read.signed ? rolesInMessage(read.signed.meaning) : []),
  ]
  const namesNobody =
    roles.length === 0 && actionsIn(read).every(({ kind }) => kind === 'rejection' || kind === 'sign-message')
  if (sources.isPreview || namesNobody) return undefined
  return sources
    .checkRecipients?.(safe, unique(paymentsIn(roles).map(({ to }) => to)))
    .catch((error: unknown) => ({ paidBefore: [], safesElsewhere: {}, gaps: [messageOf(error)] }))
}

/** Reads `subject` and gathers the facts about it, and about each proposal of another Safe that it signs. */
export async function gatherCase(
  gathering: Gathering,
  subject: SpendingSubject,
  verified?: readonly Address[],
  depth = 0,
): Promise<Case> {
  const { sources, learner } = gathering
  const { safe, origins = [] } = subject
  const lookup = await sources.stateOf(safe)
  const { state } = lookup
  const libraries = state?.libraries ?? verified ?? published.map(({ address }) => address)
  const read = await learner.read((lookups, recall) => {
    const found = readSubject(subject, {
      libraries,
      lookups,
      readers: readersFor(gathering, subject, recall),
    })
    for (const token of tokensIn(found)) lookups.tokenAt(token)
    return found
  })
  const [forecasts, recipients, children] = await Promise.all([
    forecast(gathering, read, lookup, subject.spending),
    checkRecipients(gathering, safe, read),
    gatherChildren(gathering, subject, read, libraries, depth),
  ])
  return {
    safe,
    state,
    origins,
    ...read,
    ...forecasts,
    recipients,
    children,
    queue: sources.isPreview
      ? []
      : sources.queueOf(safe, state).map(({ transaction }) => ({
          nonce: transaction.nonce,
          action: decodeCall(transaction, safe, libraries),
        })),
    alsoSignsFor: read.signed && alsoSignsFor(sources, safe, read.signed.message),
  }
}
