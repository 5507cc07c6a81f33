import { type Address, erc20Abi, erc721Abi, getAddress, type Hex, type Log, parseEventLogs } from 'viem'
import type { Chain } from '../chain'
import type { Fields } from '../coOwner'
import { oldExecutionEvents, safeAbi } from './safeAbi'
import { type Traced, traceOf } from './traces'

export type Token = { address: Address; name: string; symbol: string; decimals: number; trusted: boolean }

/** The chain's coin if it has no token, and an NFT if it has a `tokenId`. */
export type Asset =
  { token?: Token; value: bigint; tokenId?: undefined } | { token: Token; value?: undefined; tokenId: bigint }

type Logged = { id: string; txHash: Hex; at: number }
export type Execution = Logged & {
  kind: 'execution'
  hash: Hex
  succeeded: boolean
  fields: Required<Fields>
}
export type Incoming = Logged & { kind: 'incoming'; from: Address } & Asset
/** Any log that names the Safe as the sender, whoever caused it, or a call of the Safe's that paid. */
export type Outgoing = Logged & { kind: 'outgoing'; to: Address } & Asset
export type Activity =
  | Execution
  | Incoming
  | Outgoing
  | (Logged & { kind: 'module'; module: Address; succeeded: boolean; call: Traced['moduleCalls'][number] })
  | (Logged & { kind: 'creation'; creator: Address })

type Holdings = {
  coin: bigint
  tokens: { token: Token; balance: bigint }[]
  nfts: { token: Token; tokenId: bigint }[]
}

const eventOf = (log: Log) =>
  parseEventLogs({ abi: safeAbi, logs: [log] }).at(0) ??
  parseEventLogs({ abi: oldExecutionEvents, logs: [log] }).at(0) ??
  parseEventLogs({ abi: erc20Abi, logs: [log] }).at(0) ??
  parseEventLogs({ abi: erc721Abi, logs: [log] }).at(0)

export const isOwn = ({ kind }: Activity): boolean => kind === 'execution' || kind === 'module'

/** What a backend learns from the chain's logs and state. */
export function createIndexer(chain: Chain) {
  const { client } = chain
  const allLogs = () => client.getLogs({ fromBlock: 0n })

  async function tokenInfo(address: Address): Promise<Token> {
    const token = { address, abi: erc20Abi }
    // ERC-20 makes all three optional, and an NFT has no decimals.
    const [name, symbol, decimals] = await Promise.all([
      client.readContract({ ...token, functionName: 'name' }).catch(() => ''),
      client.readContract({ ...token, functionName: 'symbol' }).catch(() => ''),
      client.readContract({ ...token, functionName: 'decimals' }).catch(() => 0),
    ])
    const trusted = [chain.usdc, chain.dai].includes(getAddress(address))
    return { address: getAddress(address), name, symbol, decimals, trusted }
  }

  const traces = new Map<string, Promise<Traced>>()

  function tracedIn(
    { transactionHash, blockHash }: Log<bigint, number, false>,
    safe: Address,
  ): Promise<Traced> {
    const key = [blockHash, transactionHash, safe].join()
    const traced = traces.get(key) ?? traceOf(chain, transactionHash, safe)
    traces.set(key, traced)
    return traced
  }

  /** Newest first. As with the real ones, there is no ERC-1155 in it, and no token that WETH makes or takes back. */
  async function activityOf(safe: Address): Promise<Activity[]> {
    const found: Activity[] = []
    let nonce = 0
    const padded = safe.slice(2).toLowerCase()
    for (const log of (await allLogs()).filter(
      ({ address, topics }) =>
        address.endsWith(padded) || topics.slice(1, 3).some((topic) => topic.endsWith(padded)),
    )) {
      const event = eventOf(log)
      if (!event) continue
      const { eventName, args } = event
      if (eventName !== 'Transfer' && !log.address.endsWith(padded)) continue
      const common = {
        id: `${log.transactionHash}${log.logIndex}`,
        txHash: log.transactionHash,
        at: Number((await client.getBlock({ blockHash: log.blockHash })).timestamp) * 1000,
      }
      if (eventName === 'SafeSetup') found.push({ ...common, kind: 'creation', creator: args.initiator })
      if (eventName === 'SafeReceived')
        found.push({ ...common, kind: 'incoming', from: args.sender, value: args.value })
      if (eventName === 'Transfer')
        found.push({
          ...common,
          ...(args.to === safe ? { kind: 'incoming', from: args.from } : { kind: 'outgoing', to: args.to }),
          ...('tokenId' in args ? { tokenId: args.tokenId } : { value: args.value }),
          token: await tokenInfo(log.address),
        })
      if (!eventName.startsWith('Execution')) continue
      const { executions, moduleCalls, coinPaid } = await tracedIn(log, safe)
      const earlier = found.filter((each) => isOwn(each) && each.txHash === common.txHash)
      const nth = (kind: Activity['kind']): number => earlier.filter((each) => each.kind === kind).length
      const [call, fields] = [moduleCalls[nth('module')], executions[nth('execution')]]
      const succeeded = eventName.endsWith('Success')
      if (earlier.length === 0)
        for (const { to, value, place } of coinPaid)
          found.push({ ...common, id: `i${common.txHash}${place}`, kind: 'outgoing', to, value })
      if ('module' in args && call)
        found.push({ ...common, kind: 'module', module: args.module, succeeded, call })
      if ('txHash' in args && fields)
        found.push({
          ...common,
          kind: 'execution',
          hash: args.txHash,
          succeeded,
          fields: { ...fields, nonce: BigInt(nonce++) },
        })
    }
    return found.reverse()
  }

  const ownerOf = ({ address }: Token, tokenId: bigint): Promise<Address> =>
    client.readContract({ address, abi: erc721Abi, functionName: 'ownerOf', args: [tokenId] })

  async function holdingsOf(safe: Address): Promise<Holdings> {
    const tokens = new Map<Address, Token>()
    const nfts: Holdings['nfts'] = []
    for (const activity of (await activityOf(safe)).reverse()) {
      if (activity.kind !== 'incoming' || !activity.token) continue
      const { token, tokenId } = activity
      if (tokenId === undefined) tokens.set(token.address, token)
      else if ((await ownerOf(token, tokenId)) === safe) nfts.push({ token, tokenId })
    }
    return {
      coin: await client.getBalance({ address: safe }),
      tokens: await Promise.all(
        [...tokens.values()].map(async (token) => ({
          token,
          balance: await chain.tokenBalance(token.address, safe),
        })),
      ),
      nfts,
    }
  }

  async function safesOf(owner: Address): Promise<Address[]> {
    const safes = (await allLogs())
      .filter(
        (log) =>
          log.topics.length === 2 &&
          log.data.includes(owner.slice(2).toLowerCase()) &&
          eventOf(log)?.eventName === 'SafeSetup',
      )
      .map(({ address }) => getAddress(address))
    const owns = await Promise.all(
      safes.map((safe) => chain.readSafe(safe, 'isOwner', [owner]).catch(() => false)),
    )
    return safes.filter((_, index) => owns[index])
  }

  return { activityOf, holdingsOf, safesOf, tokenInfo }
}
