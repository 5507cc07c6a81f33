import { appName } from '../../core/constants'
import { codes, failure, fromErrorReport, invalid, isKind, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { limits } from '../../core/limits'
import { texts } from '../../core/texts'
import { type Ask, type Asker, isAnswered, needsWindow, type Request } from '../../domain/requests'
import { batch, type Call } from '../../safe/transactions'
import { type Engine, safeOf } from '../engine'

/** Who asks, and under which id. Asking again with the same id waits for the same request. */
export type Asking = { id: string; asker: Asker }

export const tooManyCalls = (): Error =>
  failure('over-limit', `A batch may hold at most ${limits.calls} calls.`, { code: codes.bundleTooLarge })

function assertFeasible(engine: Engine, ask: Ask): void {
  if (ask.kind !== 'transaction') return
  if (ask.calls.length === 0) throw invalid(texts.noTransactions)
  if (ask.calls.length > limits.calls) throw tooManyCalls()
  batch(ask.calls.slice(0, 2), safeOf(engine, ask.safe).state.libraries)
}

async function open(engine: Engine, { id, asker }: Asking, ask: Ask): Promise<void> {
  const { requests } = engine.store
  await requests.change(id, (known) => {
    if (known) return known
    assertFeasible(engine, ask)
    if (
      requests.all().filter((request) => request.asker.origin === asker.origin && needsWindow(request))
        .length >= limits.openRequestsPerSite
    )
      throw failure(
        'over-limit',
        `This site already has ${limits.openRequestsPerSite} requests waiting in Shards.`,
      )
    return { id, asker, ask, state: { step: 'review' }, createdAt: Date.now() }
  })
}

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
export async function requestOwn(engine: Engine, ask: Ask): Promise<string> {
  const id = randomId()
  await open(engine, { id, asker: { via: 'shards', origin: appName } }, ask)
  return id
}

export const requestTransaction = (
  engine: Engine,
  input: { safe: string; calls: Call[]; nonce?: bigint },
): Promise<string> => requestOwn(engine, { kind: 'transaction', reply: 'id', ...input })
