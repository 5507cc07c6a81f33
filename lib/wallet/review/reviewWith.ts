import type { Address } from 'viem'
import { messageOf } from '../../core/errors'
import { isDefined, unique } from '../../core/lists'
import { reveal } from '../../core/text'
import type { Case, Knowledge } from '../../domain/review/case'
import { judge } from '../../domain/review/judge'
import { nameCalls, nameFields } from '../../domain/review/nameFields'
import { showPayments } from '../../domain/review/payments'
import type { Review } from '../../domain/review/review'
import { headlineOf, showCalls } from '../../domain/review/showCalls'
import { showComparison } from '../../domain/review/showComparison'
import { showForecasts } from '../../domain/review/showForecasts'
import { withMemosShown } from '../../domain/review/showMemos'
import { readParties } from '../../node/parties'
import { callsContracts } from '../../safe/decode'
import type { Effects } from '../../safe/effects'
import type { Log } from '../../safe/events'
import type { MessageMeaning } from '../../safe/messageMeaning'
import { isOwnDeployment } from '../../safe/newContracts'
import type { Role } from '../../safe/readers/reader'
import { ranked } from '../../safe/risks'
import { note, type Parties, type Risk } from '../../safe/risks/risk'
import { partyOf, rolesInMessage, rolesOf, tokenOfRole } from '../../safe/roles'
import { readEvent, type Signal } from '../../safe/signals'
import { checkModuleCode, contractsIn } from './checkModuleCode'
import { actionsIn, gatherCase } from './gatherCase'
import { type Gathering, startGathering } from './gathering'
import { gatherNewContracts } from './gatherNewContracts'
import type { Sources, Subject } from './sources'

const withChildren = (subject: Case): Case[] => [
  subject,
  ...subject.children.flatMap(({ child }) => withChildren(child)),
]

const effectsIn = ({ simulation, later }: Case): Effects[] =>
  [simulation, ...later.map((each) => each.simulation)].flatMap((each) =>
    [each?.outcome === 'succeeds' ? each.effects : undefined, each?.withoutQueue].filter(isDefined),
  )

const rolesIn = (subject: Case): Role[] => [
  ...actionsIn(subject).flatMap((action) => rolesOf(action, {})),
  ...(subject.signed ? rolesInMessage(subject.signed.meaning) : []),
  ...effectsIn(subject).flatMap(({ grants, elsewhere }): Role[] => [
    ...grants.map((granted) => ({ role: 'spender' as const, ...granted })),
    ...(elsewhere?.handovers ?? []).map((handover) => ({ role: 'control' as const, ...handover })),
  ]),
]

/** Which of the contracts that are called, and of those who gain a right, have code. */
async function gatherParties(
  { node, isPreview }: Sources,
  cases: Case[],
): Promise<{ parties?: Parties; gaps: Risk[] }> {
  const rights = cases.flatMap(rolesIn).filter(({ role }) => role === 'spender' || role === 'control')
  const tokens = unique(rights.flatMap(tokenOfRole))
  const addresses = unique([
    ...cases.flatMap(actionsIn).flatMap(({ call }) => (call.data === '0x' ? [] : [call.to])),
    ...cases.flatMap(
      ({ signed }) => (signed && 'spenders' in signed.meaning && signed.meaning.spenders) || [],
    ),
    ...rights.map(partyOf),
    ...tokens,
  ])
  if (isPreview || addresses.length === 0) return { gaps: [] }
  const gap = (reason: string): { gaps: Risk[] } => ({
    gaps: [
      note(
        'unchecked',
        'The contracts were not checked',
        `${reason} A call or an approval for an address with no code would be missed, and so would a token that copies a symbol.`,
        'contracts',
      ),
    ],
  })
  if (!node) return gap('No node was asked.')
  return readParties(node, addresses, tokens).then(
    (parties) => ({ parties, gaps: [] }),
    (error: unknown) => gap(messageOf(error)),
  )
}

/** The events that an ABI of their contract names. */
async function nameEvents({ abisOf }: Gathering, cases: Case[]): Promise<Map<Log, Signal>> {
  const logs = cases.flatMap(effectsIn).flatMap(({ elsewhere }) => elsewhere?.events ?? [])
  const called = cases.flatMap(actionsIn).map(({ call }) => call.to)
  const named = logs
    .filter(({ address }) => called.includes(address))
    .map(async (log) => {
      const event = (await abisOf(log.address)).map(({ abi }) => readEvent(abi, log)).find(Boolean)
      return event ? [[log, event] as const] : []
    })
  return new Map((await Promise.all(named)).flat())
}

const isRead = (meaning: MessageMeaning | undefined): boolean =>
  meaning?.kind === 'permit'
    ? !meaning.witness || meaning.order !== undefined
    : meaning?.kind === 'read' || meaning?.kind === 'safe-transaction'

function libraryGaps(cases: Case[]): Risk[] {
  const isUnverified = ({ state, ...subject }: Case): boolean =>
    !state && actionsIn(subject).some(({ call, kind }) => call.operation === 1 && kind !== 'unknown')
  const why =
    'It is known by its published address alone. With a node, its code is compared with the published hash.'
  return cases.slice(0, 1).some(isUnverified)
    ? [note('unchecked', "The code of Safe's library was not checked", why, 'libraries')]
    : []
}

/** The one review: it reads, gathers and judges, for every screen, for the gate and for `inspect`. */
export async function reviewWith(sources: Sources, subject: Subject): Promise<Review> {
  const { currency, names, mine, tokens, isPreview } = sources
  const gathering = await startGathering(sources)
  const { learner, registry } = gathering
  const [found] = await Promise.all([
    gatherCase(gathering, subject),
    isPreview ? undefined : learner.describe([...tokens.trusted, ...tokens.held]),
  ])
  const cases = withChildren(found)
  const [{ parties, gaps }, events, ofModules, newContracts] = await Promise.all([
    gatherParties(sources, cases),
    nameEvents(gathering, cases),
    checkModuleCode(sources, contractsIn(cases.flatMap(actionsIn))),
    gatherNewContracts(sources, found),
  ])
  const nameOf = (address: Address): string | undefined =>
    names[address] ? reveal(names[address]) : registry.nameOf(address)
  const words = { currency, tokens: learner.tokens, nameOf, worthOf: sources.worthOf }
  const knowledge: Knowledge = {
    words,
    mine,
    named: Object.keys(names) as Address[],
    parties,
    tokens,
    famous: registry.famous,
  }
  const review: Review = {
    headline: headlineOf(words, found),
    calls: nameCalls(words, showCalls(words, { ...found, newContracts })),
    ...showPayments(words, found),
    comparison: showComparison(words, found, isPreview),
    risks: ranked([...judge(found, knowledge), ...ofModules, ...gaps, ...libraryGaps(cases)]),
    message: found.signed?.message,
    isMessageRead: isRead(found.signed?.meaning),
    simulation: found.simulation,
    isBlind:
      callsContracts(actionsIn(found)) && ['runs', 'unknown'].includes(found.simulation?.outcome ?? ''),
    forecasts: showForecasts(words, found, events).map((forecast) => ({
      ...forecast,
      lines: forecast.lines.map((line) => ({ ...line, fields: nameFields(words, line.fields) })),
    })),
    deploys: actionsIn(found).some(isOwnDeployment),
    lacksWords: learner.isLacking(),
  }
  return withMemosShown(review, found, words.tokens, subject.memos)
}
