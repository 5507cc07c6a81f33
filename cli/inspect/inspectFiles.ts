import type { Address } from 'viem'
import { messageOf } from '../../lib/core/errors'
import type { Review } from '../../lib/domain/review/review'
import type { Examined } from '../../lib/formats/inspect'
import { note, type Risk } from '../../lib/safe/risks/risk'
import type { Sources } from '../../lib/wallet/review/sources'
import { type ConnectedNode, connectNode } from '../connectNode'
import { openFile } from './openFile'
import type { InspectOptions } from './readOptions'
import { reviewBatch } from './reviewBatch'
import { reviewProposal, withRisks } from './reviewProposal'
import { type Given, sourcesFor } from './sourcesFor'
import { surroundingsOf } from './surroundingsOf'

export type Outcome = { path: string } & ({ error: string } | (Examined & { review?: Review }))

const profileGap = (hasNode: boolean): Risk =>
  note(
    'unchecked',
    'Nothing that only the extension knows was used',
    `There is no address book${hasNode ? '' : ', no history'} and no other network here. So a contact counts as a stranger, and a look-alike of one, or a Safe that is only on another network, would be missed.`,
    'profile',
  )

const refused = (path: string, error: unknown): Outcome => ({ path, error: messageOf(error) })

/** Reads all the files, since each may explain another, and then gives each one's outcome in turn. */
export async function* inspectFiles({
  files,
  node: url,
  service,
  safe,
}: InspectOptions): AsyncGenerator<Outcome> {
  let connecting: Promise<ConnectedNode> | undefined
  const connect = url && (() => (connecting ??= connectNode(url)))
  const around = surroundingsOf(connect, service)
  const opened: Outcome[] = []
  for (const path of files)
    opened.push(
      await openFile(path, around).then(
        (examined) => ({ path, ...examined }),
        (error) => refused(path, error),
      ),
    )
  const given = opened.flatMap((each): Given[] =>
    'report' in each && each.proposal
      ? [{ ...each.proposal, signers: each.report.signers as Address[] }]
      : [],
  )

  const chains = new Map<number, Sources>()

  async function reviewed({ report, proposal, batch }: Examined): Promise<Examined & { review?: Review }> {
    const content = proposal ?? batch
    if (!content) return { report }
    const connected = await connect?.()
    const work = async (): Promise<{ review: Review }> => {
      const sources = chains.get(content.chainId) ?? (await sourcesFor(content.chainId, given, connected))
      chains.set(content.chainId, sources)
      return 'calls' in content
        ? reviewBatch(sources, content, safe)
        : { review: await reviewProposal(sources, content) }
    }
    const { review, ...found } = await work().finally(connected?.assertAnswered)
    return {
      report: { ...report, ...found },
      proposal,
      batch,
      review: withRisks(review, [profileGap(url !== undefined)]),
    }
  }

  for (const each of opened)
    yield 'error' in each
      ? each
      : await reviewed(each).then(
          (result) => ({ path: each.path, ...result }),
          (error) => refused(each.path, error),
        )
}
