import { copiedId } from '../../core/chains'
import { failure } from '../../core/errors'
import { limits } from '../../core/limits'
import { groupOfProposals } from '../../domain/archive'
import { isTransaction, nonceOf, type TransactionProposal } from '../../domain/proposals'
import { writeBatch } from '../../formats/batch'
import { deploymentAt } from '../../safe/deployments'
import { decodeMultiSend } from '../../safe/multiSend'
import type { Call } from '../../safe/transactions'
import { chainOf, type Engine, safeOf } from '../engine'
import { syncSafe } from '../safes/syncSafe'

function callsOf(proposal: TransactionProposal): Call[] {
  const { to, value, data, operation } = proposal.payload.transaction
  const isBatch = operation === 1 && deploymentAt(to)?.name.startsWith('MultiSend')
  const calls = (isBatch && decodeMultiSend(data)) || [{ to, value, data, operation }]
  if (calls.some((call) => call.operation === 1))
    throw failure(
      'not-possible',
      `Nonce ${nonceOf(proposal)} makes a delegate call, which a batch file cannot hold.`,
    )
  return calls
}

/** Every call that a Safe has executed in the rehearsal, in order, as one batch file for the Safe that it copies. */
export async function exportRehearsal(engine: Engine, { safe: id }: { safe: string }): Promise<string> {
  const { chainId, safe, name } = safeOf(engine, id)
  const chain = chainOf(engine, chainId)
  if (!chain.rehearsal) throw failure('not-possible', `${chain.name} is no rehearsal network.`)
  await syncSafe(engine, { id })
  const executed = (await engine.store.proposals.list({ group: groupOfProposals(id, 'transaction') }))
    .filter(isTransaction)
    .filter(({ status }) => status.step === 'executed')
    .sort((a, b) => Number(nonceOf(a) - nonceOf(b)))
  const calls = executed.flatMap(callsOf)
  if (calls.length === 0) throw failure('not-possible', 'Nothing has been executed in this rehearsal yet.')
  if (calls.length > limits.calls)
    throw failure(
      'over-limit',
      `The rehearsal made ${calls.length} calls, and a batch may hold ${limits.calls}.`,
    )
  const methods = executed.flatMap(({ context }) => context.methods ?? [])
  return writeBatch(
    { chainId: copiedId(chain), safe },
    `Rehearsal of ${name}`,
    calls,
    engine.clock.now(),
    methods,
  )
}
