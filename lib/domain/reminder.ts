import type { Address } from 'viem'
import { briefAddress, count, reveal, shorten } from '../core/text'
import { isLink } from '../formats/link'
import type { SafeState } from '../safe/state'
import {
  countedSignatures,
  isSetAside,
  isTransaction,
  missingOwners,
  nonceOf,
  type Proposal,
} from './proposals'

type Words = {
  safeName: string
  network: string
  headline: string | undefined
  nameOf(owner: Address): string | undefined
}

const mostNamed = 5
const longestHeadline = 100

/** What to say above the link to those who have yet to sign. Nothing, once no signature is wanted. */
export function reminderOf(
  proposal: Proposal,
  state: SafeState,
  { safeName, network, headline, nameOf }: Words,
): string | undefined {
  const lacking = state.threshold - countedSignatures(proposal, state).length
  if (lacking <= 0 || proposal.status.step !== 'open' || isSetAside(proposal, state)) return undefined
  const missing = missingOwners(proposal, state)
  const names = missing.slice(0, mostNamed).map((owner) => shorten(nameOf(owner) ?? briefAddress(owner)))
  const others = missing.length > mostNamed ? ` and ${missing.length - mostNamed} more` : ''
  const subject = isTransaction(proposal) ? `Transaction ${nonceOf(proposal)}` : 'A message'
  // A token's name is part of the headline, and a link in it would be opened in place of the real one.
  const gist =
    headline && !isLink(headline.replace(/\s/g, '')) ? `: ${shorten(headline, longestHeadline)}` : ''
  return reveal(
    [
      `${subject} of ${shorten(safeName)} on ${network}${gist}`,
      `It needs ${count(lacking, 'more signature')}. Not signed yet: ${names.join(', ')}${others}.`,
      'Paste this whole message under "Open a proposal" in Shards:',
    ].join('\n'),
  )
}
