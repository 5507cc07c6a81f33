// What leaves and arrives, and who is left with it.
import { type Address, zeroAddress } from 'viem'
import { count } from '../../core/text'
import type { Action } from '../../safe/decode'
import { assetAmount, nameIn, type Vocabulary, worthOf } from '../../safe/describe'
import type { AssetChange, Effects } from '../../safe/effects'
import { assetKey, type Balance, balanceKey, netOf } from '../../safe/flows'
import { paymentsIn, rolesOf } from '../../safe/roles'
import { addressField, type ForecastLine, type ShownField } from './review'

/** Of each kind of line. */
export const mostListed = 12

export const tokenField = (token: Address | undefined): ShownField[] =>
  token ? [addressField('Token', token)] : []

const sumOf = (changes: readonly AssetChange[]): bigint =>
  changes.reduce((sum, { amount }) => sum + amount, 0n)

/** What the account's own transfers say that each party gets. */
const writtenGains = (words: Vocabulary, account: Address, actions: Action[]): Balance[] =>
  netOf(
    paymentsIn(
      actions.filter(({ kind }) => kind !== 'read').flatMap((action) => rolesOf(action, words.tokens)),
    )
      .filter(({ from, to }) => from === account && to !== account)
      .map(({ to, token, id, amount }) => ({ party: to, token, id, amount })),
  )

/** With no logs, the account's own transfers are taken to reach whom they name. */
function gainsOf(written: Balance[], { elsewhere, assets }: Effects): Balance[] {
  const gains = (elsewhere?.balances ?? []).filter(({ amount }) => amount > 0n)
  const isLeaving = (asset: Balance): boolean =>
    assets.some((each) => assetKey(each) === assetKey(asset) && each.amount < 0n)
  const isSeen = (asset: Balance): boolean =>
    gains.some(
      (gain) => assetKey(gain) === assetKey(asset) && (elsewhere?.hasLogs || gain.party === asset.party),
    )
  return [...gains, ...written.filter((each) => isLeaving(each) && !isSeen(each))]
}

function leavingLine(
  words: Vocabulary,
  change: AssetChange,
  gains: Balance[],
  written: Balance[],
): ForecastLine {
  const takers = gains
    .filter((gain) => assetKey(gain) === assetKey(change))
    .sort((a, b) => Number(b.amount - a.amount))
  const amountText = (amount: bigint): string => assetAmount(words, change, amount)
  const [listed, rest] = [takers.slice(0, mostListed), takers.slice(mostListed)]
  const untraced = -change.amount - sumOf(takers)
  const amounts = new Map(written.map((gain) => [balanceKey(gain), gain.amount]))
  const isAsWritten = untraced === 0n && takers.every((gain) => amounts.get(balanceKey(gain)) === gain.amount)
  const fields = [
    ...tokenField(change.token),
    ...listed.map(({ party, amount }) =>
      party === zeroAddress
        ? { label: `${amountText(amount)} is`, value: 'burnt by its contract' }
        : addressField(`${amountText(amount)} ends up with`, party),
    ),
    ...(rest.length > 0
      ? [
          {
            label: `${amountText(sumOf(rest))} ends up with`,
            value: count(rest.length, 'further address', 'further addresses'),
          },
        ]
      : []),
    ...(untraced > 0n
      ? [{ label: `${amountText(untraced)} is`, value: 'burnt, or goes where this node does not show' }]
      : []),
  ]
  return {
    text: `− ${amountText(-change.amount)}`,
    worth: worthOf(words, change, -change.amount),
    tone: 'out',
    change: { token: change.token, isAsWritten },
    fields,
  }
}

export function assetLines(
  words: Vocabulary,
  account: Address,
  actions: Action[],
  effects: Effects,
): ForecastLine[] {
  const { assets, elsewhere } = effects
  const written = writtenGains(words, account, actions)
  const gains = gainsOf(written, effects)
  const isOwnPayment = (gain: Balance): boolean =>
    assets.some((change) => change.amount < 0n && assetKey(change) === assetKey(gain))
  const others = gains.filter((gain) => !isOwnPayment(gain) && gain.party !== zeroAddress)
  return [
    ...assets.map(
      (change): ForecastLine =>
        change.amount < 0n
          ? leavingLine(words, change, gains, written)
          : {
              text: `+ ${assetAmount(words, change, change.amount)}`,
              worth: worthOf(words, change, change.amount),
              tone: 'in',
              change: { token: change.token },
              fields: tokenField(change.token),
            },
    ),
    // A pool takes one token for another, which is of no interest beside who is left with something.
    ...others
      .filter(({ party }) => !elsewhere?.contracts.includes(party) || !elsewhere.senders.includes(party))
      .slice(0, mostListed)
      .map((gain) => ({
        text: `${nameIn(words, gain.party)} gets ${assetAmount(words, gain, gain.amount)}`,
        fields: [addressField('Receiver', gain.party), ...tokenField(gain.token)],
      })),
  ]
}
