import { type Address, type Hex, zeroAddress } from 'viem'
import { sameAddress } from '../core/addresses'
import { uniqueBy } from '../core/lists'
import { count, hasHiddenCharacters, reveal } from '../core/text'
import { type Action, flatten, recipientOf, type Setting, tokenOf } from './decode'
import type { MessageMeaning } from './decodeMessage'
import { deploymentAt, singletonVersion } from './deployments'
import { nameIn, symbolOf, type Vocabulary } from './describe'
import { changedControls, controlNames, type Simulation } from './effects'
import { ownershipAfter } from './settings'
import type { SafeState } from './state'
import { type Grant, isUnlimited } from './tokens'
import type { SafeTransaction } from './transactions'

/** A grave risk has to be acknowledged before signing. */
export type Risk = { code: string; level: 'grave' | 'caution'; title: string; why: string }

/** What only the chain or a backend can tell of recipients. */
export type RecipientFacts = { paidBefore: Address[]; safesElsewhere: Record<Address, string | undefined> }

export type Circumstances = {
  safe: Address
  state: SafeState
  words: Vocabulary
  /** The connected accounts. */
  mine: readonly Address[]
  /** Every address that the user has a name for. */
  named: readonly Address[]
  recipients?: RecipientFacts
  simulation?: Simulation
  /** Whether Shards holds the transaction or message that gives this hash. */
  isExplained(hash: Hex): boolean
}

const grave = (code: string, title: string, why: string): Risk => ({ code, level: 'grave', title, why })
const caution = (code: string, title: string, why: string): Risk => ({ code, level: 'caution', title, why })

function settingRisks(setting: Setting): Risk[] {
  if (!('target' in setting) || setting.change === 'disable-module') return []
  const { change, target } = setting
  if (change === 'singleton')
    return [
      (singletonVersion(target) ? caution : grave)(
        'singleton',
        "Replaces the Safe's code",
        'The singleton decides everything that the Safe does, including who may sign.',
      ),
    ]
  if (change === 'enable-module')
    return [grave('module', 'Enables a module', 'A module can move every asset with no signature at all.')]
  if (change !== 'fallback-handler')
    return [
      target === zeroAddress
        ? caution('guard', 'Removes a guard', 'Its checks will no longer protect the Safe.')
        : grave(
            'guard',
            'Sets a guard',
            'A guard can block every later transaction, including its own removal.',
          ),
    ]
  const isHarmless = target === zeroAddress || deploymentAt(target)?.name.endsWith('Handler')
  return [
    (isHarmless ? caution : grave)(
      'handler',
      'Changes the fallback handler',
      'The handler decides which signatures other contracts take to be from this Safe.',
    ),
  ]
}

function grantRisks({ words }: Circumstances, grant: Grant, amount: bigint): Risk[] {
  const isTotal =
    grant.kind === 'collection'
      ? amount > 0n
      : isUnlimited(amount) && words.tokens[grant.token]?.standard !== 'erc721'
  return isTotal
    ? [
        caution(
          'unlimited',
          `Unlimited approval of ${symbolOf(words, grant.token)}`,
          `${nameIn(words, grant.spender)} can take all of it, now and later, with no further signature.`,
        ),
      ]
    : []
}

function actionRisks(action: Action, circumstances: Circumstances): Risk[] {
  const { words, isExplained } = circumstances
  const token = tokenOf(action)
  const risks: Risk[] = []
  if (action.isOdd)
    risks.push(
      caution(
        'odd-data',
        'The call has extra or unusual bytes',
        'They are signed too, and Shards cannot tell what the contract makes of them.',
      ),
    )
  if (token && hasHiddenCharacters(words.tokens[token]?.symbol ?? ''))
    risks.push(
      grave(
        'hidden-characters',
        "A token's name hides characters",
        'Hidden and direction-changing characters let a fake pass for a real token.',
      ),
    )
  switch (action.kind) {
    case 'unknown':
      if (action.isOpaque)
        risks.push(
          grave(
            'unreadable',
            'Part of this cannot be read',
            'It is malformed or nested too deep, and could hold any call.',
          ),
        )
      else if (action.call.operation === 1)
        risks.push(
          grave(
            'delegate-call',
            `Delegate call to ${action.call.to}`,
            'This is no known Safe library. Its code runs as the Safe, and can replace the owners or take everything, whatever its function is called.',
          ),
        )
      else if (action.call.to === action.account)
        risks.push(
          grave(
            'self-call',
            'An unknown call from the Safe to itself',
            'Such calls carry the authority to change its settings.',
          ),
        )
      break
    case 'setting':
      risks.push(...settingRisks(action.setting))
      break
    case 'upgrade':
      risks.push(
        caution(
          'singleton',
          "Replaces the Safe's code",
          `It moves to Safe ${action.version}, and signatures that are already collected may stop working.`,
        ),
      )
      break
    case 'grant':
      risks.push(...grantRisks(circumstances, action.grant, action.amount))
      break
    case 'approve-hash':
    case 'sign-message':
      if (!isExplained(action.kind === 'approve-hash' ? action.hash : action.digest))
        risks.push(
          grave(
            'blind-hash',
            'Approves a bare hash',
            'Shards does not hold what is behind it, which could be anything. Open that proposal first.',
          ),
        )
      break
  }
  return risks
}

const ends = (address: Address): string => `${address.slice(2, 5)}${address.slice(-4)}`.toLowerCase()
const mostStrangers = 3

function recipientRisks(
  actions: Action[],
  { safe, state, words, mine, named, recipients }: Circumstances,
): Risk[] {
  const known = new Set([safe, ...state.owners, ...mine, ...named, ...(recipients?.paidBefore ?? [])])
  // Poisoners match the first and last few digits, which is all that most screens show.
  const byEnds = new Map([...known].map((address) => [ends(address), address]))
  const strangers = new Set<Address>()
  const risks = actions.flatMap((action): Risk[] => {
    const to =
      recipientOf(action) ??
      (action.kind === 'grant'
        ? action.grant.spender
        : action.kind === 'setting' && 'owner' in action.setting
          ? action.setting.owner
          : undefined)
    if (!to) return []
    const twin = known.has(to) ? undefined : byEnds.get(ends(to))
    if (twin)
      return [
        grave(
          'look-alike',
          `${to} only resembles ${words.nameOf(twin) ?? 'an address that you know'}`,
          `The one that you know is ${twin}. Thieves plant such addresses in a Safe's history.`,
        ),
      ]
    if (!recipientOf(action)) return []
    if (to === tokenOf(action))
      return [
        grave(
          'own-contract',
          "Sends tokens to the token's own contract",
          'They can almost never be got back from there.',
        ),
      ]
    if (to === zeroAddress)
      return [grave('burn', 'Sends to the zero address', 'Nobody can ever spend from it.')]
    const elsewhere = recipients?.safesElsewhere[to]
    if (elsewhere)
      return [
        grave(
          'safe-elsewhere',
          `${nameIn(words, to)} is a Safe on ${elsewhere}, but nothing here`,
          'Its owners may never be able to reach what is sent to it on this network.',
        ),
      ]
    if (recipients && !known.has(to)) strangers.add(to)
    return []
  })
  const who =
    strangers.size > mostStrangers
      ? count(strangers.size, 'new recipient')
      : [...strangers].map((to) => nameIn(words, to)).join(', ')
  return strangers.size > 0
    ? [
        ...risks,
        caution(
          'first-time',
          `First payment to ${who}`,
          'Not in your address book or recent payments. Check the full address with its owner.',
        ),
      ]
    : risks
}

function ownershipRisks(action: Action, { safe, state, mine }: Circumstances): Risk[] {
  const { owners, threshold } = ownershipAfter(safe, state, [action])
  const isMine = (owner: Address): boolean => mine.includes(owner)
  const kept = owners.filter((owner) => state.owners.includes(owner)).length
  // The Safe as its own owner can sign nothing, and nobody has the key of a burn address.
  const able = owners.filter((owner) => owner !== safe && BigInt(owner) > 0xffffn).length
  const risks: Risk[] = []
  if (threshold > able)
    risks.push(
      grave(
        'lock-out',
        'The threshold could never be met again',
        `It would take ${threshold} signatures, and only ${count(able, 'owner')} could sign.`,
      ),
    )
  if (state.owners.some(isMine) && !owners.some(isMine))
    risks.push(
      grave(
        'lock-out',
        'You would no longer be an owner',
        'None of your connected accounts could sign for this Safe afterwards.',
      ),
    )
  if (owners.length - kept >= threshold)
    risks.push(
      grave(
        'takeover',
        'New owners could act alone',
        "They would meet the threshold without any of today's owners.",
      ),
    )
  else if (threshold < state.threshold)
    risks.push(
      (threshold === 1 ? grave : caution)(
        'threshold',
        `Lowers the threshold to ${threshold}`,
        'Fewer stolen keys would be enough to empty the Safe.',
      ),
    )
  return risks
}

/** What the simulation found and the call data did not announce. */
function simulationRisks(actions: Action[], circumstances: Circumstances): Risk[] {
  const { simulation } = circumstances
  if (simulation?.outcome !== 'succeeds') return []
  const announced = actions.flatMap((action): string[] => {
    if (action.kind === 'upgrade') return ['singleton', 'fallback handler']
    if (action.kind !== 'setting') return []
    const { change } = action.setting
    return 'target' in action.setting
      ? [change.endsWith('-module') ? 'modules' : change.replace('-', ' ')]
      : ['owners', 'threshold']
  })
  const hidden = changedControls(simulation.effects)
    .map((name) => controlNames[name])
    .filter((name) => !announced.includes(name))
  const grants = simulation.effects.grants.flatMap(({ grant, amount }) =>
    grantRisks(circumstances, grant, amount),
  )
  return hidden.length > 0
    ? [
        grave(
          'hidden-change',
          `Secretly changes the Safe's ${hidden.join(', ')}`,
          'The simulation shows it, though nothing in the call says so.',
        ),
        ...grants,
      ]
    : grants
}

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
      const other = origins.find(
        (origin) => URL.canParse(origin) && new URL(origin).host !== meaning.domain.toLowerCase(),
      )
      if (other)
        return [
          grave(
            'sign-in-domain',
            `${other} asks you to sign in to ${reveal(meaning.domain)}`,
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
