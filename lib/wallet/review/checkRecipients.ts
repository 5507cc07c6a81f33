import type { Address } from 'viem'
import { second } from '../../core/constants'
import { unique } from '../../core/lists'
import { withDeadline } from '../../core/time'
import { account, read, readAll } from '../../node/lens'
import { belongsTo, isTransaction } from '../../protocol/proposals'
import type { AddedSafe } from '../../protocol/safes'
import { safeAbi } from '../../safe/abi'
import { decodeCall, flatten, recipientOf } from '../../safe/decode'
import type { RecipientFacts } from '../../safe/risks'
import type { Call } from '../../safe/transactions'
import { serversOf } from '../backends/backendsOf'
import { peekQuery, runQuery } from '../backends/queries'
import { enabledChains, nodeOf, safeOf, type Wallet } from '../wallet'

const patience = 3 * second
/** Other chains' nodes are asked about this many, which is one request each. */
const mostCheckedElsewhere = 100

const briefly = <T>(asking: Promise<T>): Promise<T | undefined> =>
  withDeadline(asking, patience, () => new Error('Too slow.')).catch(() => undefined)

/** Only what the owners executed counts: anyone can put a fake transfer into a Safe's history. */
async function paidBefore(wallet: Wallet, safe: AddedSafe): Promise<Address[]> {
  const query = { name: 'history', input: { safe: safe.id, filter: 'multisig' } } as const
  const told =
    (await peekQuery(wallet, query)) ??
    (serversOf(wallet, safe.chainId).length > 0 ? await briefly(runQuery(wallet, query)) : undefined)
  const recipientsIn = (call: Call): Address[] =>
    flatten(decodeCall(call, safe.safe, safe.state.libraries)).flatMap((action) => recipientOf(action) ?? [])
  const own = wallet.store.proposals
    .all()
    .filter(isTransaction)
    .filter((proposal) => belongsTo(proposal, safe) && proposal.status.step === 'executed')
  const listed = (told?.data.items ?? []).flatMap(({ what }) =>
    what.kind === 'call'
      ? recipientsIn(what.call)
      : what.kind === 'transfer' && what.direction === 'OUTGOING'
        ? [what.to]
        : [],
  )
  return unique([...own.flatMap(({ payload }) => recipientsIn(payload.transaction)), ...listed])
}

async function safesElsewhere(
  wallet: Wallet,
  chainId: number,
  recipients: Address[],
): Promise<RecipientFacts['safesElsewhere']> {
  const others = enabledChains(wallet).filter(({ id }) => id !== chainId)
  if (others.length === 0) return {}
  const here = await readAll(nodeOf(wallet, chainId), recipients.map(account))
  const empty = recipients.filter((_, index) => !here[index]?.codeHash).slice(0, mostCheckedElsewhere)
  const found = others.map(async ({ id, name }) => {
    const thresholds = await briefly(
      readAll(
        nodeOf(wallet, id),
        empty.map((address) => read(address, safeAbi, 'getThreshold')),
      ),
    )
    return empty.filter((_, index) => thresholds?.[index]).map((address) => [address, name])
  })
  return Object.fromEntries((await Promise.all(found)).flat())
}

export async function checkRecipients(
  wallet: Wallet,
  input: { safe: string; recipients: Address[] },
): Promise<RecipientFacts> {
  const safe = safeOf(wallet, input.safe)
  const [paid, elsewhere] = await Promise.all([
    paidBefore(wallet, safe),
    safesElsewhere(wallet, safe.chainId, input.recipients),
  ])
  return { paidBefore: paid, safesElsewhere: elsewhere }
}
