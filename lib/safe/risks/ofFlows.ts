// Follows the money: what the simulation finds beyond the payments that the reading names.
import { type Address, zeroAddress } from 'viem'
import { type Action, callsContracts } from '../decode'
import { assetAmount, nameIn } from '../describe'
import type { AssetChange, Effects, Elsewhere } from '../effects'
import { assetKey, type Balance, balanceKey, netOf } from '../flows'
import type { Asset } from '../readers/reader'
import { paymentsIn, rolesOf } from '../roles'
import { divertedRisk } from './ofRoles'
import { caution, grave, knownIn, type Risk, type RiskContext } from './risk'

/** Tokens that keep shares round a transfer by a unit or two. */
const dust = 2n
/** In hundredths: what an exchange's own site takes at most, and what all fees together may come to. */
const usualFee = { each: 1n, all: 3n }

type Found = Effects & { elsewhere: Elsewhere }

const sumOf = (changes: readonly AssetChange[], asset: Asset): bigint =>
  changes.reduce((sum, change) => (assetKey(change) === assetKey(asset) ? sum + change.amount : sum), 0n)

/** With no logs a collection is read by its count, so an NFT's number is set aside. */
const counted = <T extends Asset>({ hasLogs }: Elsewhere, { words }: RiskContext, asset: T): T =>
  !hasLogs && asset.token && words.tokens[asset.token]?.standard === 'erc721'
    ? { ...asset, id: undefined }
    : asset

/** What is left once the named payments are taken out: others' gains, the account's own changes, and payments that never arrive. */
function unexplained(
  account: Address,
  actions: readonly Action[],
  { assets, elsewhere }: Found,
  context: RiskContext,
): { gains: Balance[]; own: AssetChange[]; unpaid: Balance[] } {
  const named = (isDirect: boolean): Balance[] =>
    netOf(
      actions
        .filter((action) => (action.kind !== 'read' && action.account === account) === isDirect)
        .flatMap((action) => paymentsIn(rolesOf(action, context.words.tokens)))
        .filter(({ to }) => to !== account)
        .map(({ to, token, id, amount }) => ({ party: to, token, id, amount })),
    )
  const got = new Map(elsewhere.balances.map((balance) => [balanceKey(balance), balance.amount]))
  const [direct, relayed] = [named(true), named(false)]
  const unpaid = relayed.filter(
    (each) => (got.get(balanceKey(each)) ?? 0n) * 2n < each.amount && !elsewhere.senders.includes(each.party),
  )
  const paid = [...direct, ...relayed.filter((each) => !unpaid.includes(each))]
  const promised = new Map(
    netOf([
      ...paid,
      ...paid.filter(({ id }) => id !== undefined).map((each) => ({ ...each, id: undefined })),
    ]).map((each) => [balanceKey(each), each.amount]),
  )
  const isMore = ({ amount, token }: AssetChange): boolean =>
    amount > (token && context.words.tokens[token]?.standard !== 'erc20' ? 0n : dust)
  return {
    gains: elsewhere.balances
      .map((balance) => ({ ...balance, amount: balance.amount - (promised.get(balanceKey(balance)) ?? 0n) }))
      .filter(isMore),
    own: assets
      .map((change) => counted(elsewhere, context, change))
      .flatMap((change) => {
        if (change.amount > 0n) return [change]
        const amount =
          change.amount +
          sumOf(
            paid.map((each) => counted(elsewhere, context, each)),
            change,
          )
        return isMore({ ...change, amount: -amount }) ? [{ ...change, amount }] : []
      }),
    unpaid,
  }
}

/** An NFT, or more than a crumb of the coin or of a token that the user knows. */
function isOfWorth({ token, amount }: Balance, { words, tokens }: RiskContext): boolean {
  const facts = token ? words.tokens[token] : { standard: 'erc20', ...words.currency }
  if (!facts || !('decimals' in facts)) return facts !== undefined
  return (
    (!token || tokens?.trusted.includes(token) === true) && -amount * 10_000n >= 10n ** BigInt(facts.decimals)
  )
}

function gainRisk(
  gain: Balance,
  {
    own,
    gains,
    actions,
    effects,
  }: { own: AssetChange[]; gains: Balance[]; actions: readonly Action[]; effects: Found },
  context: RiskContext,
): Risk | undefined {
  const { elsewhere, assets } = effects
  const { words } = context
  const { party } = gain
  const [who, what] = [nameIn(words, party), assetAmount(words, gain, gain.amount)]
  const [paysIt, getsIt] = [sumOf(assets, gain) < 0n, sumOf(own, gain) > 0n]
  const [pays, gets] = [own.some(({ amount }) => amount < 0n), own.some(({ amount }) => amount > 0n)]
  const all = sumOf(
    [...elsewhere.balances, ...assets].filter(({ amount }) => amount > 0n),
    gain,
  )
  const isSmall = ({ amount }: Balance): boolean => amount * 100n <= all * usualFee.each
  const isFee = isSmall(gain) && sumOf(gains.filter(isSmall), gain) * 100n <= all * usualFee.all
  // A vault mints its fee as it goes, which can be large beside a small deposit.
  const isAccrued =
    gain.token !== undefined && elsewhere.minted.includes(gain.token) && sumOf(own, gain) * 2n > all
  const lost = elsewhere.balances.filter((each) => each.party === party && each.amount < 0n)

  if (elsewhere.contracts.includes(party)) {
    const takesPart =
      lost.length > 0 ||
      elsewhere.senders.includes(party) ||
      elsewhere.minted.includes(party) ||
      elsewhere.created.includes(party) ||
      sumOf(assets, { token: party }) !== 0n ||
      // With logs, a contract that the Safe pays shows as a sender if it does anything with that.
      (actions.some(({ call }) => call.to === party) && (!pays || (!elsewhere.hasLogs && !getsIt)))
    // With no logs, a pool whose other token was not read would look as if it only took.
    const isProceeds = !paysIt && (getsIt || (pays && (elsewhere.hasLogs || !gets)) || (!pays && !gets))
    return isProceeds && !takesPart && !isFee && !isAccrued ? divertedRisk(party, context, what) : undefined
  }
  if (isFee || isAccrued)
    return caution(
      'fee',
      `${who} takes ${what} on the way`,
      `That looks like a fee. It goes to ${party}.`,
      party,
    )
  if (pays && !paysIt) return divertedRisk(party, context, what)
  const isSeller = lost.some(
    (each) => sumOf(own, counted(elsewhere, context, each)) > 0n && isOfWorth(each, context),
  )
  // An exchange's deposit address passes on what it is paid.
  const known = knownIn(context)
  const payees = paymentsIn(actions.flatMap((action) => rolesOf(action, words.tokens))).map(({ to }) => to)
  const isPassedOn = !gain.token && !callsContracts(actions) && payees.every((payee) => known.has(payee))
  return (isSeller || isPassedOn || known.has(party) ? caution : grave)(
    'unnamed-key',
    `${what} ends up with ${who}, whom the call does not name`,
    `${party} is a person's key and no contract${isSeller ? '. It gives what the Safe gets' : ', so nothing can make it give anything back'}.`,
    party,
  )
}

/** `actions` are all that the simulation ran, flattened, and `account` is the one that it ran them as. */
export function flowRisks(
  account: Address,
  actions: readonly Action[],
  effects: Effects,
  context: RiskContext,
): Risk[] {
  const { elsewhere } = effects
  if (!elsewhere) return []
  const { words, safe } = context
  const found = { ...effects, elsewhere }
  const { gains, own, unpaid } = unexplained(account, actions, found, context)
  const told = new Set(
    actions
      .flatMap((action) => rolesOf(action, words.tokens))
      .flatMap((role) => (role.role === 'proceeds' ? [role.party] : [])),
  )
  const wrappedFees = new Set(
    actions
      .flatMap((action) => rolesOf(action, words.tokens))
      .flatMap((role) => (role.role === 'fee' && role.isWrapped ? [balanceKey(role)] : [])),
  )
  // A fee in WETH is small only beside the ETH that the rest is unwrapped into.
  const coinGained = sumOf(
    [...elsewhere.balances, ...effects.assets].filter(({ amount }) => amount > 0n),
    {},
  )
  const isNamedFee = (gain: Balance): boolean =>
    wrappedFees.has(balanceKey(gain)) && gain.amount * 100n <= (coinGained + gain.amount) * usualFee.each
  const others = gains.filter(
    (gain) => gain.party !== zeroAddress && gain.party !== safe && !isNamedFee(gain),
  )
  const risks = [
    // Whoever a reading names for the proceeds is judged by that role.
    ...others.flatMap((gain) =>
      told.has(gain.party) ? [] : (gainRisk(gain, { own, gains, actions, effects: found }, context) ?? []),
    ),
    ...unpaid.map(({ party, ...asset }) =>
      grave(
        'diverted',
        `${nameIn(words, party)} does not get the ${assetAmount(words, asset, asset.amount)}`,
        'The call names this payment, but the simulation does not find it. The contract may only imitate a known one.',
        party,
      ),
    ),
  ]
  const paid = own.filter(({ amount }) => amount < 0n)
  const isAnswered =
    own.some(({ amount }) => amount > 0n) || gains.some(({ party }) => party === safe || told.has(party))
  if (paid.length === 0 || isAnswered || risks.some(({ code }) => code !== 'fee')) return risks
  return [
    ...risks,
    caution(
      'no-return',
      `${paid.map((change) => assetAmount(words, change, -change.amount)).join(' and ')} goes in, and nothing comes back`,
      `That is right for a stake, a repayment or a bridge, and then only the contract's own records say whose it is.${elsewhere.hasLogs ? '' : ' This node gives no logs, so some of it may go on unseen.'}`,
      account,
    ),
  ]
}
