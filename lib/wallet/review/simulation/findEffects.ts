import { type Address, zeroAddress } from 'viem'
import { toJson } from '../../../core/json'
import { isDefined, unique, uniqueBy } from '../../../core/lists'
import { compareProbes, probeReads } from '../../../node/probe'
import { compareOthers, otherReads } from '../../../node/probeOthers'
import { handoverIn } from '../../../safe/controlEvents'
import type { Action } from '../../../safe/decode'
import type { AssetChange, Effects } from '../../../safe/effects'
import { type Balance, balanceKey, balancesOf, transfersIn } from '../../../safe/flows'
import { tokensInAction } from '../../../safe/roles'
import { coinInLogs } from '../../../safe/tokenEvents'
import { type Tokens, tokenTopics } from '../../../safe/tokens'
import { findLeads } from './findLeads'
import { type Measured, measure, type Scenario, type Stage } from './stage'
import { type Clues, type Watch, watchFor } from './watch'

/** `known` are the tokens that are read whatever the calls say. */
export type TokenSource = { known: readonly Address[]; describe(tokens: readonly Address[]): Promise<Tokens> }

type Subject = { account: Address; actions: readonly Action[] }

/** A collection's balance is a count. It is shown only as far as no known number accounts for it. */
function withNfts(counted: AssetChange[], nfts: AssetChange[]): AssetChange[] {
  const rest = counted.map(({ token, amount }) => ({
    token,
    amount: nfts.reduce((left, nft) => (nft.token === token ? left - nft.amount : left), amount),
  }))
  return [...rest.filter(({ amount }) => amount !== 0n), ...nfts]
}

function effectsOf(
  { account, tokens, logs }: Clues,
  watch: Watch,
  { before, after }: Measured,
  hasLogs: boolean,
): Effects {
  const split = probeReads(account, watch).length
  const { unreadable, ...own } = compareProbes(account, watch, before, after)
  const {
    balances: read,
    grants,
    handovers,
    ...accounts
  } = compareOthers(watch, before.slice(split), after.slice(split))
  const transfers = transfersIn(logs, tokens)
  // What was read from the state outranks what a log claims.
  const balances = uniqueBy([...read, ...balancesOf(transfers)], balanceKey).filter(
    ({ amount }) => amount !== 0n,
  )
  const isOwnNft = ({ party, id }: Balance): boolean => party === account && id !== undefined
  const nfts = balances.filter(isOwnNft).map(({ token, id, amount }) => ({ token, id, amount }))
  const isCounted = ({ token }: AssetChange): boolean => !nfts.some((nft) => nft.token === token)
  const counts = own.assets.filter((change) => !isCounted(change))
  const moved = transfers.filter(
    ({ from, to, id }) => id === undefined && (from === account || to === account),
  )
  const others = logs.filter(
    ({ address, topics }) =>
      address !== account &&
      address !== coinInLogs &&
      !Object.values<unknown>(tokenTopics).includes(topics[0]),
  )
  return {
    ...own,
    assets: [...own.assets.filter(isCounted), ...withNfts(counts, nfts)],
    grants: [...own.grants, ...grants],
    tokens,
    // A token that never answers matters only if its events say that it moved.
    isPartial:
      watch.isPartial ||
      unreadable.some(({ token, isSilent }) => !isSilent || moved.some((each) => each.token === token)),
    elsewhere: {
      ...accounts,
      hasLogs,
      balances: balances.filter(
        ({ party, amount }) => party !== account && (party !== zeroAddress || amount > 0n),
      ),
      senders: unique(transfers.map(({ from }) => from)),
      minted: unique(transfers.flatMap(({ from, token }) => (from === zeroAddress && token ? [token] : []))),
      // A new contract takes nothing from anyone by naming its first owner.
      handovers: uniqueBy([...others.map(handoverIn).filter(isDefined), ...handovers], (each) =>
        [each.right, each.over, each.party].join(),
      ).filter(({ over }) => !accounts.created.includes(over)),
      events: others.filter((log) => !handoverIn(log)),
      refusing: [],
    },
  }
}

/** Runs the scenario. If `isSuccess`, it looks wherever its logs point, and gives the effects too. */
export async function findEffects(
  stage: Stage,
  scenario: Scenario,
  { account, actions }: Subject,
  { known, describe }: TokenSource,
  isSuccess: (measured: Measured) => boolean,
): Promise<{ measured: Measured; effects?: Effects }> {
  const leads = stage.hasLogs ? [] : await findLeads(stage.node, account, actions, scenario.own)
  const expected = unique([...actions.flatMap(tokensInAction), ...leads, ...known])
  const guess: Clues = { account, actions, known, leads, logs: [], tokens: await describe(expected) }
  const run = (watch: Watch, { tokens }: Clues): Promise<Measured> =>
    measure(stage, scenario, [...probeReads(account, watch), ...otherReads(watch, tokens)])

  const guessed = watchFor(guess)
  const first = await run(guessed, guess)
  if (!isSuccess(first)) return { measured: first }
  const logs = first.own.flatMap((result) => result.logs)
  const logging = unique(logs.map(({ address }) => address)).filter(
    (address) => address !== account && address !== coinInLogs && !expected.includes(address),
  )
  const clues = { ...guess, logs, tokens: { ...guess.tokens, ...(await describe(logging.slice(0, 100))) } }
  const found = watchFor(clues)
  const sorted = (watch: Watch): string =>
    toJson(
      Object.values(watch).map((list) =>
        [list]
          .flat()
          .map((each) => toJson(each))
          .sort(),
      ),
    )
  const [watch, measured] =
    sorted(found) === sorted(guessed) ? [guessed, first] : [found, await run(found, clues)]
  return { measured, effects: effectsOf(clues, watch, measured, stage.hasLogs) }
}
