import { sameAddress } from '../core/addresses'
import { uniqueBy } from '../core/lists'
import { hasHiddenCharacters, reveal } from '../core/text'
import { type Action, flatten } from './decode'
import type { MessageMeaning } from './decodeMessage'
import { actionRisks, grantRisks } from './risks/ofActions'
import { ownershipRisks } from './risks/ofOwnership'
import { recipientRisks } from './risks/ofRecipients'
import { simulationRisks } from './risks/ofSimulation'
import type { Circumstances, RecipientFacts, Risk } from './risks/risk'
import { caution, grave } from './risks/risk'
import { isSignInFor, siteOfSignIn } from './signIn'
import type { SafeTransaction } from './transactions'

export type { Circumstances, RecipientFacts, Risk }

const ranked = (risks: Risk[]): Risk[] =>
  uniqueBy(risks, ({ title, why }) => title + why).sort(
    (a, b) => Number(b.level === 'grave') - Number(a.level === 'grave'),
  )

export function transactionRisks(
  transaction: SafeTransaction,
  action: Action,
  circumstances: Circumstances,
): Risk[] {
  const actions = flatten(action)
  const hasRefund =
    transaction.gasPrice > 0n || actions.some((each) => each.kind === 'execute' && each.gasPrice > 0n)
  return ranked([
    ...simulationRisks(actions, circumstances),
    ...actions.flatMap((each) => actionRisks(each, circumstances)),
    ...(hasRefund
      ? [
          grave(
            'refund',
            'Pays a gas refund from the Safe',
            'The proposer chose its price, token and receiver, so it can be any amount.',
          ),
        ]
      : []),
    ...ownershipRisks(action, circumstances),
    ...recipientRisks(actions, circumstances),
  ])
}

function meaningRisks(
  meaning: MessageMeaning,
  origins: readonly string[],
  circumstances: Circumstances,
): Risk[] {
  switch (meaning.kind) {
    case 'sign-in': {
      const other = origins.find((origin) => URL.canParse(origin) && !isSignInFor(meaning, new URL(origin)))
      if (other)
        return [
          grave(
            'sign-in-domain',
            `${other} asks you to sign in to ${reveal(siteOfSignIn(meaning))}`,
            'With this signature it could act as your Safe on that other site.',
          ),
        ]
      return sameAddress(meaning.address, circumstances.safe)
        ? []
        : [
            caution(
              'sign-in-account',
              'The sign-in names another account',
              'The site will not accept it from this Safe.',
            ),
          ]
    }
    case 'permit':
      return [
        ...meaning.grants.flatMap(({ grant, amount }) => grantRisks(circumstances, grant, amount)),
        meaning.needsKey
          ? caution(
              'permit-needs-key',
              'Most tokens refuse this from a Safe',
              "An ERC-2612 permit is checked against a key, and a Safe has none. Use the site's ordinary approval instead.",
            )
          : caution(
              'permit',
              'This signature alone can move tokens',
              'The spender needs no further transaction from the Safe.',
            ),
      ]
    case 'safe-transaction':
    case 'safe-message': {
      const inner =
        meaning.kind === 'safe-transaction'
          ? transactionRisks(meaning.transaction, meaning.action, { ...circumstances, simulation: undefined })
          : []
      return [
        grave(
          'safe-typed-data',
          `This "message" is itself a ${meaning.kind === 'safe-message' ? 'message' : 'transaction'} of the Safe ${meaning.safe}`,
          "Signing it counts as this Safe's signature as an owner there.",
        ),
        ...inner,
      ]
    }
    case 'bytes':
      return [
        caution(
          'raw-bytes',
          'These bytes are not text',
          'They may stand for an order or a permission that you cannot read.',
        ),
      ]
    default:
      return []
  }
}

export function messageRisks(
  meaning: MessageMeaning,
  text: string,
  origins: readonly string[],
  circumstances: Circumstances,
): Risk[] {
  const hidden = hasHiddenCharacters(text)
    ? [
        caution(
          'hidden-characters',
          'The message hides characters',
          'They can make it read differently from what is signed. They are spelt out below.',
        ),
      ]
    : []
  return ranked([...meaningRisks(meaning, origins, circumstances), ...hidden])
}
