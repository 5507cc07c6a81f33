import { appName } from '../../core/constants'
import { CodedError, codes, fromErrorData, invalid, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { limits } from '../../core/limits'
import { texts } from '../../core/texts'
import { type Ask, type Asker, isAnswered, needsWindow, type Request } from '../../protocol/requests'
import { batch, type Call } from '../../safe/transactions'
import { safeOf, type Wallet } from '../wallet'

/** Who asks, and under which id. Asking again with the same id waits for the same request. */
export type Asking = { id: string; asker: Asker }

function assertFeasible(wallet: Wallet, ask: Ask): void {
  if (ask.kind !== 'transaction') return
  if (ask.calls.length === 0) throw invalid(texts.noTransactions)
  if (ask.calls.length > limits.calls)
    throw new CodedError(codes.bundleTooLarge, `A batch may hold at most ${limits.calls} calls.`)
  batch(ask.calls.slice(0, 2), safeOf(wallet, ask.safe).state.libraries)
}

async function open(wallet: Wallet, { id, asker }: Asking, ask: Ask): Promise<void> {
  const { requests } = wallet.store
  await requests.change(id, (known) => {
    if (known) return known
    assertFeasible(wallet, ask)
    if (
      requests.all().filter((request) => request.asker.origin === asker.origin && needsWindow(request))
        .length >= limits.openRequestsPerSite
    )
      throw new CodedError(
        codes.limitExceeded,
        `This site already has ${limits.openRequestsPerSite} requests waiting in Shards.`,
      )
    return { id, asker, ask, state: { step: 'review' }, createdAt: Date.now() }
  })
}

/** Resolves with the request's result, however long that takes. */
export function answerOf({ store }: Wallet, id: string): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    const check = (request: Request | undefined): void => {
      if (request && !isAnswered(request)) return
      unsubscribe()
      if (request?.state.step === 'done') resolve(request.state.result)
      else reject(request?.state.step === 'failed' ? fromErrorData(request.state.error) : userRejected())
    }
    const unsubscribe = store.subscribe(
      (change) => change.table === 'requests' && change.id === id && check(change.row),
    )
    check(store.requests.get(id))
  })
}

export async function askUser(wallet: Wallet, asking: Asking, ask: Ask): Promise<string | undefined> {
  await open(wallet, asking, ask)
  return answerOf(wallet, asking.id)
}

/** Opens a request of the user's own, for a screen to review. Returns its id. */
export async function requestOwn(wallet: Wallet, ask: Ask): Promise<string> {
  const id = randomId()
  await open(wallet, { id, asker: { via: 'shards', origin: appName } }, ask)
  return id
}

export const requestTransaction = (
  wallet: Wallet,
  input: { safe: string; calls: Call[]; nonce?: bigint },
): Promise<string> => requestOwn(wallet, { kind: 'transaction', reply: 'id', ...input })
