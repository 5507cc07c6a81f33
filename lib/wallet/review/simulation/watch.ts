// What a simulation reads before and after. Bytes and events only say where to look: the amounts come from the state.
import { type Address, zeroAddress } from 'viem'
import { isDefined, unique, uniqueBy } from '../../../core/lists'
import { addressesInData } from '../../../node/leads'
import type { Watched } from '../../../node/probe'
import type { Holding, WatchedOthers } from '../../../node/probeOthers'
import { handoverIn } from '../../../safe/controlEvents'
import type { Action } from '../../../safe/decode'
import { deploymentAt } from '../../../safe/deployments'
import type { Log } from '../../../safe/events'
import { assetKey, balanceKey, balancesOf, transfersIn } from '../../../safe/flows'
import { partyOf, paymentsIn, rolesOf, tokenOfRole, tokensInAction } from '../../../safe/roles'
import { coinInLogs, grantIn } from '../../../safe/tokenEvents'
import { grantKey, type Tokens, tokenTopics } from '../../../safe/tokens'

const most = { tokens: 60, grants: 30, holdings: 600, accounts: 60, leads: 24, leadTokens: 12 }

export type Watch = Watched & WatchedOthers & { isPartial: boolean }

export type Clues = {
  account: Address
  /** All that run now, flattened. */
  actions: readonly Action[]
  tokens: Tokens
  /** Tokens that are read whatever the calls say. */
  known: readonly Address[]
  logs: readonly Log[]
  /** Addresses that may be parties or tokens, where there are no logs. */
  leads: readonly Address[]
}

/** The account's own payments reach whom they name, or fail. */
export const isDirectPayment = ({ kind }: Action): boolean =>
  kind === 'coin' || kind === 'transfer' || kind === 'nft'

const hasLogsOfItsOwn = ({ address, topics }: Log): boolean =>
  address !== coinInLogs && !Object.values<unknown>(tokenTopics).includes(topics[0])

function otherHoldings({ account, actions, tokens, known, leads }: Clues): Holding[] {
  const named = actions.flatMap((action) =>
    paymentsIn(rolesOf(action, tokens)).flatMap(({ to, token, id }) => {
      const isDirect = isDirectPayment(action) && action.account === account
      const own = id === undefined ? [] : [{ party: account, token, id }]
      return isDirect ? own : [...own, { party: to, token, id }]
    }),
  )
  const assets = unique([...leads, ...actions.flatMap(tokensInAction), ...known])
    .filter((token) => tokens[token] && tokens[token].standard !== 'erc1155')
    .slice(0, most.leadTokens)
  const guessed = leads
    .slice(0, most.leads)
    .flatMap((party) => [undefined, ...assets].map((token) => ({ party, token })))
  return uniqueBy([...guessed, ...named], balanceKey)
}

/** With no logs, a token's unknown function may give an allowance to any address in its data. */
const guessedGrants = ({ actions, tokens, leads }: Clues): Watched['grants'] =>
  actions.flatMap(({ kind, call }) =>
    (kind === 'unknown' || kind === 'read') && tokens[call.to]?.standard === 'erc20'
      ? addressesInData(call.data).flatMap((spender) =>
          leads.includes(spender) ? [{ kind: 'erc20' as const, token: call.to, spender }] : [],
        )
      : [],
  )

export function watchFor(clues: Clues): Watch {
  const { account, actions, tokens, known, logs, leads } = clues
  const roles = actions.flatMap((action) => rolesOf(action, tokens))
  const transfers = transfersIn(logs, tokens)
  const moved = transfers.filter(
    ({ id, from, to }) => id === undefined && (from === account || to === account),
  )
  const granted = actions.flatMap((action) =>
    action.kind === 'grant' && action.account === account ? [action] : [],
  )
  const isNft = (token: Address): boolean => tokens[token]?.standard === 'erc721'
  const isOfOneNft = ({ kind, token }: Watched['grants'][number]): boolean => kind === 'erc20' && isNft(token)
  const paid = new Set(
    actions.filter(isDirectPayment).flatMap((action) => rolesOf(action, tokens).map(partyOf)),
  )
  const others = logs.filter((log) => log.address !== account && hasLogsOfItsOwn(log))
  const wanted = {
    tokens: unique([
      ...moved.flatMap(({ token }) => token ?? []),
      ...actions.flatMap(tokensInAction),
      ...roles.flatMap(tokenOfRole),
      ...leads.filter((lead) => tokens[lead]),
      ...known,
    ]),
    grants: uniqueBy(
      [
        ...logs.map((log) => grantIn(log, account)),
        ...granted.map(({ grant }) => grant),
        ...guessedGrants(clues),
      ].filter(isDefined),
      grantKey,
    ).filter((grant) => !isOfOneNft(grant)),
    holdings: otherHoldings(clues),
    accounts: unique([
      ...balancesOf(transfers).flatMap(({ party, amount }) =>
        amount > 0n && !paid.has(party) ? [party] : [],
      ),
      ...leads.slice(0, most.leads),
      ...actions.flatMap(({ kind, call }) => (kind === 'unknown' || kind === 'read' ? [call.to] : [])),
      ...others.flatMap((log) => [
        log.address,
        ...(handoverIn(log) ? [handoverIn(log)?.party as Address] : []),
      ]),
      // CreateCall, which logs as the Safe, and most factories name what they make.
      ...logs
        .filter(hasLogsOfItsOwn)
        .flatMap(({ topics, data }) =>
          [...topics.slice(1), data.slice(0, 258) as Log['data']].flatMap(addressesInData),
        )
        .slice(0, most.leads),
    ]).filter((address) => address !== account && address !== zeroAddress && !deploymentAt(address)),
    approvals: uniqueBy(
      [
        ...granted.flatMap(({ grant, amount }) =>
          isOfOneNft(grant) ? [{ token: grant.token, id: amount }] : [],
        ),
        ...logs.flatMap(({ address, topics: [topic, holder, , id] }) =>
          topic === tokenTopics.approval && id && BigInt(holder ?? 0) === BigInt(account)
            ? [{ token: address, id: BigInt(id) }]
            : [],
        ),
      ],
      assetKey,
    ),
  }
  return {
    tokens: wanted.tokens.slice(0, most.tokens),
    grants: wanted.grants.slice(0, most.grants),
    holdings: wanted.holdings.slice(0, most.holdings),
    accounts: wanted.accounts.slice(0, most.accounts),
    approvals: wanted.approvals.slice(0, most.grants),
    isPartial:
      wanted.tokens.length > most.tokens ||
      wanted.holdings.length > most.holdings ||
      Math.max(wanted.grants.length, wanted.approvals.length) > most.grants,
  }
}
