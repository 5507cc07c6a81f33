import {
  type Address,
  decodeFunctionData,
  erc20Abi,
  erc721Abi,
  getAddress,
  type Hex,
  parseEventLogs,
  zeroAddress,
} from 'viem'
import { artifact, currentVersions } from '../artifacts'
import type { Chain } from '../chain'

export type Activity = {
  id: string
  kind: 'execution' | 'incoming' | 'module' | 'creation'
  txHash: Hex
  at: number
} & Record<string, any>

const safeAbis = currentVersions.slice(0, 2).map((version) => artifact(version, 'Safe').abi)

/** What a backend learns from the chain's logs and state. */
export function createIndexer(chain: Chain) {
  const { client } = chain
  const allLogs = () => client.getLogs({ fromBlock: 0n })
  const eventOf = (log): any =>
    [...safeAbis, erc20Abi, erc721Abi].flatMap((abi) => parseEventLogs({ abi, logs: [log] }))[0]

  async function tokenInfo(address: Address) {
    const [name, symbol, decimals] = await Promise.all(
      ['name', 'symbol', 'decimals'].map((functionName: any) =>
        client.readContract({ address, abi: erc20Abi, functionName }).catch(() => 0),
      ),
    )
    return { address: getAddress(address), name, symbol, decimals } as {
      address: Address
      name: string
      symbol: string
      decimals: number
    }
  }

  async function fieldsOf(txHash: Hex, safe: Address, nonce: number) {
    const { input, to: target } = await client.getTransaction({ hash: txHash })
    const blank = [safe, 0n, '0x', 0, 0n, 0n, 0n, zeroAddress, zeroAddress]
    const [to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver] =
      target === safe.toLowerCase()
        ? (decodeFunctionData({ abi: safeAbis[1], data: input }).args as any[])
        : blank
    return {
      to,
      value,
      data,
      operation,
      safeTxGas,
      baseGas,
      gasPrice,
      gasToken,
      refundReceiver,
      nonce: BigInt(nonce),
    }
  }

  /** Newest first. */
  async function activityOf(safe: Address): Promise<Activity[]> {
    const found: Activity[] = []
    let nonce = 0
    const padded = safe.slice(2).toLowerCase()
    for (const log of (await allLogs()).filter(
      ({ address, topics }) => address.endsWith(padded) || topics[2]?.endsWith(padded),
    )) {
      const { eventName, args } = eventOf(log) ?? {}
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
          kind: 'incoming',
          from: args.from,
          value: args.value,
          tokenId: args.tokenId,
          token: await tokenInfo(log.address),
        })
      if (eventName === 'ExecutionFromModuleSuccess')
        found.push({ ...common, kind: 'module', module: args.module })
      if (eventName === 'ExecutionSuccess' || eventName === 'ExecutionFailure')
        found.push({
          ...common,
          kind: 'execution',
          hash: args.txHash,
          succeeded: eventName === 'ExecutionSuccess',
          fields: await fieldsOf(log.transactionHash, safe, nonce++),
        })
    }
    return found.reverse()
  }

  async function holdingsOf(safe: Address) {
    const received = (await activityOf(safe)).filter(({ token }) => token).reverse()
    const tokens = [
      ...new Map(
        received.filter(({ tokenId }) => tokenId === undefined).map(({ token }) => [token.address, token]),
      ).values(),
    ]
    const nfts = []
    for (const { token, tokenId } of received.filter((each) => each.tokenId !== undefined))
      if (
        (await client.readContract({
          address: token.address,
          abi: erc721Abi,
          functionName: 'ownerOf',
          args: [tokenId],
        })) === safe
      )
        nfts.push({ token, tokenId })
    return {
      coin: await client.getBalance({ address: safe }),
      tokens: await Promise.all(
        tokens.map(async (token) => ({ token, balance: await chain.tokenBalance(token.address, safe) })),
      ),
      nfts,
    }
  }

  async function safesOf(owner: Address) {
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
