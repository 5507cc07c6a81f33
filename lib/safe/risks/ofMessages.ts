import type { Address } from 'viem'
import { sameAddress } from '../../core/addresses'
import { hasHiddenCharacters, reveal } from '../../core/text'
import { nameIn } from '../describe'
import type { MessageMeaning, Signs } from '../messageMeaning'
import type { Role } from '../readers/reader'
import { rolesInMessage, tokensInReading } from '../roles'
import { isSignInFor, type SignIn, siteOfSignIn } from '../signIn'
import { partyRisks } from './ofRecipients'
import { roleRisks } from './ofRoles'
import { tokenRisks } from './ofTokens'
import { caution, grave, isPlainKey, knownIn, type Risk, type RiskContext } from './risk'

function signInRisks(signIn: SignIn, origins: readonly string[], safe: Address): Risk[] {
  const others = origins.filter((origin) => URL.canParse(origin) && !isSignInFor(signIn, new URL(origin)))
  if (others.length > 0)
    return others.map((other) =>
      grave(
        'sign-in-domain',
        `${other} asks you to sign in to ${reveal(siteOfSignIn(signIn))}`,
        'With this signature it could act as your Safe on that other site.',
        other,
      ),
    )
  return sameAddress(signIn.address, safe)
    ? []
    : [
        caution(
          'sign-in-account',
          'The sign-in names another account',
          'The site will not accept it from this Safe.',
        ),
      ]
}

function unreadRisks({ spenders = [], isForPermit2 }: Signs, context: RiskContext): Risk[] {
  if (isForPermit2)
    return [
      grave(
        'unreadable',
        'This is for Permit2, but in none of its known forms',
        'It could still let someone take any token that the Safe has approved for Permit2.',
      ),
    ]
  return spenders.map((spender) =>
    (isPlainKey(context, spender) && !knownIn(context).has(spender) ? grave : caution)(
      'permit',
      `This may let ${nameIn(context.words, spender)} take the Safe's assets`,
      `Shards cannot tell how much or for how long, but it names ${spender} as a spender.`,
      spender,
    ),
  )
}

function meaningRisks(meaning: MessageMeaning, origins: readonly string[], context: RiskContext): Risk[] {
  switch (meaning.kind) {
    case 'sign-in':
      return signInRisks(meaning, origins, context.safe)
    case 'permit':
      return [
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
    case 'safe-message':
      return [
        grave(
          'safe-typed-data',
          `This "message" is itself a ${meaning.kind === 'safe-message' ? 'message' : 'transaction'} of the Safe ${meaning.safe}`,
          "Signing it counts as this Safe's signature as an owner there.",
          meaning.safe,
        ),
      ]
    case 'read':
      return [
        ...unreadRisks(meaning, context),
        ...tokensInReading(meaning.reading).flatMap((token) => tokenRisks(token, context)),
      ]
    case 'typed':
      return unreadRisks(meaning, context)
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

/** The risks of a message, without those of another Safe's transaction that it may be. `text` is all that it shows. */
export function ownMessageRisks(
  meaning: MessageMeaning,
  text: string,
  origins: readonly string[],
  context: RiskContext,
): Risk[] {
  const roles: Role[] = rolesInMessage(meaning)
  const why = 'They can make it read differently from what is signed. They are spelt out below.'
  return [
    ...roleRisks(roles, context.safe, context),
    ...partyRisks(roles, [], context),
    ...meaningRisks(meaning, origins, context),
    ...(hasHiddenCharacters(text) ? [caution('hidden-characters', 'The message hides characters', why)] : []),
  ]
}
