import { type Address, type Hex, keccak256 } from 'viem'
import type { Case } from '../../domain/review/case'
import { likeliestBefore } from '../../domain/review/earlier'
import { getTransactionCount } from '../../node/chain'
import { replay } from '../../node/replay'
import { decodeCall, flatten } from '../../safe/decode'
import { isDeploying, newAddresses } from '../../safe/newContracts'
import { call } from '../../safe/transactions'
import { actionsIn } from './gatherCase'
import type { Sources } from './sources'

/** Each takes a run of the whole transaction. */
const mostCodesRead = 10

/** Nothing for a transaction that has run, since the Safe's own nonce has moved on. */
export async function gatherNewContracts(sources: Sources, subject: Case): Promise<Case['newContracts']> {
  const { node, isPreview, onError } = sources
  const { safe, state, transaction } = subject
  const own = actionsIn(subject).filter(({ isLater }) => !isLater)
  if (
    !node ||
    isPreview ||
    !state ||
    !transaction ||
    transaction.fields.nonce < state.nonce ||
    !own.some(isDeploying)
  )
    return undefined
  const earlier = likeliestBefore(sources.queueOf(safe, state), transaction.fields.nonce)
    .map((queued) => ({ queued, actions: flatten(decodeCall(queued, safe, state.libraries)) }))
    .filter(({ actions }) => actions.some(isDeploying))
  const calls = [...earlier.map(({ queued }) => queued), transaction.fields]
  const failed = (error: unknown): undefined => void onError?.('Foreseeing a deployment', error)
  const codeHashAt = (address: Address): Promise<Hex | undefined> =>
    replay(node, safe, calls, { kind: 'code', about: call(address) }).then(
      ({ answer }) => (answer === '0x' ? undefined : keccak256(answer)),
      failed,
    )

  const nonce = await getTransactionCount(node, safe).catch(failed)
  if (nonce === undefined) return undefined
  const addresses = newAddresses([...earlier.flatMap(({ actions }) => actions), ...own], safe, nonce)
  const foreseen = [...addresses]
    .filter(([action]) => own.includes(action))
    .map(
      async ([action, address], index) =>
        [
          action,
          { address, codeHash: index < mostCodesRead ? await codeHashAt(address) : undefined },
        ] as const,
    )
  return new Map(await Promise.all(foreseen))
}
