import { appName } from '../../core/constants'
import { codes, failure, fromErrorReport, invalid, isKind, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { toJson } from '../../core/json'
import { limits } from '../../core/limits'
import { count } from '../../core/text'
import { texts } from '../../core/texts'
import { reject } from '../../domain/follow'
import { type Ask, type Asker, isAnswered, needsWindow, type Request } from '../../domain/requests'
import type { Edit } from '../../domain/tables'
import { assertShareable } from '../../formats/proposal'
import type { Method } from '../../safe/methods'
import type { Memo } from '../../safe/payouts'
import { batch, type Call } from '../../safe/transactions'
import { type Engine, safeOf } from '../engine'
import { rehearse } from '../recording/rehearse'

/** Who asks, and under which id. Asking again with the same id waits for the same request. */
export type Asking = { id: string; asker: Asker }

export const tooManyCalls = (): Error =>
  failure('over-limit', `A batch may hold at most ${limits.calls} calls.`, { code: codes.bundleTooLarge })

function assertFeasible(engine: Engine, ask: Ask): void {
  if (ask.kind === 'message') assertShareable(ask.message)
  if (ask.kind !== 'transaction') return
  if (ask.calls.length === 0) throw invalid(texts.noTransactions)
  if (ask.calls.length > limits.calls) throw tooManyCalls()
  assertShareable(ask.calls)
  batch(ask.calls.slice(0, 2), safeOf(engine, ask.safe).state.libraries)
}

const sizes = new WeakMap<Request, number>()

function sizeOf(request: Request): number {
  const size = sizes.get(request) ?? toJson(request.ask).length
  sizes.set(request, size)
  return size
}

/** Each site has room of its own, so one can never crowd out another. Its oldest answers make way for its new requests. */
function makeRoom({ requests }: Edit, request: Request): void {
  const own = requests.all().filter(({ asker }) => asker.origin === request.asker.origin)
  if (own.filter(needsWindow).length >= limits.openRequestsPerSite)
    throw failure(
      'over-limit',
      `This site already has ${limits.openRequestsPerSite} requests waiting in Shards.`,
    )
  let size = [request, ...own].reduce((sum, each) => sum + sizeOf(each), 0)
  for (const answered of own.filter(isAnswered).sort((a, b) => a.createdAt - b.createdAt)) {
    if (size <= limits.requestLengthPerSite) break
    requests.remove(answered.id)
    size -= sizeOf(answered)
  }
  if (size > limits.requestLengthPerSite)
    throw failure(
      'over-limit',
      `This site's waiting requests would pass the limit of ${count(limits.requestLengthPerSite, 'character')}.`,
    )
}

const open = (engine: Engine, { id, asker }: Asking, ask: Ask): Promise<void> =>
  engine.store.commit((edit) => {
    if (edit.requests.get(id)) return
    assertFeasible(engine, ask)
    const request: Request = { id, asker, ask, state: { step: 'review' }, createdAt: engine.clock.now() }
    if (asker.via !== 'shards') makeRoom(edit, request)
    edit.requests.put(request)
  })

/** Resolves with the request's result, however long that takes. */
export function answerOf({ store }: Engine, id: string): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const check = (request: Request | undefined): void => {
      if (request && !isAnswered(request)) return
      unsubscribe()
      if (request?.state.step === 'done') resolve(request.state.result)
      else reject(request?.state.step === 'failed' ? fromErrorReport(request.state.error) : userRejected())
    }
    const unsubscribe = store.subscribe(
      (change) => change.table === 'requests' && change.id === id && check(change.row),
    )
    check(store.requests.get(id))
  })
}

export async function askUser(engine: Engine, asking: Asking, ask: Ask): Promise<string | undefined> {
  const rehearsed = rehearse(engine, asking, ask)
  if (rehearsed) return rehearsed
  await open(engine, asking, ask)
  return answerOf(engine, asking.id)
}

/** The specification words this refusal otherwise than the rest. */
export async function askForAddressBook(engine: Engine, asking: Asking): Promise<void> {
  await askUser(engine, asking, { kind: 'address-book' }).catch((cause) => {
    throw isKind(cause, 'rejected') ? failure('rejected', texts.permissionsRejected, { cause }) : cause
  })
}

/** Opens a request of the user's own, for a screen to review. Returns its id. */
export async function requestOwn(engine: Engine, ask: Ask, id = randomId()): Promise<string> {
  await open(engine, { id, asker: { via: 'shards', origin: appName } }, ask)
  return id
}

/**
 * A second copy of a draft could be paid after the first. So the same calls give the request that already waits, and
 * `replaces`, the last one that the same tab made, is discarded unless a wallet has it.
 */
export const requestTransaction = (
  engine: Engine,
  {
    replaces,
    ...input
  }: { safe: string; calls: Call[]; nonce?: bigint; methods?: Method[]; memos?: Memo[]; replaces?: string },
): Promise<string> =>
  engine.locks.drafting(input.safe, async () => {
    const { requests } = engine.store
    const wanted = toJson([input.safe, input.calls, input.nonce])
    const twin = requests
      .all()
      .find(
        ({ asker, ask, state, isRejected }) =>
          asker.via === 'shards' &&
          !isRejected &&
          (state.step === 'review' || state.step === 'signing') &&
          ask.kind === 'transaction' &&
          !ask.step &&
          !ask.combines &&
          !ask.recordedAt &&
          toJson([ask.safe, ask.calls, ask.nonce]) === wanted,
      )
    if (twin && input.memos)
      await requests.patch(twin.id, ({ ask }) =>
        ask.kind === 'transaction' ? { ask: { ...ask, memos: input.memos } } : undefined,
      )
    const id = twin?.id ?? (await requestOwn(engine, { kind: 'transaction', reply: 'id', ...input }))
    if (replaces && replaces !== id)
      await engine.store.commit((edit) => {
        if (edit.requests.get(replaces)?.state.step === 'review') reject(edit, replaces, engine.clock.now())
      })
    return id
  })
