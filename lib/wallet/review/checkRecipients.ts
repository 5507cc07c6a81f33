import type { Address } from 'viem'
import { usesServer } from '../../core/chains'
import { second } from '../../core/constants'
import { failure } from '../../core/errors'
import { unique } from '../../core/lists'
import { withDeadline } from '../../core/time'
import { groupOfProposals } from '../../domain/archive'
import { isTransaction } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { account, read, readAll } from '../../node/lens'
import { safeAbi } from '../../safe/abi'
import { decodeCall, flatten, recipientOf } from '../../safe/decode'
import type { RecipientFacts } from '../../safe/risks'
import type { Call } from '../../safe/transactions'
import { peekQuery, runQuery } from '../backends/queries'
import { carryOn } from '../diagnostics/log'
import { chainOf, type Engine, enabledChains, nodeOf, safeOf } from '../engine'

const mostOwnRecalled = 200
const patience = 3 * second
/** Other chains' nodes are asked about this many, which is one request each. */
const mostCheckedElsewhere = 100

/** `gaps` keeps "nothing was found" apart from "nothing could be asked". */
type Finding<T> = { found: T; gaps: string[] }

/** Whoever gets nothing from this tells the user of the gap. */
const noAnswer = (engine: Engine): ((error: unknown) => Promise<undefined>) =>
  carryOn(
    engine,
    'Checking recipients',
    'node-unreachable',
    'backend-unreachable',
    'rate-limited',
    'over-limit',
  )

const briefly = <T>(engine: Engine, asking: Promise<T>): Promise<T | undefined> =>
  withDeadline(asking, patience, () => failure('over-limit', 'The answer took too long.')).catch(
    noAnswer(engine),
  )

/** Only what the owners executed counts: anyone can put a fake transfer into a Safe's history. */
async function paidBefore(engine: Engine, safe: AddedSafe): Promise<Finding<Address[]>> {
  const query = { name: 'history', input: { safe: safe.id, filter: 'multisig' } } as const
  const hasServer = usesServer(chainOf(engine, safe.chainId))
  const told = hasServer
    ? ((await peekQuery(engine, query)) ?? (await briefly(engine, runQuery(engine, query))))
    : undefined
  const recipientsIn = (call: Call): Address[] =>
    flatten(decodeCall(call, safe.safe, safe.state.libraries)).flatMap((action) => recipientOf(action) ?? [])
  const latest = await engine.store.proposals.list({
    group: groupOfProposals(safe.id, 'transaction'),
    limit: mostOwnRecalled,
  })
  const own = latest.filter(isTransaction).filter(({ status }) => status.step === 'executed')
  const listed = (told?.data.items ?? []).flatMap(({ what, status }) => {
    if (status !== 'SUCCESS') return []
    if (what.kind === 'call') return recipientsIn(what.call)
    return what.kind === 'transfer' && what.direction === 'OUTGOING' ? [what.to] : []
  })
  return {
    found: unique([...own.flatMap(({ payload }) => recipientsIn(payload.transaction)), ...listed]),
    gaps:
      hasServer && !told
        ? ["The Safe's history could not be read, so a look-alike of an earlier recipient would be missed."]
        : [],
  }
}

async function safesElsewhere(
  engine: Engine,
  chainId: number,
  recipients: Address[],
): Promise<Finding<RecipientFacts['safesElsewhere']>> {
  const others = enabledChains(engine).filter(({ id }) => id !== chainId)
  if (others.length === 0) return { found: {}, gaps: [] }
  const unsure = (reason: string): string =>
    `${reason}, so a Safe that exists only on another network would be missed.`
  const here = await readAll(nodeOf(engine, chainId), recipients.map(account)).catch(noAnswer(engine))
  if (!here) return { found: {}, gaps: [unsure('The node did not answer')] }

  const empty = recipients.filter((_, index) => !here[index]?.codeHash)
  const asked = empty.slice(0, mostCheckedElsewhere)
  const questions = asked.map((address) => read(address, safeAbi, 'getThreshold'))
  const answers = await Promise.all(
    others.map(async ({ id, name }) => ({
      name,
      thresholds: await briefly(engine, readAll(nodeOf(engine, id), questions)),
    })),
  )
  const silent = answers.filter(({ thresholds }) => !thresholds).map(({ name }) => name)
  return {
    found: Object.fromEntries(
      answers.flatMap(({ name, thresholds }) =>
        asked.filter((_, index) => thresholds?.[index]).map((address) => [address, name]),
      ),
    ),
    gaps: [
      ...(silent.length > 0 ? [unsure(`No node answered for ${silent.join(', ')}`)] : []),
      ...(asked.length < empty.length
        ? [unsure(`Only ${asked.length} of ${empty.length} recipients were looked up`)]
        : []),
    ],
  }
}

export async function checkRecipients(
  engine: Engine,
  input: { safe: string; recipients: Address[] },
): Promise<RecipientFacts> {
  const safe = safeOf(engine, input.safe)
  const [paid, elsewhere] = await Promise.all([
    paidBefore(engine, safe),
    safesElsewhere(engine, safe.chainId, input.recipients),
  ])
  return { paidBefore: paid.found, safesElsewhere: elsewhere.found, gaps: [...paid.gaps, ...elsewhere.gaps] }
}
