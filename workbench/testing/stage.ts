import type { Proposal } from '../../lib/domain/proposals'
import type { Request } from '../../lib/domain/requests'
import type { Row, TableName } from '../../lib/domain/tables'
import type { SafeState } from '../../lib/safe/state'
import type { ShardsBrowser } from '../browser/launchExtension'
import type { Network } from '../chain/openNetwork'
import type { PreparedSafe } from '../chain/prepareSafe'
import { waitFor } from '../waitFor'

/** One test's chain, browser and Safe. */
export type Stage = PreparedSafe & {
  browser: ShardsBrowser
  network: Network
  safeId: string
  baseURL?: string
}

export const rowsOf = <Name extends TableName>({ browser }: Stage, table: Name): Promise<Row<Name>[]> =>
  browser.rows(table) as Promise<Row<Name>[]>

export async function proposalOf({ browser }: Stage, id: string): Promise<Proposal> {
  const proposal = await browser.command('findRow', { table: 'proposals', id })
  if (!proposal) throw new Error('The proposal is no longer in Shards.')
  return proposal as Proposal
}

/** As the chain has it now, since the test may have changed it. */
export async function stateOf(stage: Stage): Promise<SafeState> {
  await stage.browser.command('syncSafe', { id: stage.safeId })
  const safe = (await rowsOf(stage, 'safes')).find(({ id }) => id === stage.safeId)
  if (!safe) throw new Error('The Safe is no longer in Shards.')
  return safe.state
}

export const nextRequest = (stage: Stage): Promise<Request> =>
  waitFor(
    async () =>
      (await rowsOf(stage, 'requests'))
        .filter(({ state }) => state.step === 'review')
        .sort((a, b) => a.createdAt - b.createdAt)[0],
    'no app or dapp has asked Shards for anything.',
  )
