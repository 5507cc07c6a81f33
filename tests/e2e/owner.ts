import { setTimeout as sleep } from 'node:timers/promises'
import { draftSignable } from '../../lib/domain/draftSignable'
import { proposalIdOf, recommendedNonce } from '../../lib/domain/proposals'
import { hashesOf } from '../../lib/safe/hashes'
import { alice, bob } from '../../sandbox/chain'
import type { World } from './fixtures'

/** Ticks the box when the gate stops a command at a grave risk. */
export const accepting = (browser: World['browser'], { signable, request }, command: string, input: object) =>
  browser.command(command, input).catch(async (error) => {
    if (error.kind !== 'not-accepted') throw error
    const { risks } = await browser.command('reviewSignable', { signable, request, depth: 'checks' })
    const proposal = proposalIdOf(signable.chainId, hashesOf(signable).hash)
    return browser.command(command, {
      ...input,
      accepted: risks.map(({ code, subject }) => ({ proposal, code, subject })),
    })
  })

/** Says yes to one request with the commands that the review sends, for tests that are about the asker and not the screen. */
export async function grant({ browser, holder, safeId }: World, { id, ask }: any) {
  if (!ask.safe) return browser.command('approveRequest', { id, safe: safeId })
  const safe = (await browser.rows('safes')).find((each) => each.id === ask.safe)
  const nonce = recommendedNonce(await browser.rows('proposals'), safe)
  const signer = (account) => ({ connection: `rpc:${holder.url}`, account })
  const signable = draftSignable(safe, ask, { nonce })

  const subject = { signable, request: id }
  const proposal = await accepting(browser, subject, 'propose', {
    request: id,
    signable,
    action: { kind: 'sign', signer: signer(alice) },
  })
  await accepting(browser, subject, ask.kind === 'message' ? 'signProposal' : 'executeProposals', {
    id: proposal,
    ids: [proposal],
    signer: signer(bob),
  })
}

/** What a user does with a request that cannot be carried out. */
async function giveUp({ browser }: World, { id }: any) {
  for (const proposal of await browser.rows('proposals'))
    if (proposal.status.step === 'open') await browser.command('discardProposal', { id: proposal.id })
  await browser.command('rejectRequests', { ids: [id] })
}

/** Grants every request that comes while `work` runs. */
export async function granting<T>(
  world: World,
  work: Promise<T>,
  { rejectsFailures = false } = {},
): Promise<T> {
  let isOver = false
  const outcome = work.finally(() => {
    isOver = true
  })
  outcome.catch(() => {})
  while (!isOver) {
    const request = (await world.browser.rows('requests')).find(({ state }) => state.step === 'review')
    if (!request) await sleep(40)
    else
      await grant(world, request).catch((error) =>
        rejectsFailures ? giveUp(world, request) : Promise.reject(error),
      )
  }
  return outcome
}
