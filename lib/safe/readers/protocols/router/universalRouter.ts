import type { Address } from 'viem'
import { unique } from '../../../../core/lists'
import { count } from '../../../../core/text'
import { functionReader } from '../../functionReader'
import {
  amountOf,
  type Field,
  forWhom,
  type Phrase,
  party,
  type Role,
  type Scene,
  say,
  time,
} from '../../reader'
import { wrappedSymbol } from '../../wrappedCoin'
import { listed, optional, venueOf } from '../wording'
import { readCommands } from './commands'
import { deployments } from './deployments'
import { endless, type Move, noLessThan, percent, type Step } from './step'
import { type Change, tally } from './tally'

const signatures = [
  'function execute(bytes commands, bytes[] inputs) payable',
  'function execute(bytes commands, bytes[] inputs, uint256 deadline) payable',
] as const

const withInner = (step: Step): Step[] => [step, ...(step.steps ?? []).flatMap(withInner)]

const tokensIn = (moves: readonly Move[]): Move['token'][] =>
  unique(moves.flatMap(({ token, becomes }) => [token, becomes?.token]))

/** An unpublished router does not tell its WETH, so it is taken to be the one token in the commands that is named so. */
function wrappedAmong(tokens: readonly Move['token'][], { tokenAt }: Scene): Address | undefined {
  const [only, other] = tokens.filter(
    (token): token is Address =>
      token !== undefined && token !== 'wrapped' && wrappedSymbol.test(tokenAt(token)?.symbol ?? ''),
  )
  return other ? undefined : only
}

/** "X for at least Y", and who gets Y. Nothing, unless one party gets it all and every figure is bounded. */
function tradeIn(
  changes: readonly Change[],
  account: Address,
  router: Address,
): { trade: Phrase; receiver: Address } | undefined {
  const paid = changes.filter(({ holder, least }) => holder === account && least < 0n)
  const gains = changes.filter((change) => !paid.includes(change))
  // Change that may come back is no part of the trade.
  const got = gains.some(({ least }) => least > 0n) ? gains.filter(({ least }) => least > 0n) : gains
  const [receiver, other] = unique(gains.map(({ holder }) => holder))
  if (!receiver || other || receiver === 'pools' || receiver === router) return undefined
  if (paid.length === 0 || paid.some(({ least }) => -least >= endless / 2n)) return undefined
  const sold = paid.map(
    ({ token, least, most }) => say`${least === most ? '' : 'at most '}${amountOf(token, -least)}`,
  )
  const bought = got.map(({ token, least }) => noLessThan(token, least))
  return { trade: say`${listed(sold)} for ${listed(bought)}`, receiver }
}

export const universalRouter = functionReader(
  'Shards',
  signatures,
  ({ args }, { to: router, value }, scene) => {
    const [codes, inputs, deadline] = args
    const { account } = scene
    const version = deployments[scene.chainId]?.routers[router]
    const published = version && deployments[scene.chainId]
    const steps = readCommands(codes, inputs, {
      account,
      router,
      version,
      pairFactory: published?.pairFactory,
    })
    if (!steps) return 'opaque'

    const all = steps.flatMap(withInner)
    const moves = all.flatMap((step) => step.moves ?? [])
    const tokens = tokensIn(moves)
    const wraps = tokens.includes('wrapped')
    const wrapped = published?.wrapped ?? (wraps ? wrappedAmong(tokens, scene) : undefined)
    const { changes, fees } = tally(steps, { account, router, value, wrapped })
    const unknown = all.filter(({ isUnknown }) => isUnknown).length
    const isSure = unknown === 0 && (wrapped || !wraps)
    const swap =
      isSure && moves.some(({ becomes }) => becomes?.size) ? tradeIn(changes, account, router) : undefined

    const { source, venue } = venueOf(Boolean(version), 'Uniswap', router)
    const fee = fees.reduce((sum, { portion }) => sum + portion, 0n)
    // A flat fee's share is no round figure, and only an upper bound.
    const hundredth = 10n ** 14n
    const rate =
      fee % hundredth === 0n ? percent(fee) : `under ${percent((fee / hundredth + 1n) * hundredth)}`
    const left = changes.filter(({ holder }) => holder === router)
    const takers = unique(
      changes.flatMap(({ holder, most }) =>
        holder !== 'pools' && holder !== router && most > 0n ? [holder] : [],
      ),
    )
    const others = takers.filter((taker) => taker !== account).map((taker) => [party(taker)])
    return {
      source,
      sentence: swap
        ? say`Swap ${swap.trade} on ${venue}${forWhom(swap.receiver, account)}${fee > 0n ? `, after a fee of ${rate}` : ''}`
        : say`Run ${count(steps.length, 'command')} on ${venue}${unknown > 0 ? `, with ${count(unknown, 'unknown step')}` : ''}${others.length > 0 ? say`, for ${listed(others)}` : ''}`,
      fields: [
        ['Router', party(router)],
        ...takers.map((taker): Field => ['Receiver', party(taker)]),
        ...unique(fees.map((each) => each.party)).map((taker): Field => ['Fee to', party(taker)]),
        ...optional(deadline !== undefined, ['Valid until', time(deadline ?? 0n)]),
      ],
      steps,
      roles: [
        ...all.flatMap(({ roles = [] }) => roles),
        ...takers.map((taker): Role => ({ role: 'proceeds', party: taker })),
        // An imitation could pay any amount under the name of a fee, so there the simulation judges it.
        ...(version ? fees : []).map(
          (each): Role => ({
            role: 'fee',
            party: each.party,
            token: each.token,
            isWrapped: each.token === wrapped,
          }),
        ),
        // Where the router's WETH is not known, a swap that spends it seems to leave the coin behind.
        ...left.map(
          ({ token }): Role =>
            !token && wraps && !wrapped
              ? { role: 'unseen', party: router, what: 'whether all that is wrapped is spent' }
              : { role: 'unclaimed', party: router, token },
        ),
        ...(unknown > 0
          ? [{ role: 'unseen', party: router, what: 'what some of the commands do' } as const]
          : []),
      ],
    }
  },
)
